"""The editor: a text beside its questions, and the ways to ask for more.

The page carries the `state` of every question but only the first few cards. Its script fetches
the others as they come into view, and again whenever their versions change.
"""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django_htmx.http import trigger_client_event

from courses import forms, reading
from courses.models import Job, Question, Source
from courses.services import jobs, objectives, sources
from courses.views.common import PageRequest, action, page, whole
from courses.views.jobs import show_job
from courses.views.questions import as_cards
from quizgen.types import ASKABLE, MAX_COUNT, UserError

CARDS_AT_ONCE = 20
#: The browser lays out a longer text only as it is scrolled to.
LONG_TEXT = 60_000
SOURCES = Source.objects.select_related("course")


def _state(source: Source) -> list[dict[str, Any]]:
    rows = list(source.questions.values("id", "version", "status", "job", "evidence"))
    return [
        {**row, "evidence": [[piece["start"], piece["end"]] for piece in row["evidence"]]}
        for row in rows
    ]


def _jobs(source: Source) -> list[Job]:
    """Those that are writing, and the last one if it ended with something to say."""
    generating = source.jobs.filter(kind=Job.Kind.GENERATE).defer("tried")
    shown = list(generating.filter(state__in=Job.ACTIVE))
    last = generating.first()
    if last and not last.is_active and (last.shortfall or last.state != Job.State.DONE):
        shown.append(last)
    return shown


def _objectives(source: Source, ticked: list[int | None]) -> dict[str, Any]:
    return {
        "source": source,
        "objectives": list(source.course.objectives.all()),
        "offered": objectives.objectives_offered(source),
        "ticked": ticked,
    }


@page(SOURCES)
def editor(request: PageRequest, source: Source) -> HttpResponse:
    context = {"course": source.course, "source": source, "repeats": sources.source_repeats(source)}
    if source.state != Source.State.READY:
        job = source.jobs.filter(kind=Job.Kind.READ).first()
        if job and job.state == Job.State.DONE:  # It ended after the source was fetched.
            return redirect(request.get_full_path())
        return render(request, "editor/reading.html", context | {"job": job})
    document = source.document
    places = reading.places(document)
    shown = source.questions.filter(status__in=Question.SHOWN)
    return render(
        request,
        "editor/page.html",
        {
            **context,
            **_objectives(source, [whole(pk) for pk in request.GET.getlist("objective")]),
            "text": reading.markup(document),
            "is_long": len(document.text) > LONG_TEXT,
            "has_unasked": any(b.role not in (*ASKABLE, "heading") for b in document.blocks),
            "strip": reading.strip(document),
            "chapters": reading.chapters(document),
            "from_options": reading.options(places, "start"),
            "to_options": reading.options(places, "end"),
            "max_count": MAX_COUNT,
            # Jobs before questions: one that ends in between is still polled, and misses nothing.
            "jobs": _jobs(source),
            "state": _state(source),
            "cards": as_cards(shown, request.user)[:CARDS_AT_ONCE],
        },
    )


@page(Source)
def state(request: PageRequest, source: Source) -> HttpResponse:
    return JsonResponse({"questions": _state(source)})


@page(Source)
def cards(request: PageRequest, source: Source) -> HttpResponse:
    ids = [pk for pk in map(whole, request.GET.getlist("id")[:100]) if pk]
    found = as_cards(source.questions.filter(pk__in=ids), request.user)
    return render(request, "editor/cards.html", {"cards": found})


@action(SOURCES)
def generate(request: PageRequest, source: Source) -> HttpResponse:
    if source.state != Source.State.READY:
        raise UserError(source.error or "The text is still being read.")
    options = forms.generate_options(request.POST, len(source.document.text))
    return show_job(request, jobs.job_generate(source, user=request.user, options=options))


@action(SOURCES)
def adopt_objectives(request: PageRequest, source: Source) -> HttpResponse:
    added = objectives.objectives_add(source.course, texts=source.found_objectives)
    context = _objectives(source, [objective.pk for objective in added])
    response = render(request, "editor/objectives.html", context)
    return trigger_client_event(response, "objectives-changed", after="settle")


@page(SOURCES)
def answers(request: PageRequest, source: Source) -> HttpResponse:
    """The suggested answers. A POST starts looking for them."""
    if request.method == "POST":
        return show_job(request, sources.source_suggest_answers(source, user=request.user))
    spans = list(source.suggested_answers.values_list("start", "end"))
    complete = source.jobs.filter(kind=Job.Kind.ANSWERS, state=Job.State.DONE).exists()
    return JsonResponse({"spans": spans, "complete": complete})


urlpatterns = [
    path("texts/<int:pk>/", editor, name="editor"),
    path("texts/<int:pk>/state/", state, name="editor_state"),
    path("texts/<int:pk>/cards/", cards, name="editor_cards"),
    path("texts/<int:pk>/generate/", generate, name="editor_generate"),
    path("texts/<int:pk>/objectives/", adopt_objectives, name="editor_objectives"),
    path("texts/<int:pk>/answers/", answers, name="editor_answers"),
]
