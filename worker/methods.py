"""Which planner and which writer each method uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, tee

from quizgen.types import Method, Request, UserError
from worker.analysis import Analysis
from worker.drafts import Context, Draft, Point
from worker.llm import plan as model_plan
from worker.llm import settings
from worker.plan import exposition, objectives, spans, speech, stories
from worker.plan.revise import summarise
from worker.write import few_shot, rules, templates, trained

#: These methods' points go to the trained writers.
TRAINED: tuple[Method, ...] = ("plan", "spans", "objectives")
_WRITERS = {"few-shot": few_shot.write, "rules": rules.write, "templates": templates.write}


def plan(analysis: Analysis, request: Request) -> Iterable[Point]:
    """What to ask about, best first."""
    points = _points(analysis, request)
    if model_plan.applies(analysis, request):
        return model_plan.plan(analysis, request, points)
    if request.scope == "summary":
        return summarise(analysis, points, frozenset(analysis.within(request.within)))
    return points


def _points(analysis: Analysis, request: Request) -> Iterable[Point]:
    if request.answer:
        return _selected(analysis, request)
    if request.objectives or request.method == "objectives":
        return _for_objectives(analysis, request)
    if request.method == "spans" or (request.method == "auto" and request.strategy):
        return _for_spans(analysis, request)
    points = (stories if analysis.kind == "story" else exposition).plan(analysis, request)
    if request.method in ("rules", "templates"):
        return _by_sentence(points, request.method)
    if request.method == "few-shot":
        local = settings.endpoint() is None
        return (replace(point, method="few-shot", large=local) for point in points)
    controlled = (
        request.attribute or request.explicitness == "implicit" or request.scope == "summary"
    )
    alone = request.method == "plan" or controlled
    if analysis.kind == "lecture":
        points, ruled, matched = tee(points, 3)
        points = speech.screened(analysis, points)
        others = (_by_sentence(matched, "templates"), 1), (_by_sentence(ruled, "rules"), 1)
        return points if alone else _pool((points, 12), *others)
    if analysis.kind == "courseware" and not alone:
        # A section's first few spans are its key terms. Later ones make strained questions.
        share = 1 if exposition.wants_terms(request) else 3
        return _pool((_for_spans(analysis, request), 1), (points, share))
    return points


def _pool(*sources: tuple[Iterable[Point], int]) -> Iterator[Point]:
    """Take so many points from each source in turn."""
    turns = [(iter(points), share) for points, share in sources]
    while taken := [point for points, share in turns for point in islice(points, share)]:
        yield from taken


def _for_spans(analysis: Analysis, request: Request) -> Iterator[Point]:
    for point in spans.plan(analysis, request):
        yield _controlled(point, request)


def _selected(analysis: Analysis, request: Request) -> Iterator[Point]:
    """Points for the words that the teacher chose as the answer."""
    assert request.answer is not None
    if not (sentences := analysis.within([request.answer])):
        raise UserError("Select words from the running text, not from a heading or an exercise.")
    yield Point(
        tuple(sentences[:3]), 1, request.attribute, answer=request.answer, method="spans", wide=True
    )


def _for_objectives(analysis: Analysis, request: Request) -> Iterator[Point]:
    if not request.objectives:
        raise UserError(
            "The objectives method needs objectives, and the text states none: add some."
        )
    for point in objectives.plan(analysis, request):
        own_writer = request.method in _WRITERS
        yield _controlled(replace(point, method=request.method) if own_writer else point, request)


def _controlled(point: Point, request: Request) -> Point:
    """An inference is not in the text, so a point for one gives up its answer span."""
    if request.explicitness == "implicit":
        return replace(point, explicitness="implicit", answer=None, form=request.attribute or "why")
    return point


def _by_sentence(points: Iterable[Point], method: Method) -> Iterator[Point]:
    seen = set()
    for point in points:
        if point.sentences not in seen:
            seen.add(point.sentences)
            yield Point(point.sentences, point.weight, method=method)


def write(
    analysis: Analysis, points: Sequence[Point], request: Request, context: Context
) -> list[Draft]:
    drafts = trained.write(analysis, [point for point in points if point.method in TRAINED])
    for method, writer in _WRITERS.items():
        if own := [point for point in points if point.method == method]:
            drafts += writer(analysis, own, request, context)
    return drafts
