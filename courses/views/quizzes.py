"""A course's quizzes, and putting one together."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from courses.models import Course, Question, Quiz, QuizItem, Source
from courses.services import bank, quizzes
from courses.views.common import PageRequest, action, page, posted_order, whole
from courses.words import word
from quizgen.types import UserError

QUIZZES = Quiz.objects.select_related("course")
_STATUSES = dict(Question.Status.choices)
#: All that the list and the balance show. A long quiz opens much sooner without the rest.
_SHOWN = (
    *("quiz", "points"),
    *(
        f"question__{name}"
        for name in ("status", "objective", "attribute", "scope", "explicitness")
    ),
    *(f"question__current__{name}" for name in ("question", "type", "text", "answer", "pairs")),
)


@page(Course)
def quiz_list(request: PageRequest, course: Course) -> HttpResponse:
    asked = ~Q(items__question__status=Question.Status.DISCARDED)
    listed = course.quizzes.annotate(
        count=Count("items", filter=asked), points=Sum("items__points", filter=asked, default=0)
    )
    context = {"course": course, "quizzes": listed.order_by("-pk")}
    return render(request, "quizzes/list.html", context)


@action(Course)
def create(request: PageRequest, course: Course) -> HttpResponse:
    return redirect("quiz", quizzes.quiz_create(course, title=request.POST.get("title", "")).pk)


@action(Source.objects.select_related("course"))
def from_source(request: PageRequest, source: Source) -> HttpResponse:
    if not (shown := list(bank.bank_search(source.course, source=source))):
        raise UserError("There are no questions for a quiz yet: write some first.")
    quiz = quizzes.quiz_create(source.course, title=source.title, questions=shown)
    return redirect("quiz", quiz.pk)


def _items(quiz: Quiz) -> list[QuizItem]:
    items = quizzes.quiz_items(quiz).select_related(None).select_related("question__current")
    return list(items.only(*_SHOWN))


def _facts(question: Question) -> list[str]:
    facts = [
        word(question.wording.type, "type"),
        quizzes.difficulty(question).capitalize(),
        word(question.attribute, "attribute"),
        _STATUSES[question.status] if question.status != Question.Status.KEPT else "",
    ]
    return list(filter(None, facts))


def _balance(quiz: Quiz, items: list[QuizItem]) -> dict[str, Any]:
    balance = quizzes.quiz_balance(quiz, items)
    shares = {
        "Difficulty": [(level.capitalize(), n) for level, n in balance.difficulty.items()],
        "Objectives": list(balance.objectives.items()),
        "Asks about": [(word(name, "attribute"), n) for name, n in balance.attributes.items()],
        "Types": [(word(name, "type"), n) for name, n in balance.types.items()],
    }
    return {"balance": balance, "shares": [share for share in shares.items() if share[1]]}


@page(QUIZZES)
def quiz(request: PageRequest, quiz: Quiz) -> HttpResponse:
    items = _items(quiz)
    context = {
        "course": quiz.course,
        "quiz": quiz,
        "items": [
            (
                str(item.pk),
                f"{item.points:g}",
                item.question.current,
                " · ".join(_facts(item.question)),
            )
            for item in items
        ],
        "discarded": quiz.items.filter(question__status=Question.Status.DISCARDED).count(),
    }
    return render(request, "quizzes/page.html", context | _balance(quiz, items))


@action(Quiz)
def rename(request: PageRequest, quiz: Quiz) -> HttpResponse:
    quizzes.quiz_rename(quiz, title=request.POST.get("title", ""))
    return redirect("quiz", quiz.pk)


@action(Quiz)
def delete(request: PageRequest, quiz: Quiz) -> HttpResponse:
    quizzes.quiz_delete(quiz)
    messages.success(request, f"“{quiz}” is deleted. Its questions are still in the bank.")
    return redirect("quizzes", quiz.course_id)


@action(Quiz)
def reorder(request: PageRequest, quiz: Quiz) -> HttpResponse:
    quizzes.quiz_reorder(quiz, order=posted_order(request))
    return HttpResponse(status=204)


def _posted_item(request: PageRequest, quiz: Quiz) -> QuizItem:
    return get_object_or_404(quiz.items, pk=whole(request.POST.get("item")))


@action(QUIZZES)
def points(request: PageRequest, quiz: Quiz) -> HttpResponse:
    try:
        number = float(request.POST.get("points", "").replace(",", "."))
    except ValueError:
        raise UserError("Points must be a number, such as 2 or 0.5.") from None
    quizzes.quiz_set_points(_posted_item(request, quiz), points=number)
    return render(request, "quizzes/balance.html", _balance(quiz, _items(quiz)) | {"apart": True})


@action(QUIZZES)
def remove(request: PageRequest, quiz: Quiz) -> HttpResponse:
    quizzes.quiz_remove(_posted_item(request, quiz))
    if not (items := _items(quiz)):
        return HttpResponseClientRefresh()
    response = render(request, "quizzes/balance.html", _balance(quiz, items) | {"apart": True})
    said = {"text": "Taken out of the quiz. It is still in the bank.", "level": "success"}
    return trigger_client_event(response, "toast", said)


urlpatterns = [
    path("courses/<int:pk>/quizzes/", quiz_list, name="quizzes"),
    path("courses/<int:pk>/quizzes/new/", create, name="quiz_create"),
    path("texts/<int:pk>/quiz/", from_source, name="source_quiz"),
    path("quizzes/<int:pk>/", quiz, name="quiz"),
    path("quizzes/<int:pk>/rename/", rename, name="quiz_rename"),
    path("quizzes/<int:pk>/delete/", delete, name="quiz_delete"),
    path("quizzes/<int:pk>/order/", reorder, name="quiz_reorder"),
    path("quizzes/<int:pk>/points/", points, name="quiz_points"),
    path("quizzes/<int:pk>/remove/", remove, name="quiz_remove"),
]
