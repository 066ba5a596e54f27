"""Setting up a blind study and running it. What a rater sees and does is in `blind`."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from courses.models import Course, Job, Question, Revision, Study, StudyItem
from courses.services import inputs, jobs
from courses.services.rows import lock
from quizgen.types import UserError

MAX_ITEMS = 300
Pair = tuple[StudyItem, StudyItem]


def candidates(course: Course) -> QuerySet[Revision]:
    """The wordings that a study can hold: a method's as generated, and a teacher's as it stands.

    Discarded questions count too, or the study would flatter the method that was weeded most.
    """
    own = Q(question__method=Question.TEACHER)
    return (
        Revision.objects.filter(question__course=course)
        .filter((own & Q(question__current=F("pk"))) | (~own & Q(number=1)))
        .exclude(question__status=Question.Status.SET_ASIDE)
        .annotate(method=F("question__method"))
        .order_by("pk")
    )


def sample(wordings: Sequence[Any], each: int) -> dict[str, tuple[list[Any], list[Any]]]:
    """For each method, `each` of its `candidates` at random, and the rest."""
    groups = defaultdict(list)
    for wording in random.sample(wordings, len(wordings)):
        groups[wording.method].append(wording)
    return {method: (own[:each], own[each:]) for method, own in sorted(groups.items())}


@transaction.atomic
def study_create(
    course: Course, *, user: Any, name: str, mode: str, revisions: Collection[int]
) -> Study:
    """For owners. `revisions` are ids of `candidates`."""
    name = inputs.line(name, "The study's name")
    mode = inputs.choice(mode, "The kind of study", Study.Mode.values)
    if len(revisions) > MAX_ITEMS:
        raise UserError(f"A study holds up to {MAX_ITEMS} questions: tick fewer.")
    chosen = dict(candidates(course).filter(pk__in=revisions).values_list("pk", "question__method"))
    if len(chosen) < len(set(revisions)):
        raise UserError("Some of these questions have just changed: reload the page.")
    if not chosen:
        raise UserError("Tick the questions that your colleagues should see.")
    if mode == Study.Mode.PAIRWISE and len(set(chosen.values())) < 2:
        raise UserError("To choose between two, a study needs questions from two methods or more.")
    study = course.studies.create(name=name, mode=mode, created_by=user)
    StudyItem.objects.bulk_create(
        StudyItem(study=study, revision_id=pk, method=method) for pk, method in chosen.items()
    )
    return study


def study_set_open(study: Study, *, is_open: bool) -> None:
    Study.objects.filter(pk=study.pk).update(is_open=is_open)
    study.is_open = is_open


@transaction.atomic
def study_delete(study: Study) -> None:
    """With its ratings and choices. The questions stay."""
    jobs.jobs_stop(study.jobs.all())
    study.delete()


def items(study: Study) -> list[StudyItem]:
    return list(study.items.select_related("revision__question"))


def pairs(among: Sequence[StudyItem]) -> list[Pair]:
    """Each question against one from every other method: of the same text, and as near as can be.

    Everybody gets the same pairs, so that their agreement can be measured.
    """
    groups = defaultdict(list)
    for item in among:
        question = item.revision.question
        start = question.evidence[0]["start"] if question.evidence else 0
        groups[item.method].append((item, question.source_id, start))
    found: list[Pair] = []
    for fewer, more in combinations(sorted(groups.values(), key=len), 2):
        met: Counter[int] = Counter()
        for item, source, start in more:
            *_, index = min(
                (text != source, met[index], abs(place - start), index)
                for index, (_, text, place) in enumerate(fewer)
            )
            met[index] += 1
            other = fewer[index][0]
            found.append((item, other) if item.pk < other.pk else (other, item))
    return found


def raters(study: Study) -> list[tuple[str, int]]:
    """Each person who has begun, and how many they have done."""
    rows = study.ratings if study.mode == Study.Mode.RATE else study.comparisons
    counts = rows.exclude(user=None).values_list("user__username").annotate(done=Count("pk"))
    return sorted(counts.order_by())


@transaction.atomic
def study_judge(study: Study, *, user: Any) -> Job:
    """Have the operator's language model choose in every pair."""
    if running := lock(study).jobs.filter(state__in=Job.ACTIVE).first():
        return running
    ids = [(first.revision_id, second.revision_id) for first, second in pairs(items(study))]
    if not ids:
        raise UserError("To judge pairs, a study needs questions from two methods or more.")
    return jobs.job_judge(study, user=user, pairs=ids)
