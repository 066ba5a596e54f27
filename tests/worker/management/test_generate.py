"""`quizgen generate`, `answers` and `benchmark`, as the shell calls them."""

import json
import sys
import zipfile

import pytest

from quizgen.__main__ import main
from worker.drafts import Answer

TEXT = (
    "Osmosis is the diffusion of water across a membrane. "
    "Red blood cells burst in pure water because water flows into them."
)


@pytest.fixture
def quizgen(monkeypatch, capsysbinary, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cells.txt").write_text(TEXT)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["quizgen", *arguments])
        code = 0
        try:
            main()
        except SystemExit as stop:
            code = stop.code
        out, err = (stream.decode() for stream in capsysbinary.readouterr())
        return (1, out, err + code) if isinstance(code, str) else (code, out, err)

    return call


@pytest.mark.models
def test_json_lines_come_best_first_with_offsets_into_the_extract(quizgen):
    code, out, _ = quizgen("generate", "cells.txt", "--count", "2", "--format", "jsonl")
    rows, text = [json.loads(line) for line in out.splitlines()], quizgen("extract", "cells.txt")[1]
    assert code == 0 and len(rows) == 2 and rows[0]["score"] >= rows[1]["score"]
    for row in rows:
        assert row["request"] == "cells.txt" and row["rejected"] is None
        assert all(text[e["start"] : e["end"]] == e["text"] for e in row["evidence"])


@pytest.mark.models
def test_a_shortfall_is_no_failure(quizgen, tmp_path):
    code, out, err = quizgen(
        "generate", "cells.txt", "--count", "5", "--format", "qti12", "-o", "q.zip"
    )
    assert (code, out) == (0, "") and "cells.txt: Only" in err
    assert "imsmanifest.xml" in zipfile.ZipFile(tmp_path / "q.zip").namelist()


@pytest.mark.models
@pytest.mark.parametrize("command", ["generate", "answers"])
def test_a_bad_request_does_not_stop_the_others(quizgen, tmp_path, command):
    lines = [
        json.dumps({"id": "a", "file": "missing.docx"}),
        "not json",
        json.dumps({"id": "b", "text": TEXT, "count": 0}),
        json.dumps({"id": "c", "text": TEXT, "count": 1}),
    ]
    (tmp_path / "batch.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
    code, out, err = quizgen(command, "--requests", "batch.jsonl", "--format", "jsonl")
    assert code == 1 and [json.loads(line)["request"] for line in out.splitlines()] == ["c"]
    assert "missing.docx" in err and "line 2" in err and "request b: count must be" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "empty.txt"], "empty.txt: The "),
        (["generate"], "Name one or more files"),
        (["generate", "cells.txt", "--count", "0"], "count must be"),
        (
            ["generate", "cells.txt", "--objectives", "aims.csv"],
            "aims.csv: The file cannot be opened",
        ),
        (["generate", "cells.txt", "-o", "nowhere/quiz.txt"], "cannot be written"),
        (["generate", "cells.txt", "--method", "objectives"], "needs objectives"),
        (["benchmark", "stories", "--data", "."], "FairytaleQA"),
    ],
)
def test_unusable_input_gets_one_line(quizgen, tmp_path, arguments, cause):
    (tmp_path / "empty.txt").touch()
    code, out, err = quizgen(*arguments)
    assert code and not out and cause in err and len(err.strip().splitlines()) == 1


def test_the_usable_share_leaves_out_repeats_of_a_control(quizgen, tmp_path):
    questions = {"0.1": {}, "0.2": {"method": "plan"}, "0.3": {"method": "plan"}}
    (tmp_path / "key.json").write_text(
        json.dumps({"0": {"set": "stories", "asked": 4, "questions": questions}})
    )
    (tmp_path / "a.grades").write_text("0.1 ok\n0.2 7:0.1\n0.3 3 # wrong person\n")
    figures = json.loads(quizgen("benchmark", "usable", "--data", ".")[1].splitlines()[-1])
    assert figures["stories"] == {
        "questions": 2,
        "usable": 0.5,
        "delivered": 0.5,
        "failures_by_line": {"3": 1},
    }


@pytest.mark.parametrize("name", ["x" * 5000, "a\0b"], ids=["long", "null"])
def test_an_impossible_file_name_fails_only_its_own_request(quizgen, tmp_path, monkeypatch, name):
    monkeypatch.setattr("worker.actions.answers", lambda *_: [Answer("Osmosis", 0, 7, 0.5)])
    lines = [json.dumps({"file": file}) for file in (name, "cells.txt")]
    (tmp_path / "batch.jsonl").write_text("\n".join(lines))
    code, out, err = quizgen("answers", "--requests", "batch.jsonl")
    assert (code, out) == (1, "0.50  Osmosis\n") and err.startswith("request 1")
