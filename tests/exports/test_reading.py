import contextlib
import random

import pytest

from quizgen.exports import read_questions
from quizgen.types import Question, UserError

ZOE = Question("Who, then?", "Zoë", "multiple_choice", options=["Ben", "Zoë"], points=1.5)
HEAD = "type,question,answer,option 1,option 2,points\n"
CLEAN = HEAD + 'multiple_choice,"Who, then?",Zoë,Ben,Zoë,1.5\n'


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        "Week 3;;\n\nTYPE;Question;Answer;Option A;Option B;Points\n;;;;;\n"
        "Multiple Choice;1. Who, then?;B;A) Ben;B) Zoë;1,5\n".encode(),
        'Question\tOptions\tAnswer\tPoints\n• Who, then?\t"- Ben\n- Zoë"\tzoë \t1.5'.encode(),
        '\n{"request": "a", "type": "multiple_choice", "question": "Who, then?", "answer": "Zoë",'
        ' "options": ["Ben", "Zoë"], "points": 1.5}\r\n'.encode(),
    ],
)
def test_files_as_people_save_them(data):
    assert read_questions(data, "q.csv") == [ZOE]


@pytest.mark.parametrize(
    "text,message",
    [
        ("", "The file is empty"),
        (HEAD, "no questions"),
        ("a,b\n1,2", "No row names the columns"),
        (HEAD + "\nmultiple_choice,Q,Mia,Ben,Zoë", "Row 3: The answer 'Mia' is not among"),
        (HEAD + "cloze,Q,a", "Row 2: A cloze question needs a blank"),
        (HEAD + "riddle,Q,a", "Row 2: The type must be one of"),
        (HEAD + "open,Q,a,,,nan", "Row 2: The points must be a number"),
        (HEAD + 'open,"Q,a', "Row 2: A quoted cell"),
        ("question,answer\nWho, then?,Zoë", "Row 2: There are more cells"),
        ('{"question": "Q"}\n{"question', "Line 2: This is not"),
        ('{"question": "\\ud800"}', "Line 1: This is not"),
        ('{"question": "Q", "options": "a"}', 'Line 1: "options" must be a list'),
    ],
)
def test_errors_name_the_row_and_cause(text, message):
    with pytest.raises(UserError, match=message):
        read_questions(text.encode(), "q.csv")


def test_damage_is_never_a_traceback():
    draw = random.Random(0)
    for _ in range(500):
        data = bytearray(CLEAN.encode())
        for _ in range(3):
            data[draw.randrange(len(data))] = draw.choice(b'",;\n\r\0\xff{1')
        with contextlib.suppress(UserError):
            assert read_questions(bytes(data), "q.csv")


def test_numbered_columns_may_be_moved():
    data = b"question,right 10,left 2,right 2,left 10\nMatch,bark,cat,purr,dog"
    assert read_questions(data, "q.csv")[0].pairs == [("cat", "purr"), ("dog", "bark")]
