"""A rater's side of a study. Nothing that leaves here says where a question came from."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.crypto import salted_hmac

from courses.models import SCALES, Comparison, Question, Rating, Revision, Source, Study
from courses.services import downloads, inputs, ratings, studies
from quizgen.types import ASKABLE, UserError

SIDES = ("A", "B")
TIE = "tie"


@dataclass(frozen=True)
class Task:
    """One wording to rate, or two to choose between, in the order that they are shown."""

    #: Stands for it in forms. Ids would not do: one method's questions have ids in a row.
    token: str
    wordings: tuple[Revision, ...]
    #: What the rater has said so far.
    rating: Rating | None = None
    choice: str = ""

    @property
    def done(self) -> bool:
        return bool(self.rating or self.choice)


def tasks(study: Study, user: Any) -> list[Task]:
    """In an order of this rater's own, which is the same on every visit."""

    def keyed(*wordings: Revision) -> str:
        ids = [study.pk, user.pk, *(wording.pk for wording in wordings)]
        return salted_hmac("courses.blind", str(ids), algorithm="sha256").hexdigest()[:24]

    items = studies.items(study)
    if study.mode == Study.Mode.RATE:
        rated = {rating.revision_id: rating for rating in study.ratings.filter(user=user)}
        found = [Task(keyed(i.revision), (i.revision,), rated.get(i.revision_id)) for i in items]
    else:
        found = []
        mine = study.comparisons.filter(user=user).values_list("first", "second", "winner")
        winners = {(first, second): winner for first, second, winner in mine}
        for first, second in ((a.revision, b.revision) for a, b in studies.pairs(items)):
            swapped = keyed(first, second, first) < keyed(first, second, second)
            choice = ""
            if (winner := winners.get((first.pk, second.pk))) is not None:
                choice = TIE if winner == Comparison.Winner.TIE else SIDES[winner ^ swapped]
            shown = (second, first) if swapped else (first, second)
            found.append(Task(keyed(first, second), shown, choice=choice))
    return sorted(found, key=lambda task: task.token)


def task_find(study: Study, user: Any, token: str) -> Task:
    if not study.is_open:
        raise UserError("This study is closed, so it takes no more answers.")
    if task := next((task for task in tasks(study, user) if task.token == token), None):
        return task
    raise UserError("This question is no longer in the study: reload the page.")


def task_rate(study: Study, task: Task, *, user: Any, comment: str, **scores: int | None) -> None:
    if any(scores.get(scale) is None for scale in SCALES):
        raise UserError("Give a score on each of the seven scales.")
    ratings.rating_set(task.wordings[0], user=user, study=study, comment=comment, **scores)


def task_choose(study: Study, task: Task, *, user: Any, choice: str) -> None:
    inputs.choice(choice, "The choice", (*SIDES, TIE))
    ids = [wording.pk for wording in task.wordings]
    order = list(study.items.filter(revision__in=ids).values_list("revision", flat=True))
    winner = Comparison.Winner.TIE if choice == TIE else order.index(ids[SIDES.index(choice)])
    study.comparisons.update_or_create(
        defaults={"winner": winner}, first_id=order[0], second_id=order[1], user=user
    )


def passage(study: Study, task: Task) -> list[str]:
    """The paragraphs to read, with no evidence marked, since a teacher's question may have none."""
    texts = Source.objects.filter(
        questions__revisions__study_items__study=study, state=Source.State.READY
    )
    sources = texts.distinct().in_bulk()
    anchors = [_anchor(wording, sources) for wording in task.wordings]
    # In the text's order, which says nothing of which question rests on which paragraph.
    anchors.sort(key=lambda anchor: anchor.source_id or 0)
    return [part for part in downloads.passage_for(anchors).split("\n\n") if part.strip()]


def _anchor(wording: Revision, sources: dict[int, Source]) -> Question:
    """Where a question rests. One without evidence gets the paragraph that shares most words."""
    question = wording.question
    own = sources.get(question.source_id or 0)
    if own and question.evidence:
        return Question(source=own, evidence=question.evidence)
    asked = _words(f"{wording.text} {wording.answer} {wording.pairs}")
    places = (
        (len(asked & _words(source.document.text[block.start : block.end])), source, block)
        for source in ([own] if own else sources.values())
        for block in source.document.blocks
        if block.role in ASKABLE
    )
    if best := max(places, key=lambda place: place[0], default=None):
        return Question(source=best[1], evidence=[{"start": best[2].start, "end": best[2].end}])
    return Question()


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))
