"""Question templates: learning them from past questions, looking through them, switching off."""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django_htmx.http import trigger_client_event

from courses.models import Course, Job, LearnedTemplate
from courses.services import templates
from courses.views.common import PageRequest, action, back, go, page

PAGE_SIZE = 40
SHOWN = {"": "All", "mine": "Learned from you", "off": "Switched off"}
#: What fills each slot, in place of its PropBank label.
SLOTS = {
    "AUX": "does, did, can",
    "BE": "is, are",
    "V": "verb",
    "NOUN": "noun",
    "PREP": "preposition",
    "ARG0": "doer",
    "ARG1": "thing",
    "ARG2": "second thing",
    "ARG3": "third thing",
    "ARG4": "end point",
    "TMP": "time",
    "LOC": "place",
    "MNR": "manner",
    "CAU": "cause",
    "PRP": "purpose",
    "DIR": "direction",
    "EXT": "amount",
    "NEG": "not",
    "ADV": "condition",
}


def _pieces(pattern: str) -> list[tuple[str, bool]]:
    """Its words and its slots in order, each with whether it is a slot."""
    return [
        (SLOTS.get(piece.removeprefix("ARGM-"), "detail"), True) if number % 2 else (piece, False)
        for number, piece in enumerate(re.split(r"<([A-Z][\w-]*)>", pattern))
    ]


def _is_shown(template: templates.Template, show: str, search: str) -> bool:
    if (show == "mine" and not template.learned) or (show == "off" and template.enabled):
        return False
    words = "".join(text for text, _ in _pieces(template.pattern))
    return all(word in f"{words} {template.example}".casefold() for word in search.split())


@page(Course)
def template_list(request: PageRequest, course: Course) -> HttpResponse:
    show, search = request.GET.get("show", ""), request.GET.get("search", "").casefold()
    found = [one for one in templates.templates_list(course) if _is_shown(one, show, search)]
    listed = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "course": course,
        "page": listed,
        "templates": [(template, _pieces(template.pattern)) for template in listed],
        "shown": SHOWN.items(),
        "show": show if show in SHOWN else "",
        "job": course.jobs.filter(kind=Job.Kind.TEMPLATES).defer("options").first(),
    }
    return render(request, "question_templates/page.html", context)


@action(Course)
def learn(request: PageRequest, course: Course) -> HttpResponse:
    file, text = request.FILES.get("file"), request.POST.get("text", "")
    templates.templates_learn(course, user=request.user, file=file, text=text)
    return go(request, "question_templates", course.pk)


@action(Course)
def switch(request: PageRequest, course: Course) -> HttpResponse:
    enabled = "enabled" in request.POST
    templates.template_switch(course, pattern=request.POST.get("pattern", ""), enabled=enabled)
    said = {"text": f"Switched {'on' if enabled else 'off'} for this course.", "level": "success"}
    return trigger_client_event(HttpResponse(status=204), "toast", said)


@action(LearnedTemplate)
def delete(request: PageRequest, template: LearnedTemplate) -> HttpResponse:
    templates.template_delete(template)
    messages.success(request, "The template is deleted.")
    return back(request)


urlpatterns = [
    path("courses/<int:pk>/templates/", template_list, name="question_templates"),
    path("courses/<int:pk>/templates/learn/", learn, name="templates_learn"),
    path("courses/<int:pk>/templates/switch/", switch, name="template_switch"),
    path("templates/<int:pk>/delete/", delete, name="learnedtemplate_delete"),
]
