"""The pipeline: plan, write, check and shape, yielding each question as it passes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from quizgen.types import Document, Question, Request, pair_type
from worker import items, methods
from worker.analysis import Analysis, analyse
from worker.check import gate
from worker.check.candidate import Candidate
from worker.check.repeats import Asked
from worker.drafts import Context, Point, Progress, Shortfall
from worker.lanes import Lane, floor_for
from worker.models.runtime import device
from worker.shortfall import explain

#: A pair goes to the hardest type that it fits, since the easy ones fit almost any.
_EASE = ("matching", "cloze", "short_answer", "multiple_choice", "true_false", "open")


def generate(
    document: Document,
    request: Request,
    context: Context = Context(),  # noqa: B008
) -> Iterator[Question | Progress | Shortfall]:
    """Questions until the count is reached, with progress after each batch."""
    if request.method == "objectives" and not request.objectives:
        request = replace(request, objectives=document.objectives)
    return _Run(analyse(document, request.kind), request, context).events()


def best_first(questions: Sequence[Question]) -> list[Question]:
    """By score, with what was set aside after the rest."""
    return sorted(questions, key=lambda q: (bool(q.rejected), -(q.score or 0)))


class _Run:
    def __init__(self, analysis: Analysis, request: Request, context: Context) -> None:
        self.analysis, self.request, self.context = analysis, request, context
        self.shown = [question for question in context.written if not question.rejected]
        self.asked = Asked(analysis, [*context.existing, *self.shown])
        self.counts = Counter(question.objective for question in self.shown)
        self.tried = set(context.tried)
        self.seen = {(*_wording(q.question, q.answer), q.objective) for q in context.written}
        self.aside: list[Candidate] = []
        self.goals: tuple[str | None, ...] = request.objectives or (None,)
        self.lanes = self._lanes(methods.plan(analysis, request))

    def _lanes(self, points: Iterable[Point]) -> list[Lane]:
        count, floor = self.request.count, floor_for(self.analysis.kind, self.request)
        if not self.request.objectives or self.request.answer:
            self.goals = (None,)
            lane = Lane(points, None, count, floor)
            lane.done = len(self.shown)
            return [lane]
        parts = defaultdict(list)
        for point in points:
            parts[point.objective, point.part].append(point)
        sizes = Counter(objective for objective, _ in parts)
        return [
            Lane(own, name, -(-count // sizes[name]), floor) for (name, _), own in parts.items()
        ]

    def _open(self) -> list[Lane]:
        """The lanes that are due a question. Each part gets one before any gets two."""
        live = defaultdict(list)
        for lane in self.lanes:
            if self.counts[lane.objective] < self.request.count and not lane.spent:
                live[lane.objective].append(lane)
        due = []
        for objective, lanes in live.items():
            fewest = min(lane.done for lane in lanes)
            missing = self.request.count - self.counts[objective]
            due += [lane for lane in lanes if lane.done == fewest][:missing]
        return due

    def events(self) -> Iterator[Question | Progress | Shortfall]:
        total = self.request.count * len(self.goals)
        batch_size = 12 if device() == "cpu" else 64
        reported = set(self.tried)
        while lanes := self._open():
            batch: list[tuple[Lane, Point]] = []
            for lane in lanes:
                if len(batch) < batch_size:
                    batch += [
                        (lane, p) for p in lane.take(batch_size, self.tried, self.asked.sentences)
                    ]
            self._work(batch)
            yield from self._show()
            # A point whose question still waits must be written again if the run is resumed.
            waiting = {c.draft.point.key for lane in self.lanes for c in lane.reserve}
            finished = sorted(self.tried - waiting - reported)
            reported.update(finished)
            yield Progress(len(self.shown), total, tuple(finished))
        yield from self._set_aside()
        if len(self.shown) < total:
            planned = {lane.objective for lane in self.lanes}
            counts = {goal: self.counts[goal] if goal in planned else None for goal in self.goals}
            yield Shortfall(explain(self.analysis, self.request, counts, self.aside))

    def _work(self, batch: list[tuple[Lane, Point]]) -> None:
        """Write and check the batch's drafts."""
        points = [point for _, point in batch]
        self.tried.update(point.key for point in points)
        lanes = {(point.objective, point.part): lane for lane, point in batch}
        floor = min((lane.floor for lane in lanes.values()), default=0)
        drafts = {}
        for draft in methods.write(self.analysis, points, self.request, self.context):
            wording = (*_wording(draft.question, draft.answer), draft.point.objective)
            if wording not in self.seen:
                self.seen.add(wording)
                drafts[wording] = draft
        for candidate in gate.check(self.analysis, list(drafts.values()), self.request, floor):
            lane = lanes[candidate.draft.point.objective, candidate.draft.point.part]
            (self.aside if candidate.rejected else lane.reserve).append(candidate)

    def _show(self) -> Iterator[Question]:
        while found := next(((lane, c) for lane in self._open() if (c := lane.best())), None):
            lane, candidate = found
            if earlier := self.asked.repeated(candidate, same_answer=bool(self.request.answer)):
                candidate.rejected = f"It repeats “{earlier}”"
                self.aside.append(candidate)
                continue
            try:
                question = self._shaped(candidate, lenient=candidate.unfit)
            except items.Unfit as unfit:
                candidate.rejected = str(unfit) if candidate.unfit else None
                candidate.unfit = True
                (self.aside if candidate.rejected else lane.reserve).append(candidate)
                continue
            self.asked.add(candidate)
            self.shown.append(question)
            self.counts[lane.objective] += 1
            lane.done += 1
            yield question

    def _shaped(self, candidate: Candidate, *, lenient: bool) -> Question:
        """The candidate as a type that the quiz has least of, or if `lenient`, as any asked for."""
        pair, request = as_question(self.analysis, candidate), self.request
        shape = partial(
            items.shape,
            self.analysis,
            pair,
            written=self.shown,
            seed=request.seed,
            lenient=lenient,
        )
        if not request.types:
            return shape(None)
        held = Counter(question.type for question in self.shown)
        types = sorted(request.types, key=lambda type: (held[type], _EASE.index(type)))
        unfit = items.Unfit(
            "As that type, it is no longer the kind of question that was asked for."
        )
        for type in (type for type in types if lenient or held[type] == held[types[0]]):
            try:
                question = shape(type)
            except items.Unfit as error:
                unfit = error
                continue
            if type == "matching" or request.attribute in (None, question.attribute):
                return question
        raise unfit

    def _set_aside(self) -> Iterator[Question]:
        """What the checks refused, best first: up to the count with `all`, or as much again."""
        if not (self.request.all or self.context.set_aside):
            return
        room = {
            goal: self.request.count - (self.counts[goal] if self.request.all else 0)
            for goal in self.goals
        }
        given = {_wording(question.question, question.answer) for question in self.shown}
        credited = set(self.asked.sentences)
        waiting = sorted((c for c in self.aside if c.question and c.answer), key=lambda c: -c.score)
        # Sentences that have no question yet come first.
        for fresh_only in (True, False):
            for candidate in waiting:
                goal = candidate.draft.point.objective
                wording = _wording(candidate.question, candidate.answer)
                stale = fresh_only and candidate.evidence[0] in credited
                if room[goal] > 0 and wording not in given and not stale:
                    given.add(wording)
                    with suppress(items.Unfit):
                        # For looking through, a plain pair will do, and costs no further checks.
                        plain = None if self.request.all else as_question(self.analysis, candidate)
                        yield plain or self._shaped(candidate, lenient=True)
                        room[goal] -= 1
                        credited.add(candidate.evidence[0])


def as_question(analysis: Analysis, candidate: Candidate) -> Question:
    """The candidate as a plain question and answer pair."""
    point = candidate.draft.point
    evidence = analysis.evidence(candidate.evidence)
    return Question(
        question=candidate.question,
        answer=candidate.answer,
        type=pair_type(candidate.answer),
        evidence=evidence,
        locator=analysis.document.locate(evidence[0].start),
        attribute=candidate.attribute,
        scope=candidate.scope,
        explicitness=candidate.explicitness,
        objective=point.objective,
        plan=point.paraphrase or analysis.text(sorted(point.sentences)),
        method=point.method,
        model=candidate.draft.model,
        score=round(candidate.score, 3),
        rejected=candidate.rejected,
    )


def _wording(question: str, answer: str) -> tuple[str, str]:
    return question.lower(), answer.lower().rstrip(".")
