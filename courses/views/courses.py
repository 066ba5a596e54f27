"""The list of courses, and a course's own page with its texts."""

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from courses.models import Course, Job, Question, Role, Source
from courses.services import access, courses, jobs, sample
from courses.views.common import PageRequest, action, page
from courses.views.jobs import stamp_of
from quizgen.readers.limits import MAX_BYTES, MEGABYTE


@page()
def home(request: PageRequest) -> HttpResponse:
    mine = access.with_role(request.user, Course).annotate(texts=Count("sources"))
    return render(request, "course/list.html", {"courses": mine.order_by("name", "pk")})


@action()
def course_create(request: PageRequest) -> HttpResponse:
    course = courses.course_create(user=request.user, name=request.POST.get("name", ""))
    return redirect("course", course.pk)


def _sources(course: Course) -> QuerySet[Source]:
    writing = Job.objects.filter(source=OuterRef("pk"), kind="generate", state__in=Job.ACTIVE)
    return course.sources.annotate(
        kept=Count("questions", filter=Q(questions__status=Question.Status.KEPT)),
        new=Count("questions", filter=Q(questions__status=Question.Status.NEW)),
        writing=Exists(writing),
    ).order_by("-pk")


@page(Course, access.MEMBERS)
def course(request: PageRequest, course: Course) -> HttpResponse:
    """While a text is being worked on, its list polls this with the `stamp` of what it shows."""
    if request.role == Role.RATER:
        return redirect("studies", course.pk)
    sources = list(_sources(course))
    states = [(s.pk, s.state, s.kept, s.new, s.writing) for s in sources]  # type: ignore[attr-defined]
    busy = any(state == Source.State.READING or writing for _, state, _, _, writing in states)
    notice = jobs.worker_notice() if busy else ""
    stamp = stamp_of(states, notice)
    context = {"course": course, "sources": sources, "busy": busy, "notice": notice, "stamp": stamp}
    if not request.htmx:
        limit = {"max_bytes": MAX_BYTES, "max_megabytes": MAX_BYTES // MEGABYTE}
        return render(request, "course/texts.html", context | limit)
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    return render(request, "course/sources.html", context)


@action(Course, access.OWNERS)
def course_rename(request: PageRequest, course: Course) -> HttpResponse:
    courses.course_rename(course, name=request.POST.get("name", ""))
    return redirect("course", course.pk)


@action(Course, access.OWNERS)
def course_delete(request: PageRequest, course: Course) -> HttpResponse:
    courses.course_delete(course)
    messages.success(request, f"“{course}” is deleted.")
    return redirect("home")


def _sample(request: PageRequest, course: Course | None = None) -> HttpResponse:
    return redirect("editor", sample.sample_add(course, user=request.user).pk)


urlpatterns = [
    path("", home, name="home"),
    path("sample/", action()(_sample), name="sample"),
    path("courses/new/", course_create, name="course_create"),
    path("courses/<int:pk>/", course, name="course"),
    path("courses/<int:pk>/rename/", course_rename, name="course_rename"),
    path("courses/<int:pk>/delete/", course_delete, name="course_delete"),
    path("courses/<int:pk>/sample/", action(Course)(_sample), name="course_sample"),
]
