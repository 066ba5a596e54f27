"""One question's card: editing, reviewing and rating it, its history, and writing a new one.

Each change names the version that the teacher was looking at, and answers with the fresh card.
"""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django_htmx.http import trigger_client_event

from courses import forms
from courses.models import Course, Objective, Question, Rating, Source
from courses.services import access, questions, ratings
from courses.services.inputs import Conflict
from courses.views.common import PageRequest, View, action, go, page, whole
from quizgen.types import UserError


def as_cards(found: QuerySet[Question], user: Any) -> QuerySet[Question]:
    """With all that `editor/cards.html` shows, in one query."""
    mine = Rating.objects.filter(revision=OuterRef("current"), user=user, study=None)
    return found.select_related("current", "objective").annotate(
        stars=Subquery(mine.values("overall"))
    )


def version_seen(request: PageRequest) -> int:
    return whole(request.POST.get("version")) or 0


def _fresh(request: PageRequest, question: Question) -> QuerySet[Question]:
    return as_cards(Question.objects.filter(pk=question.pk), request.user)


def show_card(request: PageRequest, question: Question) -> HttpResponse:
    return render(request, "editor/cards.html", {"cards": _fresh(request, question)})


@page(Question.objects.select_related("course"))
def question(request: PageRequest, question: Question) -> HttpResponse:
    if question.source_id:
        return redirect(
            reverse("editor", args=[question.source_id], query={"question": question.pk})
        )
    context = {"course": question.course, "cards": _fresh(request, question)}
    return render(request, "editor/alone.html", context)


@action(Question)
def save(request: PageRequest, question: Question) -> HttpResponse:
    content = forms.wording(request.POST)
    try:
        questions.question_edit(
            question, user=request.user, version=version_seen(request), **content
        )
    except Conflict as error:
        context = {"question": question, "error": error}
        return render(request, "editor/conflict.html", context, status=409)
    return show_card(request, question)


def _change(service: Callable[..., Question]) -> View:
    @action(Question)
    def view(request: PageRequest, question: Question) -> HttpResponse:
        return show_card(request, service(question, version=version_seen(request)))

    return view


@action(Question)
def revert(request: PageRequest, question: Question) -> HttpResponse:
    number = whole(request.POST.get("value")) or 0
    questions.question_revert(question, number=number, version=version_seen(request))
    return show_card(request, question)


@action(Question)
def rate(request: PageRequest, question: Question) -> HttpResponse:
    """Of the wording that was on the page. 0 takes the rating back."""
    seen = whole(request.POST.get("revision")) or 0
    if not (revision := question.revisions.filter(pk=seen).first()):
        raise UserError("The question has no such wording.")
    stars = whole(request.POST.get("value")) or None
    ratings.rating_set(revision, user=request.user, overall=stars)
    return show_card(request, question)


@page(Question)
def history(request: PageRequest, question: Question) -> HttpResponse:
    context = {"question": question, "revisions": questions.question_history(question)}
    return render(request, "editor/history.html", context)


@page(Question)
def labels(request: PageRequest, question: Question) -> HttpResponse:
    if request.method != "POST":
        context = {"question": question, "objectives": question.course.objectives.all()}
        return render(request, "editor/labels.html", context)
    pk = whole(request.POST.get("objective"))
    objective = access.fetch(request.user, Objective, pk) if pk else None
    chosen = {name: request.POST.get(name, "") for name in questions.LABELS}
    with transaction.atomic():
        questions.question_label(question, version=version_seen(request), **chosen)
        questions.question_set_objective(question, objective=objective)
    return show_card(request, question)


@action()
def fields(request: PageRequest) -> HttpResponse:
    """The fields of the type in `value`, holding what was typed so far. Nothing is stored."""
    content = forms.as_type(forms.wording(request.POST), request.POST.get("value", ""))
    return render(request, "editor/fields.html", {"wording": content})


@page(Course)
def write(request: PageRequest, course: Course) -> HttpResponse:
    if request.method != "POST":
        return render(request, "editor/new.html", {"course": course})
    pk, evidence = whole(request.POST.get("source")), request.POST.get("evidence")
    question = questions.question_write(
        course,
        user=request.user,
        source=access.fetch(request.user, Source, pk) if pk else None,
        evidence=forms.span(evidence) if evidence else None,
        **forms.wording(request.POST),
    )
    if not pk:
        return go(request, "question", question.pk)
    return trigger_client_event(HttpResponse(status=204), "question-written", {"id": question.pk})


urlpatterns = [
    path("courses/<int:pk>/write/", write, name="question_new"),
    path("questions/fields/", fields, name="question_fields"),
    path("questions/<int:pk>/", question, name="question"),
    path("questions/<int:pk>/card/", page(Question)(show_card), name="question_card"),
    path("questions/<int:pk>/save/", save, name="question_save"),
    path("questions/<int:pk>/keep/", _change(questions.question_keep), name="question_keep"),
    path(
        "questions/<int:pk>/discard/", _change(questions.question_discard), name="question_discard"
    ),
    path(
        "questions/<int:pk>/restore/", _change(questions.question_restore), name="question_restore"
    ),
    path("questions/<int:pk>/undo/", _change(questions.question_undo), name="question_undo"),
    path("questions/<int:pk>/revert/", revert, name="question_revert"),
    path("questions/<int:pk>/rate/", rate, name="question_rate"),
    path("questions/<int:pk>/history/", history, name="question_history"),
    path("questions/<int:pk>/labels/", labels, name="question_labels"),
]
