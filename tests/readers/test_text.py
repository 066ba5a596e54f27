import textwrap

import pytest

from quizgen.readers import read, read_text
from quizgen.readers.speech import is_chatter
from quizgen.readers.speech.fillers import tidy
from quizgen.types import UserError
from worker.training.corpora import EXAMPLES

PROSE = (
    "Water moves from the sea to the air and back again. The Sun warms the surface, and vapour"
    " rises until it cools. Clouds form when the vapour condenses on specks of dust."
)
TALK = (
    "We split the list in half, and then we sort each half. The merge is just a walk along both,"
    " which is why it's linear. If you draw the tree, we can see the same work on every level."
)
STORY = "“Don’t,” said Zoë.  Her AquaPure™ filter—new that day—held 5 µg, and a<b, 2*3*4 {~}."


def test_story_text_is_unchanged():
    assert read_text(f"{STORY}\n\n{PROSE}").text == f"{STORY}\n\n{PROSE}"


def test_a_long_paragraph_without_a_full_stop_is_whole():
    text = " ".join(["the king rode out and the queen stayed at home"] * 150)
    assert read_text(text).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings_read_alike(encoding, ending):
    data = f"{STORY}{ending}{ending}{PROSE}{ending}".encode(encoding)
    assert read(data, "a.txt") == read_text(f"{STORY}\n\n{PROSE}", "a")


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("gap", ["\n\n", "\n    "])
def test_wrapped_lines_are_joined(width, gap):
    text = gap.join([textwrap.fill(PROSE, width)] * 3)
    assert read_text(text).text == "\n\n".join([PROSE] * 3)


@pytest.mark.parametrize(
    "text",
    [
        "Zoë's\nAquaPure™ filter holds 5 µg.",
        "Zoë's AquaPure™\nfilter holds 5 µg.",
        "Zoë's Aqua\nPure™ filter holds 5 µg.",
        "The filter was built by Zoë\nMüller in her shed.",
    ],
)
def test_a_line_break_inside_a_name_is_a_space(text):
    assert read_text(text).text == text.replace("\n", " ")


def test_line_end_hyphens_go_and_compounds_stay():
    text = "Leaves need light for photo-\nsynthesis, a well-\nknown process."
    assert read_text(text).text == "Leaves need light for photosynthesis, a well-known process."


def test_headings_bullets_and_tables_are_found_without_blank_lines(outline):
    text = (
        f"Chapter 1: Water\n{PROSE}\n1.1 Clouds\n{PROSE}\nKinds of cloud\n• Cirrus\n• Stratus\n"
        f"{PROSE}\nCloud\tHeight\nCirrus\t9 km\nStratus\t1 km"
    )
    assert outline(read_text(text)) == [
        ("h1", "Chapter 1: Water"),
        ("paragraph", PROSE),
        ("h2", "1.1 Clouds"),
        ("paragraph", PROSE),
        ("h3", "Kinds of cloud"),
        ("item", "Cirrus"),
        ("item", "Stratus"),
        ("paragraph", PROSE),
        ("table", "Cloud: Cirrus; Height: 9 km."),
        ("table", "Cloud: Stratus; Height: 1 km."),
    ]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_markdown_loses_its_marks_and_keeps_its_structure(name, outline, bold):
    text = (
        "# Cells\n\n**Osmosis** moves *water* when a<b and b>3, or 2*3*4.\n\n> A side box.\n\n"
        "- One\n  - [Two](https://example.org)\n\n```\nx = 1\n  y = 2\n```\n\n"
        "| Part | Job |\n|---|---|\n| Nucleus | Holds DNA |\n\nFigure 2.1 A cell, stained."
    )
    document = read(text.encode(), name)
    assert outline(document) == [
        ("h1", "Cells"),
        ("paragraph", "Osmosis moves water when a<b and b>3, or 2*3*4."),
        ("aside", "A side box."),
        ("item", "One"),
        ("item", "Two"),
        ("code", "x = 1\n  y = 2"),
        ("table", "Part: Nucleus; Job: Holds DNA."),
        ("caption", "Figure 2.1 A cell, stained."),
    ]
    assert bold(document) == ["Osmosis"]


def test_a_table_keeps_its_hidden_rows_and_its_exercises_out_of_the_lesson(outline):
    table = "<table><tr><th>Kind<th>Part<tr><td>Plant<td>Wall<tr hidden><td>Key<td>Secret</table>"
    page = f'<p>{PROSE}</p>{table}<div class="exercise">{table}</div>'
    row = "Kind: Plant; Part: Wall."
    assert outline(read(page.encode(), "a.html"))[1:] == [("table", row), ("exercise", row)]


def test_a_web_page_is_read_without_its_furniture(outline, bold):
    page = """<?xml version="1.0" encoding="UTF-8"?><html><head><title>Cells</title>
    <style>.c1{font-weight:700}</style><script src="a.js"/></head><body><nav><a>Home</a></nav>
    <div>A <span class="c1">cell</span> holds 10<sup>6</sup> ribosomes<sup><a href="#n">1</a></sup>
    and <math><mi>r</mi><mo>=</mo><mfrac><mi>d</mi><mn>2</mn></mfrac></math>.<p hidden>No.</p></div>
    <dl><dt>Lysis</dt><dd>Bursting.</dd></dl>
    <table><tr><th>Kind<th>Part<tr><td rowspan=2>Plant<td>Wall<tr><td>Vacuole</table>
    <footer>Contact us</footer></body></html>"""
    document = read(page.encode(), "a.html")
    assert outline(document) == [
        ("paragraph", "A cell holds 10⁶ ribosomes and r = d/2."),
        ("item", "Lysis: Bursting."),
        ("table", "Kind: Plant; Part: Wall."),
        ("table", "Kind: Plant; Part: Vacuole."),
        ("reference", "Contact us"),
    ]
    assert (document.title, bold(document)) == ("Cells", ["cell", "Lysis"])


