"""How well story questions obey their controls, before and after the checks, and how many come."""

from __future__ import annotations

from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from quizgen.types import Document, Question, Request
from worker import methods, pipeline
from worker.analysis import analyse
from worker.benchmarks._figures import fairytales, mean, questions, sample
from worker.benchmarks._judges import attribute_judge
from worker.check.labels import explicitness_of, nearby
from worker.check.repair import repair
from worker.drafts import Context
from worker.training.corpora import fairytale_pairs, fairytale_stories, story_document

COUNT = 2
LEAST_EXAMPLES = 100
LEAST_WORDS = 1500

Result = tuple[Document, Request, Question]


def _unchecked(document: Document, request: Request) -> list[Question]:
    analysis = analyse(document)
    points = list(islice(methods.plan(analysis, request), request.count))
    drafts = methods.write(analysis, points, request, Context())
    return [pipeline.as_question(analysis, repair(analysis, draft)) for draft in drafts]


def _consistency(folder: Path, results: list[Result]) -> dict[str, Any]:
    def by_rule(document: Document, question: Question) -> str:
        passage = " ".join(nearby(document.text, e.start, e.end) for e in question.evidence)
        return explicitness_of(question.answer, passage)

    judged = attribute_judge(folder)([question.question for _, _, question in results])
    return {
        "questions": len(results),
        "attribute": mean(
            r.attribute == label for (_, r, _), label in zip(results, judged, strict=True)
        ),
        "explicitness": mean(r.explicitness == by_rule(document, q) for document, r, q in results),
    }


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` counts requests. They take the combinations in turn, and the stories likewise."""
    folder, split = fairytales(data)
    seen = Counter((p.form, p.scope, p.explicitness) for p in fairytale_pairs(folder, "train"))
    common = sorted(labels for labels, count in seen.items() if count > LEAST_EXAMPLES)
    stories = [
        story_document(story.values()) for story in fairytale_stories(folder, split).values()
    ]
    stories = sample([story for story in stories if len(story.text.split()) > LEAST_WORDS], None)
    turns = [(story, labels) for story in stories for labels in common]
    if limit:
        turns = list(islice(zip(cycle(stories), cycle(common)), min(limit, len(turns))))
    before: list[Result] = []
    after: list[Result] = []
    delivered: dict[str, list[float]] = {}
    for story, labels in turns:
        options = dict(zip(("attribute", "scope", "explicitness"), labels, strict=True))
        request = Request.from_options({**options, "count": COUNT})
        shown = questions(story, request)
        before += [(story, request, question) for question in _unchecked(story, request)]
        after += [(story, request, question) for question in shown]
        delivered.setdefault(" ".join(labels), []).append(len(shown) / COUNT)
    return {
        "requests": len(turns),
        "before_checks": _consistency(folder, before),
        "after_checks": _consistency(folder, after),
        "delivered": mean(share for shares in delivered.values() for share in shares),
        "delivered_by_combination": {name: mean(shares) for name, shares in delivered.items()},
    }
