import pytest

from worker.check.labels import attribute_of, explicitness_of
from worker.evidence import support
from worker.text import MAX_SENTENCE_WORDS, split_sentences
from worker.write.spelling import Spelling


def sentences(text):
    return [text[span.start : span.end] for span in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee met Mr. J. Smith in the U.S. in May.", "It rained."],
        ['"Who is there?" Ben asked.', '"A friend," said the fox.'],
        ["The dose is 2.5 mg (see Fig. 3).", "Take it daily."],
        ["the fox ran.", "the hen hid."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_text_without_full_stops_is_cut_and_nothing_is_lost():
    text = "the fox ran to the river and then he hid under a stone " * 125
    pieces = sentences(text)
    assert " ".join(pieces) == text.strip()
    assert max(len(piece.split()) for piece in pieces) <= MAX_SENTENCE_WORDS


def test_evidence_is_the_sentence_with_the_answer():
    story = ["Mia had a goat.", "Mia fed the goat some hay.", "Then Mia slept."]
    assert support("What did Mia feed the goat?", "some hay", story) == [1]


@pytest.mark.parametrize(
    ("question", "attribute"),
    [
        ("Why did Mia feel sad?", "causal"),
        ("How did Mia feel when the goat ran off?", "feeling"),
        ("What did Mia do when she felt sad?", "action"),
        ("What happened after the goat ate?", "outcome"),
        ("What will Mia do next?", "prediction"),
        ("Who fed the goat?", "character"),
        ("Where did Mia live?", "setting"),
    ],
)
def test_attributes(question, attribute):
    assert attribute_of(question) == attribute


def test_an_answer_is_implicit_when_at_most_half_its_words_are_there():
    assert explicitness_of("the red goat", "A red goat ran.") == "explicit"
    assert explicitness_of("the blue goat", "A red goat ran.") == "implicit"


def test_words_that_the_writer_cannot_spell_come_back():
    spelling = Spelling(str.isascii)
    hidden = spelling.hide("Zoë's α-helix holds 5 µg, and ug is another word.")
    assert hidden.isascii()
    assert spelling.restore(hidden) == "Zoë's α-helix holds 5 µg, and ug is another word."
