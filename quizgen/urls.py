"""Every address: the health check and the REST API, then the pages."""

from django.urls import include, path

urlpatterns = [
    path("", include("courses.api.urls")),
    path("", include("courses.urls")),
]
