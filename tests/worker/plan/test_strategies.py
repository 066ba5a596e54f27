from itertools import islice

import numpy as np
import pytest

from quizgen.types import Document, Span
from worker.analysis import Analysis
from worker.plan.spans.mentions import key_of
from worker.plan.spans.scorer import Phrase
from worker.plan.spans.strategies import filtered

TEXT = "Tom paid $5."


def phrase(text, worth):
    span = Span(TEXT.index(text), TEXT.index(text) + len(text))
    return Phrase(0, span, text, key_of(text), None, worth, 0, 1, worth, np.ones(1))


@pytest.mark.parametrize("worth", [0.4, 0.1])
def test_a_sign_without_words_is_no_answer_in_a_story(worth):
    phrases = [phrase("Tom", 0.5), phrase("$", worth), phrase("$5", 0.3)]
    ranking = filtered(Analysis(Document(TEXT), "story"), phrases)
    assert [one.text for one, _ in islice(ranking, 5)] == ["Tom", "$5"]
