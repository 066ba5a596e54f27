"""The buttons on a question's card that need a model, and what the model offers."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import path

from courses.models import Job, Question
from courses.services import clicks
from courses.views.common import PageRequest, action, page, whole
from courses.views.jobs import show_job
from courses.views.questions import show_card, version_seen


def _panel(request: PageRequest, job: Job) -> HttpResponse:
    return render(request, "editor/click.html", {"job": job})


def _click(question: Question, pk: str | None) -> Job:
    if not (job := question.clicks.filter(pk=whole(pk) or 0).first()):
        raise Http404
    return job


@action(Question)
def reword(request: PageRequest, question: Question) -> HttpResponse:
    return _panel(request, clicks.question_reword(question, user=request.user))


@action(Question)
def redistract(request: PageRequest, question: Question) -> HttpResponse:
    return _panel(request, clicks.question_redistract(question, user=request.user))


@action(Question)
def retype(request: PageRequest, question: Question) -> HttpResponse:
    type = request.POST.get("value", "")
    return _panel(request, clicks.question_retype(question, user=request.user, type=type))


@page(Question)
def types(request: PageRequest, question: Question) -> HttpResponse:
    return render(request, "editor/types.html", {"question": question})


@action(Question)
def more(request: PageRequest, question: Question) -> HttpResponse:
    return show_job(request, clicks.question_more(question, user=request.user))


@page(Question)
def offers(request: PageRequest, question: Question) -> HttpResponse:
    return _panel(request, _click(question, request.GET.get("job")))


@action(Question)
def accept(request: PageRequest, question: Question) -> HttpResponse:
    clicks.suggestion_accept(
        _click(question, request.POST.get("job")),
        user=request.user,
        index=whole(request.POST.get("value")) or 0,
        version=version_seen(request),
    )
    return show_card(request, question)


urlpatterns = [
    path(f"questions/<int:pk>/{view.__name__}/", view, name=f"question_{view.__name__}")
    for view in (reword, redistract, retype, types, more, offers, accept)
]
