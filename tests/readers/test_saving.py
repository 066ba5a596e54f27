"""The same content, as editors, web pages, chats and Windows leave it."""

import re

import pytest

from quizgen.exports.reading import read_questions
from quizgen.readers import read

FILES = {
    "a.txt": "The Goat\n\nZoë fed her goat every day.\n\nOne night a fox crept in.\n",
    "a.md": "---\ntitle: Water\n---\n\n## Rain\n\nThe **Sun** warms the sea.\n\n- Heat\n- Wind\n\n"
    "| Cloud | Height |\n|---|---|\n| Cirrus | 9 km |\n",
    "a.srt": "1\n00:00:01,000 --> 00:00:04,000\nCells need energy.\n\n"
    "2\n00:00:04,500 --> 00:00:08,000\nMitochondria supply it.\n",
}
CHANGES = {
    "doubled carriage returns": lambda text: text.replace("\n", "\r\r\n"),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "leading blank lines": lambda text: f"\n\n{text}",
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace("\n\n", "\n\xa0\n"),
    "direction marks": lambda text: text.replace("\n", "\n\u200e"),
    "joined files": lambda text: text.replace("\n\n", "\n\n\ufeff"),
    "colour codes": lambda text: f"\x1b[32m{text}\x1b[0m",
    "a NUL": lambda text: text.replace(".\n", ".\0\n", 1),
    "a fence": lambda text: f"```\n{text}```\n",
    "a named fence": lambda text: f"```markdown\n{text}```",
    "tight headings": lambda text: re.sub("# ", "#", text),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("change", CHANGES)
def test_how_a_text_was_saved_changes_nothing(name, change):
    changed = CHANGES[change](FILES[name])
    assert read(changed.encode(), name) == read(FILES[name].encode(), name)


def test_code_at_both_ends_is_no_fence_around_the_text(outline):
    document = read(b"```\nx = 1\n```\n\nThis sets it.\n\n#hashtag\n\n```\ny = 2\n```", "a.md")
    assert [role for role, _ in outline(document)] == ["code", "paragraph", "paragraph", "code"]


def test_a_soft_hyphen_at_a_lines_end_joins_the_word():
    assert read("Leaves need photo\xad\nsynthesis.".encode(), "a.txt").text == (
        "Leaves need photosynthesis."
    )


@pytest.mark.parametrize("rest", ["00:", "00:00:09,000", "00:00:09,000 --", "00:00:09,000 --> 00"])
def test_captions_that_are_cut_off_say_so(rest):
    document = read(f"{FILES['a.srt']}\n3\n{rest}".encode(), "a.srt")
    assert document.text == "Cells need energy. Mitochondria supply it."
    assert document.warnings == ("The captions are cut off, so their end is missing.",)


def test_a_question_csv_may_keep_a_chats_fence():
    table = b"question,answer\nWho fed the goat?,Mia\n"
    assert read_questions(b"```csv\n%b```\n" % table, "a.csv") == read_questions(table, "a.csv")