@pytest.mark.parametrize(
    "listed",
    [
        "By the end of this section, you will be able to:\n"
        "- Describe rain\n- Explain why ice floats",
        "Learning Objectives\nDescribe rain\nExplain why ice floats",
        "## Aims\n\nStudents will be able to:\n\n1. Describe rain;\n2. Explain why ice floats",
        "After this lesson you should be able to describe rain and explain why ice floats.",
        "Learning outcomes:\n\n• Describe rain\n\n• Explain why ice floats",
    ],
)
def test_a_documents_own_objectives_are_offered_and_not_asked_about(listed, outline):
    document = read_text(f"{listed}\n\n{PROSE}")
    assert document.objectives == ("Describe rain", "Explain why ice floats")
    assert [text for role, text in outline(document) if role != "objective" and role[0] != "h"] == [
        PROSE
    ]


@pytest.mark.parametrize(
    ("title", "body", "role"),
    [
        ("Review Questions", "1. Name two clouds.\n2. Why does it rain?", "exercise"),
        ("References", "Ames, J. (2001). Rain. Leeds.", "reference"),
        ("Contents", "Rain ........ 3", "reference"),
        ("Sources", "Springs and glaciers feed the river.", "paragraph"),
        ("Exercise", "Running raises the heart rate.", "paragraph"),
        ("Goals", "- Peace in Europe\n- Free trade", "item"),
    ],
)
@pytest.mark.parametrize("mark", ["", "## "])
def test_a_sections_title_and_content_decide_its_role(title, body, role, mark, outline):
    text = f"{mark}Rain\n\n{PROSE}\n\n{mark}{title}\n\n{body}\n\n{mark}Snow Storms\n\n{PROSE}"
    roles = [found for found, _ in outline(read_text(text))]
    assert (roles[1], roles[-3], roles[-1]) == ("paragraph", role, "paragraph")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Mia fed her goat. It slept.", "story"),
        ("Ben hid the letter because he feared his aunt would sell the farm.", "story"),
        (PROSE, "courseware"),
        ("In 1787 the delegates met in Philadelphia. They drafted a constitution.", "courseware"),
        ("Okay everyone, today we're looking at rain. So what is it? Let's see.", "lecture"),
        (TALK, "lecture"),
        (f"# Sorting\n\n{PROSE}\n\n## Merging\n\n{TALK}\n\n{PROSE}", "courseware"),
        (
            "I'm eleven and I live over a laundrette. You'd think that's boring, but you're wrong."
            " Today there's a man outside with a goat. So now I'm holding his rope.",
            "story",
        ),
        (
            "Let me tell you about my brother's bike. You know how it is. I thought I was fast, and"
            " actually I was, until I hit the bridge. So I walked home. That's when it got bad.",
            "story",
        ),
    ],
)
def test_kind_is_guessed(text, kind):
    assert read_text(text).kind == kind


def test_lectures_pasted_as_prose_are_lectures_and_their_teaching_is_not_chatter():
    paths = sorted(EXAMPLES.glob("lectures/*.txt"))
    openings = []
    for path in paths:
        lines = path.read_text("utf-8").splitlines()
        assert not [line for line in lines if line.startswith("+ ") and is_chatter(line[2:])]
        prose = [tidy(line.removeprefix("+ ")) for line in lines]
        assert read_text(" ".join(prose)).kind == "lecture", path.name
        openings.append(read_text(" ".join(prose[:12])).kind)
    # A few open with an anecdote, which by itself is a story.
    assert openings.count("lecture") > 0.9 * len(paths)


@pytest.mark.parametrize(
    "text",
    [
        "El zorro robó la llave y se escondió en el bosque.",
        "Le renard a volé la clé et il est parti dans la forêt.",
        "Der Fuchs stahl den Schlüssel und lief in den Wald.",
        "Kettu varasti avaimen ja juoksi metsään, mutta hän ei päässyt pitkälle.",
        "Лиса украла ключ и убежала в лес.",
        "狐狸偷了钥匙，跑进了森林。",
    ],
)
def test_other_languages_are_refused(text):
    with pytest.raises(UserError, match="not in English"):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "Mitosis\n- Prophase\n- Metaphase",
        "ΔG = ΔH − TΔS; α, β, γ; y = a + b",
        "Ludwig van Beethoven, Charles de Gaulle, Leonardo da Vinci, José Martí, El Niño",
        "Zoë ate crème brûlée.",
    ],
)
def test_fragments_names_and_symbols_are_english_enough(text):
    assert read_text(text).blocks


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_few_symbols_are_not_taken_for_another_encoding(encoding):
    assert read("£3 × 2".encode(encoding), "a.txt").text == "£3 × 2"


def test_markdown_loses_its_footnote_marks_but_not_code_that_looks_like_them():
    text = "The class `[^a-z]` skips letters.[^1]\n\n```\ngrep [^0-9] {.x}\n```\n\nIt is quick.[^b]"
    assert read(text.encode(), "a.md").text == (
        "The class [^a-z] skips letters.\n\ngrep [^0-9] {.x}\n\nIt is quick."
    )
