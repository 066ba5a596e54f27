"""The writer's examples, and its training in int8."""

from collections import Counter

import pytest
import torch
from transformers import T5Config, T5ForConditionalGeneration

from worker.models import convert
from worker.training import int8
from worker.training.lessons import Mix, lessons


@pytest.fixture
def model():
    torch.manual_seed(0)
    sizes = {"d_model": 64, "d_ff": 128, "d_kv": 16, "num_heads": 4, "num_layers": 2}
    config = T5Config(vocab_size=200, dropout_rate=0.0, decoder_start_token_id=0, **sizes)
    return T5ForConditionalGeneration(config)


@pytest.mark.skipif("onednn" not in torch.backends.quantized.supported_engines, reason="No oneDNN.")
@pytest.mark.filterwarnings("ignore")
def test_int8_gives_nearly_the_same_gradient(model):
    ids = torch.randint(1, 200, (4, 12))
    for name, weight in model.named_parameters():
        weight.requires_grad = "layer_norm" in name

    def gradient():
        model.zero_grad()
        model(ids, labels=ids).loss.backward()
        return torch.cat([weight.grad for weight in model.parameters() if weight.requires_grad])

    exact = gradient()
    int8.quantize(model, lambda: model(ids, labels=ids).loss)
    rounded = gradient()
    assert not torch.equal(exact, rounded)
    assert torch.cosine_similarity(exact, rounded, 0) > 0.97


def test_an_adapter_for_another_model_is_refused(model):
    layer = "base_model.model.decoder.block.0.layer.0.SelfAttention.q"
    adapter = {
        f"{layer}.lora_A.weight": torch.ones(4, 48),
        f"{layer}.lora_B.weight": torch.ones(48, 4),
    }
    with pytest.raises(SystemExit, match="trained for another model"):
        convert._merge(model, adapter)


@pytest.mark.models
def test_every_spot_finds_its_text_and_teaches_a_verdict(shared, caplog):
    found = lessons(Mix(slice(0, 0), slice(0, 0), spots=True), shared / "data")
    verdicts = Counter(lesson.verdict for lesson in found)
    assert not caplog.records
    assert min(verdicts["yes"], verdicts["no"]) > 1000
    assert all(lesson.verdict == "no" for lesson in found if lesson.target == "no")
    assert all(lesson.source.count("**") == 2 for lesson in found if lesson.verdict)
