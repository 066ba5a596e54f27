"""The full rating form, which the editor opens in a dialog."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from courses.models import SCALES, Rating, Revision
from courses.services import ratings
from courses.views.common import PageRequest, page, whole

_CLAIMS = {
    "answerable": "The text gives what is needed to answer it.",
    "correct": "The answer is right, and fits the question.",
    "appropriate": "It helps students learn what the text teaches.",
    "adopt": "I would use it in my class.",
    "grammar": "Its grammar is correct.",
    "sense": "It makes sense.",
    "relevance": "It is about what matters in the text.",
}


def scales(rating: Rating | None) -> dict[str, Any]:
    """What `ratings/scales.html` shows."""
    rows = [(name, _CLAIMS[name], getattr(rating, name, None)) for name in SCALES]
    return {"scales": rows, "comment": rating.comment if rating else ""}


def posted(request: PageRequest) -> dict[str, Any]:
    scores = {name: whole(request.POST.get(name)) for name in SCALES}
    return {**scores, "comment": request.POST.get("comment", "")}


@page(Revision.objects.select_related("question__course"))
def form(request: PageRequest, wording: Revision) -> HttpResponse:
    saved = request.method == "POST"
    if saved:
        cleared = {**dict.fromkeys(SCALES), "comment": ""}
        given = cleared if "clear" in request.POST else posted(request)
        ratings.rating_set(wording, user=request.user, **given)
    rating = wording.ratings.filter(user=request.user, study=None).first()
    context = {"wording": wording, "course": wording.question.course, "saved": saved}
    template = "ratings/form.html" if request.htmx else "ratings/page.html"
    return render(request, template, context | scales(rating))


urlpatterns = [path("wordings/<int:pk>/rating/", form, name="rating_form")]
