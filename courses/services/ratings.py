"""Rating a wording."""

from typing import Any

from django.core.exceptions import PermissionDenied

from courses.models import SCALES, Rating, Revision, Study
from courses.services import inputs
from quizgen.types import UserError


def rating_set(
    revision: Revision,
    *,
    user: Any,
    study: Study | None = None,
    comment: str | None = None,
    **scores: int | None,
) -> Rating:
    """Rate the wording that the user saw, with `overall` (one click) or any of `SCALES`.

    Scores run from 1 to 5, and None clears one. What is not named stays as it was.
    """
    values: dict[str, Any] = {}
    for scale, score in scores.items():
        inputs.choice(scale, "A scale", ("overall", *SCALES))
        values[scale] = None if score is None else inputs.choice(score, "A rating", range(1, 6))
    if comment is not None:
        values["comment"] = inputs.text(comment, "The comment")
    if not values:
        raise UserError("Give a score or a comment.")
    if study and not (study.is_open and study.items.filter(revision=revision).exists()):
        raise UserError("The study is closed, or this question is not in it.")
    return Rating.objects.update_or_create(values, revision=revision, user=user, study=study)[0]


def rating_delete(rating: Rating, *, user: Any) -> None:
    if rating.user_id != user.pk:
        raise PermissionDenied("Only the person who gave a rating can take it back.")
    rating.delete()
