import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from quizgen.management.commands.convert import Command


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("q.csv").write_text("type,question,answer\ntrue_false,Ice floats.,TRUE\n")
    return lambda *arguments: call_command(Command(), *arguments)


def test_results_go_to_stdout_and_losses_to_stderr(convert, capsys):
    convert("q.csv", "--format", "blackboard")
    out, err = capsys.readouterr()
    assert out == "TF\tIce floats.\ttrue\n" and "has no points" in err


def test_a_failed_write_leaves_the_old_file(convert, monkeypatch):
    convert("q.csv", "-o", "out.txt")

    def full(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(CommandError, match="no space left"):
        convert("q.csv", "--format", "gift", "-o", "out.txt")
    assert Path("out.txt").read_text() == "1. True or false: Ice floats.\n   Answer: True\n"
    assert sorted(path.name for path in Path().iterdir()) == ["out.txt", "q.csv"]


@pytest.mark.parametrize(
    "arguments,message",
    [
        (["none.csv"], "none.csv: The file cannot be opened"),
        (["q.csv", "-o", "no/out.txt"], "cannot be written"),
        (["q.csv", "-o", "."], "This is a folder"),
        (["q.csv", "--format", "docx"], "Word is not text"),
    ],
)
def test_refusals(convert, monkeypatch, arguments, message):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with pytest.raises(CommandError, match=message):
        convert(*arguments)
