"""A course's quizzes, and putting one together."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from courses.models import Course, Question, Quiz, QuizItem, Source
from courses.services import bank, quizzes
from courses.views.common import PageRequest, action, page, whole
from courses.words import word
from quizgen.types import UserError

QUIZZES = Quiz.objects.select_related("course")
ITEMS = QuizItem.objects.select_related("quiz__course")


def posted_order(request: PageRequest) -> list[int]:
    """The ids that `sortable.js` sends."""
    return list(filter(None, map(whole, request.POST.get("order", "").split(","))))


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


def _balance(quiz: Quiz) -> dict[str, Any]:
    balance = quizzes.quiz_balance(quiz)
    shares = {
        "Difficulty": [(level.capitalize(), n) for level, n in balance.difficulty.items()],
        "Objectives": list(balance.objectives.items()),
        "Asks about": [(word(name, "attribute"), n) for name, n in balance.attributes.items()],
        "Types": [(word(name, "type"), n) for name, n in balance.types.items()],
    }
    return {"balance": balance, "shares": [share for share in shares.items() if share[1]]}


@page(QUIZZES)
def quiz(request: PageRequest, quiz: Quiz) -> HttpResponse:
    context = {
        "course": quiz.course,
        "quiz": quiz,
        "items": [(item, quizzes.difficulty(item.question)) for item in quizzes.quiz_items(quiz)],
        "discarded": quiz.items.filter(question__status=Question.Status.DISCARDED).count(),
    }
    return render(request, "quizzes/page.html", context | _balance(quiz))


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


@action(ITEMS)
def points(request: PageRequest, item: QuizItem) -> HttpResponse:
    try:
        number = float(request.POST.get("points", "").replace(",", "."))
    except ValueError:
        raise UserError("Points must be a number, such as 2 or 0.5.") from None
    quizzes.quiz_set_points(item, points=number)
    return render(request, "quizzes/balance.html", _balance(item.quiz) | {"apart": True})


@action(ITEMS)
def remove(request: PageRequest, item: QuizItem) -> HttpResponse:
    quizzes.quiz_remove(item)
    context = _balance(item.quiz)
    if not context["balance"].questions:
        return HttpResponseClientRefresh()
    response = render(request, "quizzes/balance.html", context | {"apart": True})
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
    path("quiz-items/<int:pk>/points/", points, name="quizitem_points"),
    path("quiz-items/<int:pk>/remove/", remove, name="quizitem_remove"),
]
