from django.urls import path

from courses.api.health import health

urlpatterns = [path("health", health, name="health")]
