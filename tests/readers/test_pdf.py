from textwrap import wrap

import pytest

from quizgen.readers import read
from quizgen.types import UserError
from worker.benchmarks.samples import PHOTOGRAPH, pdf

VOLCANOES = (
    "A volcano forms where molten rock reaches the surface. Gas in the magma expands as it rises,"
    " and a violent eruption can throw ash high into the air."
)
GLACIERS = (
    "A glacier forms where more snow falls than melts. Its own weight presses the snow into ice,"
    " which creeps downhill and carves a broad valley."
)


def column(text, left=72, top=120, width=44):
    return [(left, top + 13 * row, 11, line) for row, line in enumerate(wrap(text, width))]


def test_a_photograph_is_named_and_the_other_pages_are_read():
    document = read(pdf([column(VOLCANOES), PHOTOGRAPH, column(GLACIERS)]), "a.pdf")
    assert document.text == f"{VOLCANOES}\n\n{GLACIERS}"
    assert document.locate(document.text.index("A glacier")) == "page 3"
    assert document.warnings == (
        "A scan or picture fills page 2, and text in pictures is not read.",
    )


@pytest.mark.parametrize("pages", [1, 3])
@pytest.mark.parametrize("drawn_by_rows", [False, True])
def test_columns_stay_apart_and_the_furniture_goes(pages, drawn_by_rows):
    lines = column(VOLCANOES) + column(GLACIERS, left=320)
    if drawn_by_rows:
        lines.sort(key=lambda line: line[1])
    data = pdf(
        [[(72, 40, 9, "Earth Science"), *lines, (300, 760, 9, str(n + 1))] for n in range(pages)]
    )
    assert read(data, "a.pdf").text == "\n\n".join([VOLCANOES, GLACIERS] * pages)


def test_a_paragraph_runs_on_over_a_hyphen_and_a_page():
    first = [(72, 700, 11, "Gas in the magma drives the erup-"), (72, 713, 11, "tion, and the hot")]
    second = [(72, 100, 11, "ash drifts far in well-"), (72, 113, 11, "known patterns.")]
    document = read(pdf([first, second]), "a.pdf")
    assert document.text == (
        "Gas in the magma drives the eruption, and the hot ash drifts far in well-known patterns."
    )
    assert [document.locate(document.text.index(word)) for word in ("hot", "ash")] == [
        "page 1",
        "page 2",
    ]


def test_headings_bold_terms_lists_and_tables(outline, bold):
    rows = [("Rock", "Colour", "Origin"), ("Basalt", "Black", "Lava"), ("Chalk", "White", "Shells")]
    page = [
        (72, 80, 20, "Rocks"),
        *column(VOLCANOES, width=90),
        (72, 170, 14, "Kinds"),
        (72, 195, 11, "*Magma"),
        (113, 195, 11, "is molten rock."),
        (72, 220, 11, "•"),
        (90, 220, 11, "Some cools fast"),
        (72, 233, 11, "•"),
        (90, 233, 11, "Some cools slowly"),
        *(
            (72 + 120 * x, 270 + 18 * y, 11, cell)
            for y, row in enumerate(rows)
            for x, cell in enumerate(row)
        ),
    ]
    document = read(pdf([page]), "a.pdf")
    assert outline(document) == [
        ("h1", "Rocks"),
        ("paragraph", VOLCANOES),
        ("h2", "Kinds"),
        ("paragraph", "Magma is molten rock."),
        ("item", "Some cools fast"),
        ("item", "Some cools slowly"),
        ("table", "Rock: Basalt; Colour: Black; Origin: Lava."),
        ("table", "Rock: Chalk; Colour: White; Origin: Shells."),
    ]
    assert bold(document) == ["Magma"]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'a' * 64}>/U<{'b' * 64}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf([PHOTOGRAPH, PHOTOGRAPH]), "scan or picture fills pages 1–2"),
        (pdf([column(VOLCANOES)])[:500], "cut off"),
        (pdf([column(VOLCANOES)], LOCK), "encrypted"),
        (pdf([[]] * 5001), "limit of 5,000 pages"),
    ],
    ids=["scanned", "cut", "locked", "long"],
)
def test_an_unusable_pdf_is_refused_with_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read(data, "a.pdf")


def test_a_table_beneath_columns_is_not_drawn_into_them(outline):
    table = [
        *((72, 230, 11, "*Term"), (320, 230, 11, "*Meaning")),
        *((72, 257, 11, "Magma"), (320, 250, 11, "Rock that has melted"), (320, 263, 11, "below")),
        *((72, 283, 11, "Firn"), (320, 283, 11, "Old snow")),
    ]
    page = column(VOLCANOES) + column(GLACIERS, left=320) + table
    assert outline(read(pdf([page]), "a.pdf")) == [
        ("paragraph", VOLCANOES),
        ("paragraph", GLACIERS),
        ("table", "Term: Magma; Meaning: Rock that has melted below."),
        ("table", "Term: Firn; Meaning: Old snow."),
    ]


def test_words_letter_bullets_are_bullets(outline):
    page = [(72, 120, 11, "o"), (90, 120, 11, "Ash"), (72, 133, 11, "o"), (90, 133, 11, "Lava")]
    assert outline(read(pdf([page]), "a.pdf")) == [("item", "Ash"), ("item", "Lava")]


def test_table_rows_at_a_pages_edge_are_not_taken_for_page_numbers():
    def page(*rows):
        cells = ((x, 80 + 24 * y, row) for y, row in enumerate(rows) for x in (0, 1))
        return [(72 + 200 * x, y, 11, row[x]) for x, y, row in cells]

    data = pdf([page(("Etna", "3357"), ("Fuji", "3776")), page(("Hekla", "1491"), ("Taal", "311"))])
    assert read(data, "a.pdf").text == "Etna: 3357.\n\nFuji: 3776.\n\nHekla: 1491.\n\nTaal: 311."
