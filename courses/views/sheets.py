"""A quiz as a student would see it: on screen, and on paper with its answer key."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from courses import sheets
from courses.models import Quiz, Source
from courses.services import downloads
from courses.views.common import PageRequest, page
from courses.views.exports import about
from courses.views.quizzes import QUIZZES

PAGE_SIZE = 50
PARTS = {"": "Student sheet and answer key", "sheet": "Student sheet", "key": "Answer key"}
VERSIONS = {"": "In my order", "AB": "Shuffled, A and B", "A": "Only A", "B": "Only B"}


@page(QUIZZES)
def preview(request: PageRequest, quiz: Quiz) -> HttpResponse:
    sheet = sheets.sheet(downloads.exportable(quiz, passage=True))
    numbered = Paginator(list(enumerate(sheet.items, 1)), PAGE_SIZE)
    context = {"sheet": sheet, "page": numbered.get_page(request.GET.get("page"))}
    return render(request, "sheets/preview.html", about(quiz) | context)


def paper(request: PageRequest, what: Quiz | Source) -> HttpResponse:
    part, versions = request.GET.get("part", ""), request.GET.get("versions", "")
    part, versions = part if part in PARTS else "", versions if versions in VERSIONS else ""
    quiz = downloads.exportable(what, passage="passage" in request.GET)
    context = {
        "sheets": [sheets.sheet(quiz, version) for version in list(versions) or [""]],
        "part": part,
        "parts": PARTS.items(),
        "versions": versions,
        "all_versions": VERSIONS.items(),
    }
    return render(request, "sheets/print.html", about(what) | context)


urlpatterns = [
    path("quizzes/<int:pk>/preview/", preview, name="quiz_preview"),
    path("quizzes/<int:pk>/print/", page(QUIZZES)(paper), name="quiz_print"),
    path("texts/<int:pk>/print/", page(Source)(paper), name="source_print"),
]
