"""What the ratings say of each method, in everyday use or in one study."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header

from courses import statistics
from courses.models import Course, Study
from courses.services import results
from courses.views.common import PageRequest, page
from courses.views.studies import STUDIES


def _show(
    request: PageRequest, course: Course, ratings: QuerySet[Any], **more: Any
) -> HttpResponse:
    context = {
        "course": course,
        "studies": course.studies.all(),
        "scores": results.scores(ratings, request.GET.get("scale", "")),
        "comments": results.comments(ratings),
        "least_questions": statistics.LEAST_QUESTIONS,
        "least_games": statistics.LEAST_GAMES,
    }
    return render(request, "results/page.html", context | more)


@page(Course)
def everyday(request: PageRequest, course: Course) -> HttpResponse:
    ratings = results.ratings_of(course).filter(study=None)
    return _show(request, course, ratings, kept=results.keep_rates(course))


@page(STUDIES)
def of_study(request: PageRequest, study: Study) -> HttpResponse:
    ratings = results.ratings_of(study.course).filter(study=study)
    return _show(request, study.course, ratings, study=study, contests=results.contests(study))


def _file(data: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(data, content_type="text/csv; charset=utf-8", headers=headers)


@page(Course)
def course_ratings(request: PageRequest, course: Course) -> HttpResponse:
    return _file(results.ratings_csv(results.ratings_of(course)), "ratings.csv")


@page(STUDIES)
def study_ratings(request: PageRequest, study: Study) -> HttpResponse:
    ratings = results.ratings_of(study.course).filter(study=study)
    return _file(results.ratings_csv(ratings), f"study-{study.pk}-ratings.csv")


@page(Study)
def study_choices(request: PageRequest, study: Study) -> HttpResponse:
    return _file(results.choices_csv(study), f"study-{study.pk}-choices.csv")


urlpatterns = [
    path("courses/<int:pk>/results/", everyday, name="results"),
    path("courses/<int:pk>/results/ratings/", course_ratings, name="course_ratings"),
    path("studies/<int:pk>/results/", of_study, name="study_results"),
    path("studies/<int:pk>/results/ratings/", study_ratings, name="study_ratings"),
    path("studies/<int:pk>/results/choices/", study_choices, name="study_choices"),
]
