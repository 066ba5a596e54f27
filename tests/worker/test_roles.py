import numpy as np
import pytest

from quizgen.types import Document, UserError
from worker import models, roles
from worker.analysis import Analysis
from worker.benchmarks import srl
from worker.roles import propbank
from worker.roles.tagger import ROLES, Argument, Frame, decode, tag


def chances(*tags):
    """One word for each (tag, probability), with the rest of its probability on "outside"."""
    rows = np.zeros((len(tags), 2 * len(ROLES) + 1), np.float32)
    for row, (name, chance) in zip(rows, tags, strict=True):
        row[2 * ROLES.index(name[2:]) + 1 + name.startswith("I")] = chance
        row[0] = 1 - chance
    return rows


def spans(frame):
    return [(one.role, one.start, one.end) for one in frame.arguments]


def test_an_argument_never_takes_in_its_predicate():
    tags = chances(("B-ARG0", 0.9), ("I-ARG0", 0.9), ("I-ARG0", 0.9), ("I-ARG0", 0.9))
    assert spans(decode(2, tags)) == [("ARG0", 0, 2)]


def test_a_numbered_role_is_given_once_and_a_modifier_may_repeat():
    tags = chances(
        ("B-ARG1", 0.6), ("B-ARG1", 0), ("B-ARG1", 0.9), ("B-ARGM-TMP", 0.8), ("B-ARGM-TMP", 0.7)
    )
    assert spans(decode(1, tags)) == [("ARG1", 2, 3), ("ARGM-TMP", 3, 4), ("ARGM-TMP", 4, 5)]


def test_an_argument_counts_only_with_the_right_role_and_both_ends():
    gold = Frame(1, (Argument("ARG0", 0, 1), Argument("ARG1", 2, 4), Argument("ARGM-TMP", 4, 5)))
    found = Frame(1, (Argument("ARG0", 0, 1), Argument("ARG1", 2, 5)))
    assert propbank.score([[found]], [[gold]]) == {"f1": 0.4, "precision": 0.5, "recall": 0.3333}


@pytest.mark.parametrize("content", [b"", b"not json", b'{"tokens": ["Hi"]}', b"\xff\xfe"])
def test_the_benchmark_refuses_a_file_of_another_kind(tmp_path, content):
    (tmp_path / "other.jsonl").write_bytes(content)
    with pytest.raises(UserError, match=r"other\.jsonl"):
        srl.run(tmp_path / "other.jsonl", None)


@pytest.mark.models
def test_roles_follow_meaning_and_not_word_order():
    parse = models.parser()("The bridge was destroyed by a flood in 1927.")
    [[frame]] = tag([parse])
    assert {one.role: parse[one.start : one.end].text for one in frame.arguments} == {
        "ARG1": "The bridge",
        "ARG0": "by a flood",
        "ARGM-TMP": "in 1927",
    }


@pytest.mark.models
def test_a_sentence_is_tagged_once_and_one_without_a_verb_has_no_frames():
    analysis = Analysis(Document("Bees make honey. Chapter two. Cows eat grass."), "courseware")
    first, second = roles.frames(analysis, [0, 1])
    assert (len(first), second) == (1, [])
    assert roles.frames(analysis, [2, 0])[1] is first


@pytest.mark.models
def test_a_sentence_longer_than_the_encoder_reads_is_still_tagged():
    parse = models.parser()("Bees make honey and " + "x7q9z " * 150)
    assert ("ARG0", 0, 1) in spans(tag([parse], [[1]])[0][0])


@pytest.mark.models
def test_the_shipped_weights_label_propbank(shared):
    path = shared / "data" / "srl" / "dev.jsonl"
    figures = srl.run(path, 60)
    assert figures["f1"] > 0.72
    assert 0.5 < figures["end_to_end"]["f1"] < figures["f1"]
