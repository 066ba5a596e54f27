"""A tiny random model of the large writer's build."""

import pytest


@pytest.fixture
def granite():
    import torch
    from transformers import GraniteConfig, GraniteForCausalLM

    torch.manual_seed(0)
    config = GraniteConfig(
        vocab_size=200,
        hidden_size=128,
        intermediate_size=256,
        num_hidden_layers=2,
        num_attention_heads=8,
        num_key_value_heads=2,
        initializer_range=0.1,
        tie_word_embeddings=True,
        attention_multiplier=0.2,
        embedding_multiplier=2.0,
        residual_multiplier=0.5,
        logits_scaling=2.0,
    )
    return GraniteForCausalLM(config).eval()


@pytest.fixture
def adapted(granite):
    """The same model with a random adapter."""
    from peft import LoraConfig, get_peft_model

    from worker.training.large_writer import ADAPTED

    config = LoraConfig(r=4, lora_alpha=4, target_modules=ADAPTED, init_lora_weights=False)
    return get_peft_model(granite, config)
