"""Blind studies: the list that raters land on, setting one up, running it, and taking part."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from courses.models import Course, Study
from courses.services import access, blind, results, studies
from courses.views import ratings
from courses.views.common import PageRequest, action, go, page, whole

STUDIES = Study.objects.select_related("course")
TICKED_FROM_EACH = 10
#: How many unticked questions of one method the form lists.
MOST_LISTED = 100


@page(Course, access.MEMBERS)
def listing(request: PageRequest, course: Course) -> HttpResponse:
    rows = []
    for study in course.studies.all():
        tasks = blind.tasks(study, request.user)
        rows.append((study, sum(task.done for task in tasks), len(tasks)))
    return render(request, "studies/list.html", {"course": course, "studies": rows})


@page(Course, access.OWNERS)
def new(request: PageRequest, course: Course) -> HttpResponse:
    if request.method == "POST":
        study = studies.study_create(
            course,
            user=request.user,
            name=request.POST.get("name", ""),
            mode=request.POST.get("mode", ""),
            revisions=[pk for pk in map(whole, request.POST.getlist("wording")) if pk],
        )
        return go(request, "study", study.pk)
    wordings = studies.candidates(course)
    if source := whole(request.GET.get("source")):
        wordings = wordings.filter(question__source=source)
    each = whole(request.GET.get("each"))
    each = TICKED_FROM_EACH if each is None else min(each, studies.MAX_ITEMS)
    groups = [
        (results.label(method), ticked, rest[:MOST_LISTED], len(ticked) + len(rest))
        for method, (ticked, rest) in studies.sample(list(wordings), each).items()
    ]
    context = {"course": course, "groups": groups, "each": each, "source": source}
    return render(request, "studies/new.html", context | {"texts": course.sources.all()})


@page(STUDIES)
def overview(request: PageRequest, study: Study) -> HttpResponse:
    items = studies.items(study)
    pairs = studies.pairs(items)
    context = {
        "course": study.course,
        "study": study,
        "methods": sorted(Counter(results.label(item.method) for item in items).items()),
        "pairs": len(pairs),
        "total": len(items if study.mode == Study.Mode.RATE else pairs),
        "raters": studies.raters(study),
        "job": study.jobs.first(),
    }
    return render(request, "studies/page.html", context)


@action(Study, access.OWNERS)
def set_open(request: PageRequest, study: Study) -> HttpResponse:
    studies.study_set_open(study, is_open="open" in request.POST)
    return redirect("study", study.pk)


@action(Study, access.OWNERS)
def delete(request: PageRequest, study: Study) -> HttpResponse:
    studies.study_delete(study)
    messages.success(request, f"“{study}” is deleted.")
    return redirect("studies", study.course_id)


@action(Study, access.OWNERS)
def judge(request: PageRequest, study: Study) -> HttpResponse:
    studies.study_judge(study, user=request.user)
    return redirect("study", study.pk)


@page(STUDIES, access.MEMBERS)
def take_part(request: PageRequest, study: Study) -> HttpResponse:
    """The rater's task number `n`, or else the next that they have not done."""
    tasks = blind.tasks(study, request.user)
    waiting = [number for number, task in enumerate(tasks, 1) if not task.done]
    number = whole(request.GET.get("n")) or 0
    if not 1 <= number <= len(tasks):
        start = whole(request.GET.get("from")) or 0
        number = min(waiting, key=lambda one: (one < start, one), default=0)
    context = {"course": study.course, "study": study, "total": len(tasks)}
    if not (number and study.is_open):
        return render(request, "studies/finished.html", context)
    task = tasks[number - 1]
    context |= {
        "number": number,
        "done": len(tasks) - len(waiting),
        "token": task.token,
        "choice": task.choice,
        "wordings": list(zip(blind.SIDES, task.wordings, strict=False)),
        "passage": blind.passage(study, task),
    }
    return render(request, "studies/task.html", context | ratings.scales(task.rating))


@action(Study, access.MEMBERS)
def answer(request: PageRequest, study: Study) -> HttpResponse:
    task = blind.task_find(study, request.user, request.POST.get("task", ""))
    if study.mode == Study.Mode.RATE:
        blind.task_rate(study, task, user=request.user, **ratings.posted(request))
    else:
        blind.task_choose(study, task, user=request.user, choice=request.POST.get("choice", ""))
    following = (whole(request.POST.get("n")) or 0) + 1
    # Somebody who is looking through their answers goes on in order.
    parameter = "n" if task.done else "from"
    return go(request, reverse("study_task", args=[study.pk], query={parameter: following}))


urlpatterns = [
    path("courses/<int:pk>/studies/", listing, name="studies"),
    path("courses/<int:pk>/studies/new/", new, name="study_new"),
    path("studies/<int:pk>/", overview, name="study"),
    path("studies/<int:pk>/open/", set_open, name="study_open"),
    path("studies/<int:pk>/delete/", delete, name="study_delete"),
    path("studies/<int:pk>/judge/", judge, name="study_judge"),
    path("studies/<int:pk>/take-part/", take_part, name="study_task"),
    path("studies/<int:pk>/answer/", answer, name="study_answer"),
]
