"""Time for a checked question, beside stock transformers' time for an unchecked one."""

from __future__ import annotations

import multiprocessing
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from quizgen.types import Document, Question, Request, Span
from worker import actions, pipeline
from worker.benchmarks._figures import fairytales, questions, sample
from worker.models import runtime
from worker.training import passages
from worker.training.corpora import fairytale_stories, story_document

STOCK = "google/flan-t5-base"


def _stock(texts: list[str]) -> float:
    """Seconds a question: fp32, a 200-word passage encoded each time, four beams, 22 tokens."""
    import torch
    from transformers import AutoTokenizer, T5ForConditionalGeneration

    torch.set_num_threads(runtime.threads())
    tokenizer = AutoTokenizer.from_pretrained(STOCK)
    model = T5ForConditionalGeneration.from_pretrained(STOCK, dtype=torch.float32).eval()

    def ask(text: str) -> None:
        prompt = tokenizer(
            "Generate a question: " + " ".join(text.split()[:200]), return_tensors="pt"
        )
        model.generate(**prompt, num_beams=4, min_new_tokens=22, max_new_tokens=22)

    ask(texts[0])
    return median(_seconds(ask, text) for text in texts)


def _seconds(work: Callable[..., Any], *arguments: Any) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _default_run(document: Document) -> tuple[float, float, list[Question]]:
    """The seconds to the first question and to the last, and the questions."""
    started, times, shown = time.perf_counter(), [], []
    for event in pipeline.generate(document, Request()):
        if isinstance(event, Question):
            times.append(time.perf_counter() - started)
            shown.append(event)
    seconds = time.perf_counter() - started
    return min(times, default=seconds), seconds, shown


def _clicks(document: Document, shown: list[Question]) -> tuple[float, float]:
    """The seconds for other wordings, and for a question whose answer was selected."""
    question = next((q for q in shown if q.answer in q.evidence[0].text), shown[0])
    start = question.evidence[0].start + max(question.evidence[0].text.find(question.answer), 0)
    selected = Request(count=1, answer=Span(start, start + len(question.answer)))
    return _seconds(actions.reword, document, question), _seconds(questions, document, selected)


def _book(sections: list[passages.Section], words: int) -> Document:
    parts, length = [], 0
    for section in cycle(sections):
        if length >= words:
            break
        parts.append(f"# {section.title}\n\n{section.markdown}")
        length += len(section.markdown.split())
    return passages.as_document("\n\n".join(parts))


def _peak_megabytes() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (2**20 if sys.platform == "darwin" else 2**10))


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` counts the documents of each kind."""
    sections = passages.measured_sections(data)
    kinds = {
        "stories": [
            story_document(s.values()) for s in fairytale_stories(*fairytales(data)).values()
        ],
        "courseware": [passages.as_document(section.markdown) for section in sections],
    }
    for name, documents in kinds.items():
        kinds[name] = sample(
            [d for d in documents if 1400 < len(d.text.split()) < 2800], limit or 5
        )
    texts = [document.text for documents in kinds.values() for document in documents]
    # In a process of its own, so that torch does not count towards the worker's memory.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        stock = pool.submit(_stock, list(islice(cycle(texts), 8))).result()
    actions.warm()
    figures: dict[str, Any] = {"device": runtime.device(), "stock_seconds": round(stock, 2)}
    for name, documents in kinds.items():
        runs = [_default_run(document) for document in documents]
        each = sum(seconds for _, seconds, _ in runs) / max(
            sum(len(shown) for *_, shown in runs), 1
        )
        clicks = [
            _clicks(d, shown) for d, (*_, shown) in zip(documents, runs, strict=True) if shown
        ]
        figures[name] = {
            "seconds_a_question": round(each, 2),
            "times_as_fast": round(stock / each, 2),
            "first_question_in_stock_questions": round(median(run[0] for run in runs) / stock, 2),
            "other_wordings_in_stock_questions": round(median(c[0] for c in clicks) / stock, 2),
            "selected_answer_in_stock_questions": round(median(c[1] for c in clicks) / stock, 2),
        }
    for words in (10_000, 100_000):
        figures[f"seconds_for_{words}_words"] = round(_default_run(_book(sections, words))[1], 1)
    return {**figures, "peak_megabytes": _peak_megabytes()}
