from itertools import islice

import pytest

from quizgen.readers import read
from quizgen.types import Request, Span
from worker.analysis import Analysis
from worker.plan import objectives, spans
from worker.plan.objectives.wording import parts_of

CYCLE = (
    "Evaporation is the change of liquid water into vapour when the sun heats it. "
    "Condensation is the cooling of vapour into the droplets that form clouds. "
    "Runoff is rainwater that flows over the ground into rivers."
)
THREE_PARTS = "Describe evaporation, condensation and runoff"
LESSON = """By the end of this section, you will be able to:

- Explain why glaciers move
- List the types of volcano

# Glaciers

A glacier is a large mass of ice that lasts for many years. Glaciers form where more snow falls in
winter than melts in summer. Glaciers move downhill because the weight of the ice makes its lowest
layers deform. As they move, they scrape out wide valleys. The rock that a glacier leaves behind is
called a moraine.

# Volcanoes

A volcano is an opening in the crust through which molten rock escapes. The three types of volcano
are shield volcanoes, cinder cones, and composite volcanoes. Shield volcanoes have gentle slopes
because their lava is runny. Composite volcanoes erupt violently.
Volcanic ash makes the soil fertile.
"""


def analysed(text):
    return Analysis(read(text.encode(), "lesson.md"), "courseware")


def planned(analysis, *aims, **options):
    return list(objectives.plan(analysis, Request(objectives=aims, **{"count": 1, **options})))


def answer(analysis, point):
    return analysis.document.text[point.answer.start : point.answer.end]


@pytest.mark.parametrize(
    ("objective", "parts"),
    [
        ("Define osmosis.", [("", "definition")]),
        ("Students will be able to explain why ice floats", [("", "why")]),
        ("List the planets", [("", "list")]),
        ("Define osmosis and ...", [("", "definition")]),
        ("Explain the relationship between price and demand", [("", "fact")]),
        ("Compare and contrast acids and bases", [("acids", "compare"), ("bases", "compare")]),
        ("Describe the causes and effects of the war", [("causes", "why"), ("effects", "effect")]),
        (
            "Define inflation and explain how it is measured",
            [("inflation", "definition"), ("how it is measured", "how")],
        ),
    ],
)
def test_an_objective_has_parts_and_its_verb_gives_their_form(objective, parts):
    assert [(part.name, part.form) for part in parts_of(objective)] == parts


def test_a_part_keeps_the_words_that_it_shares():
    parts = parts_of("Discuss the effect of diet, sleep, and stress on memory")
    assert [part.subject for part in parts] == [
        f"the effect of {name} on memory" for name in ("diet", "sleep", "stress")
    ]


@pytest.mark.models
class TestPlan:
    @pytest.mark.parametrize("heading", ["", "# The water cycle\n\n"])
    def test_each_part_gets_its_own_sentence_first(self, heading):
        points = planned(analysed(heading + CYCLE), THREE_PARTS, count=3)
        firsts = {point.part: point.sentences for point in points[:3]}
        assert firsts == {"evaporation": (0,), "condensation": (1,), "runoff": (2,)}
        assert {(point.objective, point.method) for point in points} == {
            (THREE_PARTS, "objectives")
        }

    def test_a_part_that_is_not_taught_gets_nothing(self):
        points = planned(analysed(CYCLE), "Describe evaporation, condensation and erosion", count=3)
        assert {point.part for point in points} == {"evaporation", "condensation"}

    @pytest.mark.parametrize(
        ("text", "objective"),
        [
            (CYCLE, "Explain the causes of the French Revolution"),
            (CYCLE, "Explain how hurricanes form"),
            (CYCLE, "Describe how drinking water is purified"),
            (LESSON, "Explain how earthquakes are measured"),
            (LESSON, "???"),
        ],
    )
    def test_an_objective_that_is_not_taught_is_a_gap(self, text, objective):
        analysis = analysed(text)
        assert planned(analysis, objective) == []
        assert objectives.coverage(analysis, [objective]) == {objective: []}

    @pytest.mark.parametrize("text", [LESSON, LESSON.replace("# Volcanoes", "")])
    @pytest.mark.parametrize(
        ("objective", "form", "words"),
        [
            ("Explain why glaciers move", "why", "the weight of the ice makes its lowest"),
            ("List the types of volcano", "list", "shield volcanoes, cinder cones, and composite"),
            ("Define glacier", "definition", "a large mass of ice"),
        ],
    )
    def test_the_verb_chooses_the_answer(self, text, objective, form, words):
        analysis = analysed(text)
        first = planned(analysis, objective)[0]
        assert first.form == form
        assert words in answer(analysis, first)

    def test_there_are_spare_points_and_none_is_in_the_list_of_objectives(self):
        analysis = analysed(LESSON)
        points = planned(analysis, "Explain why glaciers move")
        assert 2 <= len({point.key for point in points}) == len(points) <= 8
        assert min(p.answer.start for p in points) > analysis.document.text.index(
            "types of volcano"
        )

    def test_no_spare_point_strays_to_another_term(self):
        analysis = analysed(LESSON)
        assert "moraine" not in [answer(analysis, p) for p in planned(analysis, "Define glacier")]

    def test_an_objective_taught_outside_the_chosen_part_gets_nothing(self):
        analysis = analysed(LESSON)
        text = analysis.document.text
        volcanoes = (Span(text.index("A volcano is"), len(text)),)
        aims = ("Explain why glaciers move", "List the types of volcano")
        assert {p.objective for p in planned(analysis, *aims, within=volcanoes)} == {aims[1]}

    def test_coverage_gives_the_passage_that_teaches(self):
        analysis = analysed(LESSON)
        (passage,) = objectives.coverage(analysis, ["Explain why glaciers move"]).popitem()[1]
        assert "move downhill" in analysis.document.text[passage.start : passage.end]

    def test_answers_are_the_plans_spans(self):
        analysis, request = analysed(CYCLE), Request(count=3, objectives=(THREE_PARTS,))
        points = islice(objectives.plan(analysis, request), 3)
        found = {(a.text, a.objective) for a in spans.answers(analysis, request)}
        assert found == {(answer(analysis, point), THREE_PARTS) for point in points}
