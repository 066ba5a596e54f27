"""What the ratings and choices add up to, by method, and the raw ones as CSV."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Value, When

from courses import statistics
from courses.charts import Chart, ticks_around
from courses.models import SCALES, Comparison, Course, Question, Rating, Study
from courses.words import word
from quizgen.exports.cells import guard

ALL_SCALES = ("overall", *SCALES)
#: The group of generated questions that were rated after a teacher changed them.
CHANGED = "changed"
_SCORES = {Comparison.Winner.FIRST: 1.0, Comparison.Winner.SECOND: 0.0, Comparison.Winner.TIE: 0.5}


def label(method: str) -> str:
    return "Changed in the editor" if method == CHANGED else word(method, "method") or "Other"


def ratings_of(course: Course) -> QuerySet[Rating]:
    """Each with its `method`. A method gets no credit for a wording that it did not write."""
    original = Q(revision__number=1) | Q(revision__question__method=Question.TEACHER)
    method = Case(When(original, then=F("revision__question__method")), default=Value(CHANGED))
    return Rating.objects.filter(revision__question__course=course).annotate(method=method)


def keep_rates(course: Course) -> Chart | None:
    """Of each method's reviewed questions, the part that was kept. A teacher's own start so."""
    kept = Q(status=Question.Status.KEPT)
    counts = (
        course.questions.filter(kept | Q(status=Question.Status.DISCARDED))
        .exclude(method=Question.TEACHER)
        .values_list("method")
        .annotate(Count("pk"), kept=Count("pk", filter=kept))
        .annotate(unchanged=Count("pk", filter=kept & Q(current__number=1)))
        .order_by("method")
    )
    rows = [(label(method), statistics.percentage(row[1], row[0]), row) for method, *row in counts]
    columns = ("Reviewed", "Kept", "Unchanged")
    chart = Chart("Keep rate", "Rate", columns, rows, range(0, 101, 25), "{:.0f}%", "{}%")
    return chart if rows else None


@dataclass(frozen=True)
class Scores:
    #: The scale that is shown in detail, among those that anybody used.
    scale: str
    scales: list[str]
    chart: Chart
    differences: statistics.Differences | None
    agreement: statistics.Agreement | None
    #: Each scale's mean for each of `methods`.
    methods: list[str]
    means: list[tuple[str, list[float | None]]]


def scores(ratings: QuerySet[Any], scale: str = "") -> Scores | None:
    """From `ratings_of`. A question counts once, by its mean, however many people rated it."""
    given: dict[str, dict[str, dict[int, list[int]]]] = {name: {} for name in ALL_SCALES}
    for method, revision, *points in ratings.values_list("method", "revision", *ALL_SCALES):
        for name, point in zip(ALL_SCALES, points, strict=True):
            if point is not None:
                given[name].setdefault(label(method), {}).setdefault(revision, []).append(point)
    means = {
        name: {method: list(map(fmean, own.values())) for method, own in sorted(groups.items())}
        for name, groups in given.items()
        if groups
    }
    if not means:
        return None
    scale = next(name for name in (scale, "overall", "adopt", *means) if name in means)
    rows = [
        (method, statistics.mean(means[scale][method]), (len(own), sum(map(len, own.values()))))
        for method, own in given[scale].items()
    ]
    title = word(scale, "scale")
    verdicts = (
        (revision, point)
        for own in given[scale].values()
        for revision, points in own.items()
        for point in points
    )
    methods = sorted({method for groups in means.values() for method in groups})
    return Scores(
        scale,
        list(means),
        Chart(title, "Mean", ("Questions", "Ratings"), rows, range(1, 6), "{:.1f}"),
        statistics.differences(means[scale]),
        statistics.agreement(verdicts, ordinal=True),
        methods,
        [
            (name, [fmean(groups[method]) if method in groups else None for method in methods])
            for name, groups in means.items()
        ],
    )


def comments(ratings: QuerySet[Any], most: int = 50) -> list[tuple[Rating, str]]:
    """The latest comments among `ratings_of`, each with its method."""
    said = ratings.exclude(comment="").select_related("revision", "user").order_by("-updated_at")
    return [(rating, label(rating.method)) for rating in said[:most]]


@dataclass(frozen=True)
class Contest:
    """The choices of all the people, or of one language model. The two are never pooled."""

    model: str
    games: int
    #: Each method's wins, ties and losses.
    records: dict[str, list[int]]
    chart: Chart | None
    agreement: statistics.Agreement | None


def contests(study: Study) -> list[Contest]:
    methods = dict(study.items.values_list("revision", "method"))
    choices = defaultdict(list)
    for model, *choice in study.comparisons.values_list("model", "first", "second", "winner"):
        choices[model].append(choice)
    return [_contest(model, own, methods) for model, own in sorted(choices.items())]


def _contest(model: str, choices: Sequence[Any], methods: dict[int, str]) -> Contest:
    games = [(label(methods[a]), label(methods[b]), _SCORES[winner]) for a, b, winner in choices]
    tally: defaultdict[str, Counter[float]] = defaultdict(Counter)
    for first, second, score in games:
        tally[first][score] += 1
        tally[second][1 - score] += 1
    records = {name: [own[1], own[0.5], own[0]] for name, own in sorted(tally.items())}
    chart = None
    if elo := statistics.elo(games):
        rows = [(name, elo[name], record) for name, record in records.items()]
        ticks = ticks_around(statistics.ELO_START, list(elo.values()))
        title = f"Elo rating, from the choices of {model or 'people'}"
        chart = Chart(title, "Elo", ("Won", "Tied", "Lost"), rows, ticks)
    verdicts = (((first, second), winner) for first, second, winner in choices)
    return Contest(model, len(games), records, chart, statistics.agreement(verdicts, ordinal=False))


def ratings_csv(ratings: QuerySet[Any]) -> bytes:
    """A row for each of `ratings_of`, with the wording that was rated."""
    columns = {
        "study": "study__name",
        "rater": "user__username",
        "method": "method",
        "question id": "revision__question",
        "wording": "revision__number",
        "type": "revision__type",
        "question": "revision__text",
        "answer": "revision__answer",
        **{name: name for name in (*ALL_SCALES, "comment")},
        "time": "updated_at",
    }
    return _csv(list(columns), ratings.values_list(*columns.values()))


def choices_csv(study: Study) -> bytes:
    methods = dict(study.items.values_list("revision", "method"))
    fields = ("method", "question id", "question", "answer")
    sides = [f"{side} {field}" for side in ("first", "second") for field in fields]
    rows = (
        [
            *(study.name, choice.user, choice.model),
            *(
                cell
                for one in (choice.first, choice.second)
                for cell in (methods[one.pk], one.question_id, one.text, one.answer)
            ),
            *(choice.get_winner_display().lower(), choice.created_at),
        ]
        for choice in study.comparisons.select_related("first", "second", "user")
    )
    return _csv(["study", "rater", "language model", *sides, "winner", "time"], rows)


def _csv(columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(columns)
    writer.writerows(["" if cell is None else guard(str(cell)) for cell in row] for row in rows)
    # Without the byte order mark, Excel garbles accents.
    return out.getvalue().encode("utf-8-sig")
