"""A course's list of learning objectives."""

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django_htmx.http import HttpResponseClientRefresh

from courses.models import Course, Objective, Question
from courses.services import objectives
from courses.views.common import PageRequest, action, go, page, posted_file, posted_order
from courses.words import counted


def _with_counts(found: QuerySet[Objective]) -> QuerySet[Objective]:
    asked = Count("questions", filter=Q(questions__status__in=Question.SHOWN))
    return found.annotate(asked=asked).order_by("position", "pk")


@page(Course)
def objective_list(request: PageRequest, course: Course) -> HttpResponse:
    context = {"course": course, "objectives": _with_counts(course.objectives.all())}
    return render(request, "objectives/list.html", context)


def _added(
    request: PageRequest, course: Course, named: list[Objective], had: set[int]
) -> HttpResponse:
    new = sum(objective.pk not in had for objective in named)
    rest = f" The course already had {len(named) - new:,} of those you gave." * (new < len(named))
    messages.success(request, f"Added {counted(new, 'objective')}.{rest}")
    return go(request, "objectives", course.pk)


@action(Course)
def add(request: PageRequest, course: Course) -> HttpResponse:
    had = set(course.objectives.values_list("pk", flat=True))
    named = objectives.objectives_paste(course, text=request.POST.get("text", ""))
    return _added(request, course, named, had)


@action(Course)
def import_file(request: PageRequest, course: Course) -> HttpResponse:
    file = posted_file(request)
    had = set(course.objectives.values_list("pk", flat=True))
    return _added(request, course, objectives.objectives_import(course, file=file), had)


@page(Objective)
def edit(request: PageRequest, objective: Objective) -> HttpResponse:
    """Its row in the list, which with `?edit` holds the form that posts here."""
    if request.method == "POST":
        objectives.objective_edit(objective, text=request.POST.get("text", ""))
    [row] = _with_counts(Objective.objects.filter(pk=objective.pk))
    context = {"objective": row, "editing": "edit" in request.GET, "focused": True}
    return render(request, "objectives/row.html", context)


@action(Objective)
def delete(request: PageRequest, objective: Objective) -> HttpResponse:
    objectives.objective_delete(objective)
    return HttpResponse() if objective.course.objectives.exists() else HttpResponseClientRefresh()


@action(Course)
def reorder(request: PageRequest, course: Course) -> HttpResponse:
    objectives.objectives_reorder(course, order=posted_order(request))
    return HttpResponse(status=204)


urlpatterns = [
    path("courses/<int:pk>/objectives/", objective_list, name="objectives"),
    path("courses/<int:pk>/objectives/add/", add, name="objectives_add"),
    path("courses/<int:pk>/objectives/import/", import_file, name="objectives_import"),
    path("courses/<int:pk>/objectives/order/", reorder, name="objectives_reorder"),
    path("objectives/<int:pk>/", edit, name="objective"),
    path("objectives/<int:pk>/delete/", delete, name="objective_delete"),
]
