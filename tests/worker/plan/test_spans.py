from itertools import islice

import pytest

from quizgen.readers import read
from quizgen.types import STRATEGIES, Document, Request, Span
from worker import models
from worker.analysis import Analysis
from worker.plan import spans
from worker.plan.spans.forms import form_of
from worker.plan.spans.mentions import key_of
from worker.plan.spans.phrases import phrases
from worker.plan.spans.shortlist import ROUND_WORDS

pytestmark = pytest.mark.models

LESSON = """# Soils

Soil forms slowly from rock. Weathering is the breakdown of rock by water, ice and air. Weathering
is fastest in warm, wet climates because chemical reactions speed up with heat.

Dead leaves rot into a dark material called humus. Humus holds water and feeds plants. For example,
my neighbour Tom Baker bought 40 bags in Leeds last Tuesday (Smith, 2019).

# Losing soil

Rain carries minerals down through the soil, a process known as leaching. Leaching leaves the upper
layers poor. Farmers protect their fields by planting rows of trees. The three main particles of
soil are sand, silt, and clay.
"""
STORY = (
    "A poor miller lived beside a dark forest. One night a fox crept into the mill and stole the "
    "silver key. The miller wept because he could not open his chest. His daughter followed the "
    "tracks to a hollow oak. She offered the fox a fat goose, and the fox gave back the key."
)


def lesson(text=LESSON):
    return Analysis(read(text.encode(), "soils.md"), "courseware")


def texts(answers):
    return [answer.text.lower() for answer in answers]


def test_defined_terms_come_first_once_each_where_they_are_defined():
    analysis = lesson()
    terms = spans.terms(analysis)
    assert set(texts(terms[:3])) == {"weathering", "humus", "leaching"}
    assert len({key_of(term.text) for term in terms}) == len(terms)
    humus = terms[texts(terms).index("humus")]
    assert analysis.document.text[: humus.start].endswith("called ")


def test_an_aside_and_a_citation_give_no_top_answer():
    top = " ".join(texts(spans.answers(lesson(), Request(count=8))))
    assert not [word for word in ("tom", "40", "leeds", "tuesday", "smith") if word in top.split()]


def test_bold_lifts_a_term():
    plain, bold = lesson(), lesson(LESSON.replace("carries minerals", "carries **minerals**"))
    scores = [{t.text: t.score for t in spans.terms(a)}.get("minerals", 0) for a in (plain, bold)]
    assert scores[1] > scores[0] + 0.1


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("kind", ["story", "courseware"])
def test_answers_are_distinct_offsets_into_the_text_best_first(kind, strategy):
    analysis = Analysis(Document(STORY), "story") if kind == "story" else lesson()
    answers = spans.answers(analysis, Request(count=8, strategy=strategy))
    assert len(set(texts(answers))) == 8
    assert all(analysis.document.text[a.start : a.end] == a.text for a in answers)
    assert [a.score for a in answers] == sorted((a.score for a in answers), reverse=True)


def test_the_sentences_strategy_takes_one_span_from_each_sentence():
    analysis = Analysis(Document(STORY), "story")
    answers = spans.answers(analysis, Request(count=5, strategy="sentences"))
    assert sorted(analysis.at(answer.start) for answer in answers) == [0, 1, 2, 3, 4]


def test_the_spread_strategy_goes_far_for_its_second_span():
    analysis = lesson()
    first, second = spans.answers(analysis, Request(count=2, strategy="spread"))
    assert abs(first.start - second.start) > len(analysis.document.text) / 4


def test_a_story_offers_the_whole_reason():
    answers = spans.answers(Analysis(Document(STORY), "story"), Request())
    assert any(text.endswith("he could not open his chest") for text in texts(answers))


def test_only_the_chosen_part_is_used():
    analysis = lesson()
    start = analysis.document.text.index("Losing soil")
    request = Request(within=(Span(start, len(analysis.document.text)),))
    points = list(spans.plan(analysis, request))
    assert points
    assert all(point.answer.start > start and point.method == "spans" for point in points)


def test_a_seed_gives_one_plan_whatever_was_asked_before():
    used = lesson()
    spans.answers(used, Request(within=(Span(0, 90),)))
    assert list(spans.plan(used, Request(seed=3))) == list(spans.plan(lesson(), Request(seed=3)))


def test_a_book_is_read_only_as_far_as_it_is_needed():
    filler = "On day {} the class walked past the old farm and then went home for tea."
    book = "\n\n".join(map(filler.format, range(700))) + "\n\n" + LESSON
    analysis = lesson(book)
    points = list(islice(spans.plan(analysis, Request()), 10))
    assert "humus" in [analysis.document.text[p.answer.start : p.answer.end] for p in points]
    assert sum(analysis.sentences[index].words for index in analysis._parses) <= ROUND_WORDS


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    "text",
    [
        "",
        "It is.",
        "Cats.",
        "word " * 300,
        "Zoë's Aqua\nPure™  holds 5 µg \u200b {x<y}.",
        "x-" * 900,
    ],
)
def test_odd_texts_give_true_offsets_or_nothing(text, strategy):
    for kind in ("story", "courseware"):
        answers = spans.answers(Analysis(Document(text), kind), Request(strategy=strategy))
        assert all(text[answer.start : answer.end] == answer.text != "" for answer in answers)


@pytest.mark.parametrize(
    ("sentence", "answer", "form"),
    [
        ("Ice floats because it is lighter than water.", "it is lighter than water", "why"),
        ("Farmers protect fields by planting rows of trees.", "by planting rows of trees", "how"),
        ("The particles are sand, silt, and clay.", "sand, silt, and clay", "list"),
        (
            "A delta is a plain at the mouth of a river.",
            "a plain at the mouth of a river",
            "definition",
        ),
        ("Drought leads to the loss of crops.", "the loss of crops", "effect"),
        ("This dark material is called humus.", "humus", "term"),
        ("The farmer sold the old red barn.", "the old red barn", None),
    ],
)
def test_the_parse_gives_the_span_and_its_form(sentence, answer, form):
    parse = models.parser()(sentence)
    found = {parse[first:end].text: parse[first:end] for first, end in phrases(parse)}
    assert form_of(found[answer]) == form
