"""`quizgen train`, with a stand-in for the trainers."""

from types import SimpleNamespace

import pytest
from django.core.management import call_command

from quizgen import question_templates
from quizgen.readers.speech import tagger
from quizgen.types import UserError
from worker.management.commands import train
from worker.models.store import WEIGHTS


@pytest.fixture
def target(monkeypatch, tmp_path):
    """Runs the command, and gives the file that its trainer was told to write."""
    told = []
    trainer = SimpleNamespace(train=lambda data, checkpoints, out: told.append(out))
    monkeypatch.setattr(train, "import_module", lambda name: trainer)

    def call(*arguments):
        call_command(train.Command(), *arguments, data=tmp_path, checkpoints=tmp_path)
        return told.pop()

    return call


def test_the_weights_in_use_are_replaced_unless_a_file_is_named(target, tmp_path):
    assert target("breaks") == tagger.WEIGHTS
    assert target("templates") == question_templates.PATH
    assert target("roles") == WEIGHTS / "roles.safetensors"
    assert target("breaks", "-o", tmp_path / "new") == tmp_path / "new"


def test_a_file_that_cannot_be_written_is_refused_before_training(target, tmp_path):
    with pytest.raises(UserError, match="cannot be written"):
        target("spans", "-o", tmp_path / "nowhere" / "new")
