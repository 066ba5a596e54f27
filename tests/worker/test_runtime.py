import ctranslate2
import numpy as np
import pytest

from quizgen.types import UserError
from worker import models
from worker.models import runtime, store


def test_the_batch_halves_when_memory_runs_out():
    sizes = []

    def run(batch):
        sizes.append(len(batch))
        if len(batch) > 2:
            raise RuntimeError("CUDA failed with error out of memory")
        return [word.upper() for word in batch]

    words = ["ccc", "a", "bb", "dddd", "e", "ff", "g", "h"]
    assert runtime.Batcher(8).map(run, words, len) == [word.upper() for word in words]
    assert sizes == [8, 4, 2, 2, 2, 2]


def test_another_error_is_not_taken_for_lack_of_memory():
    def run(batch):
        raise RuntimeError("bad shape")

    with pytest.raises(RuntimeError, match="bad shape"):
        runtime.Batcher(8).map(run, ["a", "b"], len)


def test_a_failed_download_gives_a_plain_message_and_leaves_nothing(monkeypatch, tmp_path):
    def offline(*args, **kwargs):
        raise OSError("no route")

    monkeypatch.setenv("QUIZGEN_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(UserError, match="connect to the internet once"):
        store.converted(store.READER)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


@pytest.mark.models
@pytest.mark.skipif(not ctranslate2.get_cuda_device_count(), reason="There is no CUDA device.")
def test_a_gpu_runs_in_half_precision_and_agrees_with_the_cpu(monkeypatch):
    source = "Ask story: character local explicit Text: ** The fox stole the miller's key. **"
    texts, states = {}, {}
    for device in ("cpu", "cuda"):
        monkeypatch.setenv("QUIZGEN_DEVICE", device)
        writer = runtime.Seq2Seq(store.converted(store.WRITER))
        texts[device] = writer.generate([source], opening=("yes", "no"))[0][0].text
        encoder = runtime.Encoder(store.converted(store.EMBEDDER))
        states[device] = encoder.states([encoder.tokenizer.encode(source)])[0].ravel()
    assert "int8" not in runtime.options()["compute_type"]
    assert "fox" in texts["cuda"]
    assert np.corrcoef(states["cpu"], states["cuda"])[0, 1] > 0.98


@pytest.mark.models
def test_like_sentences_have_like_vectors():
    cat, kitten, tax = models.embed(["A cat sleeps.", "A kitten is asleep.", "Taxes rose in May."])
    assert cat @ kitten > 0.6 > 0.3 > cat @ tax
