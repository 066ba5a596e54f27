"""Judges that the product itself never uses."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from worker.training.corpora import fairytale_pairs

BERTSCORE_MODEL, BERTSCORE_LAYERS = "FacebookAI/roberta-base", 10
PERPLEXITY_MODEL = "openai-community/gpt2"
QA_MODEL = "distilbert/distilbert-base-cased-distilled-squad"


@cache
def attribute_judge(folder: Path) -> Callable[[Sequence[str]], list[str]]:
    """A classifier of questions, fitted to the experts' labels in the training set."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    pairs = list(fairytale_pairs(folder, "train"))
    model = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression(C=10, max_iter=300)
    )
    model.fit([pair.question for pair in pairs], [pair.form for pair in pairs])
    return lambda questions: list(model.predict(questions)) if questions else []


@cache
def _load(kind: str, name: str, **options: Any) -> tuple[Any, Any]:
    import transformers

    model = getattr(transformers, kind).from_pretrained(name, **options).eval()
    return transformers.AutoTokenizer.from_pretrained(name), model.requires_grad_(False)


def bert_scores(gold: str, texts: Sequence[str]) -> list[float]:
    """BERTScore F1 of each text against `gold`, without rescaling or idf."""
    tokenizer, model = _load("AutoModel", BERTSCORE_MODEL, num_hidden_layers=BERTSCORE_LAYERS)
    batch = tokenizer([gold, *texts], padding=True, truncation=True, return_tensors="pt")
    states = model(**batch).last_hidden_state
    states = states / states.norm(dim=-1, keepdim=True)
    reference, *others = (
        row[:size] for row, size in zip(states, batch.attention_mask.sum(1), strict=True)
    )
    scores = []
    for other in others:
        likeness = other @ reference.T
        precision, recall = likeness[1:-1].amax(1).mean(), likeness[:, 1:-1].amax(0).mean()
        scores.append(float(2 * precision * recall / (precision + recall)))
    return scores


def perplexity(text: str) -> float:
    tokenizer, model = _load("AutoModelForCausalLM", PERPLEXITY_MODEL)
    ids = tokenizer(text, return_tensors="pt").input_ids
    return math.exp(float(model(ids, labels=ids).loss))


def answer(question: str, passage: str) -> str:
    tokenizer, model = _load("AutoModelForQuestionAnswering", QA_MODEL)
    batch = tokenizer(question, passage, truncation="only_second", return_tensors="pt")
    output = model(batch.input_ids, batch.attention_mask)
    start = batch.sequence_ids().index(1)
    spans = (output.start_logits[0, start:, None] + output.end_logits[0, None, start:]).softmax(-1)
    spans = (spans * output.start_logits[0, start:, None].softmax(0)).triu().tril(40)
    first, last = divmod(int(spans.argmax()), len(spans))
    return str(
        tokenizer.decode(
            batch.input_ids[0, start + first : start + last + 1], skip_special_tokens=True
        )
    )
