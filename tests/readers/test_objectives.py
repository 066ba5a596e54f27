from io import BytesIO

import openpyxl
import pytest

from quizgen.readers.objectives import parse_objectives, read_objectives
from quizgen.types import UserError

A, B = "Describe evaporation, condensation and runoff", "Explain why ice floats"


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"Learning objectives:\r\n\r\n• {A}\r\n• {B}\r\n• {B}",
        f"Year 5 Science\nBy the end of this unit, students will be able to:\n1) {A};\n2) {B}",
        f"# Water\n- **{A}**\n\nWeek 2\nLO2.1: {B}",
        f"a. Describe evaporation,\n   condensation and runoff\nb. {B}",
        f"Objectives, week 1\n{A}\n{B}",
        f"1.1\t{A}\n1.2\t{B}",
    ],
)
def test_typed_lists(text):
    assert parse_objectives(text) == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        f"objective\n{A}\n{B}\n",
        f'"{A}"\n\n{B}\n',
        f'ID,OBJECTIVE,Notes\n1,"{A}",Use the kettle and the cold plate for this one\n2,{B},\n',
        f"Water unit;;\n;;\nNo.;Learning Outcome;Week\n1;{A};3\n;;\n2;• {B};4\n",
        f"sep=;\n1;{A}\n2;{B}\n",
        f'id, objective\n1, "{A}"\n2, {B}\n',
        f'title,description\nW1,"<p>{A}</p>"\nW2,<p><b>{B}</b>&nbsp;</p>\n',
        f"{A};;\n{B};;\n",
        f'objective_id,description\nW1,"Describe evaporation,\ncondensation and runoff"\nW2,{B}\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saved_lists(text, encoding):
    assert read_objectives(text.encode(encoding), "a.CSV") == [A, B]


def test_objectives_without_a_usual_verb_are_kept():
    lines = ["Balance a chemical equation", "Photosynthesis", A, B, "List the planets"]
    assert parse_objectives("\n".join(lines)) == lines


def test_a_workbook():
    book, buffer = openpyxl.Workbook(), BytesIO()
    for row in [["Water unit"], [], ["No.", "Objective"], [1, A], [2, B]]:
        book.active.append(row)
    book.save(buffer)
    assert read_objectives(buffer.getvalue(), "a.xlsx") == [A, B]


@pytest.mark.parametrize(
    "text", ["Objective\n", "id,objective\n", "id,objective,week\n1,,3\n", "id,week\n1,3\n"]
)
def test_a_table_without_objectives_is_refused(text):
    with pytest.raises(UserError, match="no objectives"):
        read_objectives(text.encode(), "a.csv")


@pytest.mark.parametrize(
    ("head", "first"),
    [("objective\n", "C3 Photosynthesis"), ("", "Count to 100"), ("", "Explain the <p> tag")],
)
def test_a_first_objective_is_not_taken_for_a_title(head, first):
    assert read_objectives(f"{head}{first}\n{A}\n{B}".encode(), "a.csv") == [first, A, B]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"id,objective\n1,{B}\n2,{A}\n", "Row 3: There are more cells than columns"),
        (f'id,objective\n1,"{A}\n2,{B}\n', "Row 2: A quote is opened"),
        (f'"{A}\n{B}\n', "Row 1: A quote is opened"),
    ],
)
def test_wrong_quoting_is_named_and_cuts_no_objective(text, cause):
    with pytest.raises(UserError, match=cause):
        read_objectives(text.encode(), "a.csv")
