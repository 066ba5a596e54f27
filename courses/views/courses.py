"""The list of courses, and a course's own page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from courses.models import Course
from courses.services import access
from courses.views.common import PageRequest, page


@page()
def home(request: PageRequest) -> HttpResponse:
    return render(request, "base.html", {"courses": access.with_role(request.user, Course)})


@page(Course, access.MEMBERS)
def course(request: PageRequest, course: Course) -> HttpResponse:
    return render(request, "course/layout.html", {"course": course})


urlpatterns = [
    path("", home, name="home"),
    path("courses/<int:pk>/", course, name="course"),
]
