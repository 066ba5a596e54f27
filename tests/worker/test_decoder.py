"""The 4-bit graph and its decoding loop, against transformers on a tiny model of the same build."""

import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from peft import get_peft_model_state_dict

from worker.models import graph
from worker.models.decoder import CHUNK, Decoder
from worker.training import large_writer

PREFIX = [3, 1, 4, 1, 5]
ROWS = [[9, 2, 6, 5, 3], [5, 8, 9], [7, 9, 3, 2]]


@pytest.fixture
def decoder(granite, request, tmp_path):
    granite.save_pretrained(tmp_path / "source")
    granite.config.save_pretrained(tmp_path)
    adapter = get_peft_model_state_dict(request.getfixturevalue("adapted"))
    weights = {name: weight.numpy() for name, weight in adapter.items()}
    graph.Graph(tmp_path / "source", tmp_path, weights).save()
    return Decoder(tmp_path)


def replies(decoder, rows, **options):
    found = decoder.decode(decoder.read(PREFIX)[1], rows, **{"end": -1, "most": 6, **options})
    return [own for own, _ in found]


@torch.no_grad()
def test_the_adapter_acts_only_on_the_last_tokens(decoder, adapted):
    ask = [n % 199 for n in range(CHUNK + 20)]
    with adapted.disable_adapter():
        plain = adapted(torch.tensor([PREFIX + ask])).logits[0, -1]
        past = large_writer._read(adapted, PREFIX + ask[:-2])
    exact = adapted(torch.tensor([ask[-2:]]), cache=past).logits[0, -1]
    _, shared = decoder.read(PREFIX)
    without, with_it = (decoder.read(ask, shared, count)[0][1] for count in (0, 2))
    assert np.corrcoef(without, plain)[0, 1] > 0.95 > np.corrcoef(without, exact)[0, 1]
    assert np.corrcoef(with_it, exact)[0, 1] > 0.95


def test_a_reply_is_the_same_alone_and_in_a_batch(decoder):
    together = [reply.tokens for (reply,) in replies(decoder, ROWS, adapted=1)]
    assert together == [replies(decoder, [row], adapted=1)[0][0].tokens for row in ROWS]
    assert len(set(together)) == len(ROWS)


def test_each_beam_is_scored_as_if_it_were_read_alone(decoder):
    beams = replies(decoder, ROWS, beams=3)[1]
    assert len({beam.tokens for beam in beams}) == 3
    for beam in beams:
        steps = (decoder.read([*PREFIX, *ROWS[1], *beam.tokens[:n]])[0][1] for n in range(6))
        chances = torch.tensor(np.array(list(steps))).log_softmax(-1)
        assert beam.score == pytest.approx(chances[range(6), beam.tokens].sum().item(), abs=0.1)


def test_a_reply_stops_at_the_end_token(decoder):
    ((whole,),) = replies(decoder, ROWS[:1])
    ((short,),) = replies(decoder, ROWS[:1], end=whole.tokens[2])
    assert short.tokens == whole.tokens[: whole.tokens.index(whole.tokens[2]) + 1]


def test_the_runtime_keeps_no_identifier_for_telemetry(decoder, tmp_path):
    (home := tmp_path / "home").mkdir()
    load = "import sys, pathlib, worker.models.decoder as d; d.Decoder(pathlib.Path(sys.argv[1]))"
    env = {"HOME": str(home), "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", load, tmp_path], env=env, check=True)
    assert not [path for path in home.rglob("*") if path.is_file()]
