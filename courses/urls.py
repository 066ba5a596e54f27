"""The pages' addresses, gathered from each topic's module."""

from django.urls import include, path

TOPICS = [
    "entry",
    "courses",
    "sources",
    "editor",
    "questions",
    "clicks",
    "jobs",
    "bank",
    "quizzes",
    "sheets",
    "exports",
    "objectives",
    "coverage",
    "templates",
    "people",
    "account",
    "ratings",
    "studies",
    "results",
]

urlpatterns = [path("", include(f"courses.views.{topic}")) for topic in TOPICS]
