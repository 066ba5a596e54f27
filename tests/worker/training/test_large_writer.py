"""The large writer's examples and its loss."""

from collections import Counter

import pytest

from worker.training import corpora, large_writer, lessons
from worker.training.large_writer import _loss, _Row


def test_examples_in_one_row_do_not_see_each_other(adapted):
    prefix = large_writer._read(adapted, [5, 6, 7])
    rows = [_Row([8, 9], [10, 11], [11, 0], 3), _Row([12, 13, 14], [15], [0], 1)]
    alone = sum(_loss(adapted, prefix, [row]) for row in rows) / 2
    assert _loss(adapted, prefix, rows).item() == pytest.approx(alone.item(), rel=1e-4)


@pytest.mark.models
def test_it_learns_both_verdicts_and_wrong_options(monkeypatch, tmp_path):
    monkeypatch.setattr(lessons, "_public", lambda data: ())
    found = lessons.large_lessons(tmp_path)
    verdicts = Counter(lesson.verdict for lesson in found)
    assert verdicts["Q"] > verdicts["No"] > 100
    options = [lesson for lesson in found if lesson.source.endswith("Give three wrong options.")]
    assert len(options) == 220 and all(one.target.count(" | ") == 2 for one in options)


def test_every_caption_example_points_at_a_sentence():
    pairs = list(corpora.own_pairs(lessons.CAPTIONS))
    assert len(pairs) > 250
    assert all(max(pair.evidence) < len(pair.sentences) for pair in pairs)
    assert all(pair.answer and pair.question.endswith("?") for pair in pairs if pair.question)
