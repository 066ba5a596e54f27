"""Each objective with the passages that teach it and the questions that test it, and the gaps."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from courses.models import Course, Job, Objective, Source
from courses.services import jobs, objectives
from courses.views.common import PageRequest, action, page, whole
from courses.views.jobs import show_job

PAGE_SIZE = 25
QUESTIONS_FOR_A_GAP = 3
#: How far back to look for a job that wrote for an objective and has something to say.
RECENT_JOBS = 100
#: Each state's name, and the colour of its chip.
STATES = {
    "covered": ("Covered", "good"),
    "unasked": ("Needs questions", "warn"),
    "untaught": ("Not in your texts", "bad"),
    "unchecked": ("Not checked yet", ""),
}


def _state(covered: objectives.Covered) -> str:
    if covered.questions:
        return "covered"
    if covered.taught_in:
        return "unasked"
    return "untaught" if covered.checked else "unchecked"


def _checks(course: Course) -> dict[str, Any]:
    """Of each text's last check: the first that is under way, or else those that failed."""
    of_texts = course.jobs.filter(kind=Job.Kind.COVERAGE).values("source")
    last = course.jobs.filter(pk__in=of_texts.annotate(last=Max("pk")).values("last"))
    checks = list(last.select_related("source").order_by("pk"))
    active = [job for job in checks if job.is_active]
    failed = [job for job in checks if job.state == Job.State.FAILED]
    return {"checks": active[:1] or failed, "waiting": len(active)}


def _writing(course: Course) -> dict[str, Job]:
    """By objective, its last job if that is under way, stopped early or fell short."""
    recent = course.jobs.filter(kind=Job.Kind.GENERATE).defer("tried")[:RECENT_JOBS]
    last: dict[str, Job] = {}
    for job in recent:
        if len(texts := job.options.get("objectives", [])) == 1:
            last.setdefault(texts[0], job)
    return {text: job for text, job in last.items() if job.shortfall or job.state != "done"}


@page(Course)
def coverage(request: PageRequest, course: Course) -> HttpResponse:
    report, writing = objectives.coverage_report(course), _writing(course)
    counts = Counter(map(_state, report))
    show = request.GET.get("show", "")
    rows = [
        (covered, *STATES[state], writing.get(covered.objective.text))
        for covered in report
        if (state := _state(covered)) == show or show not in STATES
    ]
    context = {
        "course": course,
        "total": len(report),
        "states": [(state, *STATES[state], counts[state]) for state in STATES],
        "show": show if show in STATES else "",
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
        "has_texts": course.sources.exclude(state=Source.State.FAILED).exists(),
        "is_checked": all(covered.checked for covered in report),
        "count": QUESTIONS_FOR_A_GAP,
    }
    return render(request, "objectives/coverage.html", context | _checks(course))


@action(Course)
def check(request: PageRequest, course: Course) -> HttpResponse:
    objectives.coverage_check(course, user=request.user)
    return redirect("coverage", course.pk)


@action(Objective)
def write(request: PageRequest, objective: Objective) -> HttpResponse:
    source = get_object_or_404(objective.course.sources, pk=whole(request.POST.get("source")))
    options = {"objectives": [objective.text], "count": QUESTIONS_FOR_A_GAP}
    return show_job(request, jobs.job_generate(source, user=request.user, options=options))


urlpatterns = [
    path("courses/<int:pk>/coverage/", coverage, name="coverage"),
    path("courses/<int:pk>/coverage/check/", check, name="coverage_check"),
    path("objectives/<int:pk>/write/", write, name="objective_write"),
]
