"""Adding a text to a course, and changing or deleting it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path

from courses.models import Course, Source
from courses.services import downloads, sources
from courses.views.common import PageRequest, action, go, page
from quizgen.types import UserError


@action(Course)
def upload(request: PageRequest, course: Course) -> HttpResponse:
    """A file that is refused does not stop the others. A single one opens at once."""
    if not (files := request.FILES.getlist("files")):
        raise UserError("Choose a file first.")
    for file in files:
        try:
            source = sources.source_upload(course, user=request.user, file=file)
        except UserError as error:
            messages.error(request, str(error))
            continue
        if len(files) == 1:
            return go(request, "editor", source.pk)
        if earlier := sources.source_repeats(source):
            messages.warning(request, f"{source.filename} was already here, as “{earlier}”.")
    return go(request, "course", course.pk)


@action(Course)
def paste(request: PageRequest, course: Course) -> HttpResponse:
    given = {name: request.POST.get(name, "") for name in ("text", "title", "kind")}
    return go(request, "editor", sources.source_paste(course, user=request.user, **given).pk)


@action(Source)
def update(request: PageRequest, source: Source) -> HttpResponse:
    sources.source_update(source, title=request.POST.get("title"), kind=request.POST.get("kind"))
    return redirect("editor", source.pk)


@action(Source)
def delete(request: PageRequest, source: Source) -> HttpResponse:
    sources.source_delete(source)
    messages.success(request, f"“{source}” is deleted.")
    return redirect("course", source.course_id)


@page(Source)
def original(request: PageRequest, source: Source) -> Any:
    return downloads.original_file(source)


urlpatterns = [
    path("courses/<int:pk>/upload/", upload, name="source_upload"),
    path("courses/<int:pk>/paste/", paste, name="source_paste"),
    path("texts/<int:pk>/update/", update, name="source_update"),
    path("texts/<int:pk>/delete/", delete, name="source_delete"),
    path("texts/<int:pk>/original/", original, name="source_original"),
]
