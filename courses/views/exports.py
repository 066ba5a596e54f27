"""Taking a quiz, a text's questions or a course's to an LMS, and downloading a whole course."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from courses.models import Course, Question, Quiz, Source
from courses.services import downloads, inputs
from courses.views.common import PageRequest, page
from quizgen import exports

Exported = Quiz | Source | Course
#: The session remembers where the teacher last exported to.
_LAST = "destination"


def about(what: Exported) -> dict[str, Any]:
    """What a page needs to name the thing, and to lead back to it."""
    kind = type(what).__name__.lower()
    home = {"quiz": "quiz", "source": "editor", "course": "bank"}[kind]
    return {
        "what": what,
        "kind": kind,
        "course": what if isinstance(what, Course) else what.course,
        "home": reverse(home, args=[what.pk]),
        "tab": {"quiz": "quizzes", "source": "course", "course": "bank"}[kind],
    }


def _unreviewed(what: Exported) -> int:
    if isinstance(what, Quiz):
        return what.items.filter(question__status=Question.Status.NEW).count()
    return what.questions.filter(status=Question.Status.NEW).count()


def export(request: PageRequest, what: Exported) -> HttpResponse:
    name = request.GET.get("to") or request.session.get(_LAST, "")
    quiz = downloads.exportable(what, passage="passage" in request.GET)
    context = about(what) | {
        "questions": quiz.questions,
        "unreviewed": _unreviewed(what),
        "destinations": exports.DESTINATIONS.items(),
    }
    if destination := exports.DESTINATIONS.get(name):
        context |= {
            "to": name,
            "destination": destination,
            "format": exports.FORMATS[destination.format],
            "losses": exports.losses(quiz, destination.format),
            "file": reverse(f"{context['kind']}_file", args=[what.pk]),
        }
    return render(request, "exports/page.html", context)


def file(request: PageRequest, what: Exported) -> Any:
    name = inputs.choice(request.GET.get("to"), "The place to export to", exports.DESTINATIONS)
    request.session[_LAST] = name
    format = exports.DESTINATIONS[name].format
    return downloads.export_file(what, format=format, passage="passage" in request.GET)


@page(Course)
def whole_course(request: PageRequest, course: Course) -> Any:
    return downloads.course_file(course)


urlpatterns = [
    path("quizzes/<int:pk>/export/", page(Quiz)(export), name="quiz_export"),
    path("quizzes/<int:pk>/export/file/", page(Quiz)(file), name="quiz_file"),
    path("texts/<int:pk>/export/", page(Source)(export), name="source_export"),
    path("texts/<int:pk>/export/file/", page(Source)(file), name="source_file"),
    path("courses/<int:pk>/export/", page(Course)(export), name="course_export"),
    path("courses/<int:pk>/export/file/", page(Course)(file), name="course_file"),
    path("courses/<int:pk>/download/", whole_course, name="course_download"),
]
