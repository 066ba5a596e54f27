"""A course's question bank: searching it, and acting on many questions at once."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Avg, F, OuterRef, Prefetch, QuerySet, Subquery
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse

from courses.models import Course, Question, Quiz, QuizItem, Rating
from courses.services import bank, imports, inputs, quizzes
from courses.views.common import PageRequest, action, go, page, posted_file, whole
from courses.words import WORDS, counted
from quizgen.types import UserError

PAGE_SIZE = 50
STATUSES = {"": "To review and kept", **dict(Question.Status.choices), "all": "Everything"}
ORDERS = {"": "Oldest first", "newest": "Newest first", "rated": "Best rated first"}
_ORDER_BY: dict[str, Any] = {"newest": "-pk", "rated": F("stars").desc(nulls_last=True)}
_FOLDED = ("attribute", "explicitness", "scope", "method")
_DONE = {
    "keep": "Kept {}.",
    "discard": "Discarded {}. To get any back, choose “Discarded” under Show.",
    "restore": "Put {} back to review.",
    "set_objective": "Changed the objective of {}.",
    "delete": "Deleted {}.",
}


def _filters(query: QueryDict) -> dict[str, Any]:
    """The arguments of `bank_search`. A value that the form does not offer filters nothing."""
    offered = {"status": STATUSES, **{name: WORDS[name] for name in ("type", *_FOLDED)}}
    return {
        "search": query.get("search", ""),
        **{name: whole(query.get(name)) for name in ("source", "objective")},
        **{name: query[name] for name, values in offered.items() if query.get(name) in values},
    }


@page(Course)
def question_bank(request: PageRequest, course: Course) -> HttpResponse:
    """With `?quiz=`, the teacher came from that quiz to add questions to it."""
    filters, order = _filters(request.GET), request.GET.get("order", "")
    given = Rating.objects.filter(revision=OuterRef("current")).values("revision")
    found = (
        bank.bank_search(course, **filters)
        .annotate(stars=Subquery(given.annotate(mean=Avg("overall")).values("mean")))
        .order_by(_ORDER_BY.get(order, "pk"), "pk")
        .prefetch_related(Prefetch("quiz_items", QuizItem.objects.select_related("quiz")))
    )
    all_quizzes, target = list(course.quizzes.all()), whole(request.GET.get("quiz"))
    context = {
        "course": course,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "is_empty": not course.questions.exists(),
        "filters": filters,
        "is_filtered": any(filters.values()),
        "is_unfolded": bool(order) or any(map(filters.get, _FOLDED)),
        "statuses": STATUSES.items(),
        "orders": ORDERS.items(),
        "sources": list(course.sources.values_list("pk", "title")),
        "objectives": list(course.objectives.values_list("pk", "text")),
        "quizzes": all_quizzes,
        "target": next((quiz for quiz in all_quizzes if quiz.pk == target), None),
    }
    return render(request, "bank/page.html", context)


def _chosen(request: PageRequest, course: Course) -> QuerySet[Question]:
    """Those that are ticked, or all that the address's filters find, on every page."""
    if request.POST.get("everything"):
        chosen = bank.bank_search(course, **_filters(request.GET))
    else:
        ticked = filter(None, map(whole, request.POST.getlist("id")))
        chosen = course.questions.filter(pk__in=list(ticked))
    if not chosen.exists():
        raise UserError("Tick some questions first.")
    return chosen


def _add_to_quiz(request: PageRequest, course: Course, chosen: QuerySet[Question]) -> Quiz:
    if not (usable := list(chosen.exclude(status=Question.Status.DISCARDED))):
        raise UserError("Discarded questions cannot go in a quiz: keep them first.")
    if pk := whole(request.POST.get("quiz")):
        quiz = get_object_or_404(course.quizzes, pk=pk)
    else:
        quiz = quizzes.quiz_create(course, title=request.POST.get("title", ""))
    added = quizzes.quiz_add(quiz, questions=usable)
    said = [f"Added {counted(added)} to “{quiz}”."]
    if present := len(usable) - added:
        said.append(f"It already had {present:,} of those you chose.")
    if discarded := chosen.count() - len(usable):
        said.append(f"Left out {counted(discarded, 'discarded question')}.")
    messages.success(request, " ".join(said))
    return quiz


@action(Course)
def bulk(request: PageRequest, course: Course) -> HttpResponse:
    what = inputs.choice(request.POST.get("do"), "The action", bank.BULK_ACTIONS)
    chosen = _chosen(request, course)
    if what == "add_to_quiz":
        return go(request, "quiz", _add_to_quiz(request, course, chosen).pk)
    pk = whole(request.POST.get("objective"))
    objective = get_object_or_404(course.objectives, pk=pk) if pk else None
    ids = chosen.values_list("pk", flat=True)
    count = bank.bank_bulk(course, ids=ids, action=what, objective=objective)
    messages.success(request, _DONE[what].format(counted(count)))
    return go(request, reverse("bank", args=[course.pk], query=request.GET))


@action(Course)
def import_file(request: PageRequest, course: Course) -> HttpResponse:
    file = posted_file(request)
    done = imports.questions_import(course, user=request.user, file=file)
    messages.success(
        request,
        f"Read {file.name}: {counted(done.added)} added, {done.changed:,} changed "
        f"and {done.same:,} left as before.",
    )
    return go(request, "bank", course.pk)


urlpatterns = [
    path("courses/<int:pk>/bank/", question_bank, name="bank"),
    path("courses/<int:pk>/bank/bulk/", bulk, name="bank_bulk"),
    path("courses/<int:pk>/bank/import/", import_file, name="bank_import"),
]
