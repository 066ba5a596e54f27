"""MAP@N against FairytaleQA's experts, and the few-shot paper's figures for the first of them."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from quizgen.types import Document, Question, Request
from worker.benchmarks import _judges
from worker.benchmarks._figures import fairytales, mean, questions, rouge_l, sample
from worker.text import WORD
from worker.training.corpora import Pair, fairytale_pairs, story_document

RANKS = (1, 3, 5, 10)


def golds(data: Path, limit: int | None) -> list[Pair]:
    return sample(list(fairytale_pairs(*fairytales(data))), limit)


def passage_of(gold: Pair) -> Document:
    return story_document([gold.passage])


def labelled(gold: Pair, count: int) -> Request:
    options = {"attribute": gold.form, "scope": gold.scope, "explicitness": gold.explicitness}
    return Request.from_options({**options, "count": count, "all": True})


def _map(scores: list[list[float]]) -> dict[str, float | None]:
    return {f"map@{n}": mean(max(row[:n], default=0.0) for row in scores) for n in RANKS}


def _first_ranked(firsts: list[tuple[Pair, Question]]) -> dict[str, Any]:
    answered = [(gold, q.answer, _judges.answer(q.question, gold.passage)) for gold, q in firsts]
    words = [WORD.findall(question.question.lower()) for _, question in firsts]
    trigrams = [tuple(row[i : i + 3]) for row in words for i in range(len(row) - 2)]
    return {
        "question_rouge_l": mean(rouge_l(gold.question, q.question) for gold, q in firsts),
        "qa_rouge_l": {
            how: mean(
                rouge_l(own, found) for gold, own, found in answered if gold.explicitness == how
            )
            for how in ("explicit", "implicit")
        },
        "perplexity": mean(_judges.perplexity(question.question) for _, question in firsts),
        "dist_3": round(len(set(trigrams)) / max(len(trigrams), 1), 3),
    }


def run(data: Path, limit: int | None) -> dict[str, Any]:
    rouge, bert, firsts = [], [], []
    for gold in golds(data, limit):
        written = questions(passage_of(gold), labelled(gold, max(RANKS)))
        wanted, texts = (
            f"{gold.question} {gold.answer}",
            [f"{q.question} {q.answer}" for q in written],
        )
        rouge.append([rouge_l(wanted, text) for text in texts])
        bert.append(_judges.bert_scores(wanted, texts))
        firsts += [(gold, question) for question in written[:1]]
    return {"pairs": len(rouge), **_map(rouge), "bertscore": _map(bert), **_first_ranked(firsts)}
