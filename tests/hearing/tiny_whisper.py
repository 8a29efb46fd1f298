import json

import numpy as np
from safetensors.numpy import save


def tiny_whisper(width=16):
    """The files of a Whisper with one layer a side, whose random weights make "b" the likeliest token."""
    special = ["endoftext", "startoftranscript", "transcribe", "startofprev", "nospeech", "notimestamps"]
    tokens = ["a", "b", *(f"<|{name}|>" for name in special)]
    matrices = {"encoder.conv1": (width, 80, 3), "encoder.conv2": (width, width, 3)}
    norms = []
    for half, attentions in {"encoder": ["self_attn"], "decoder": ["self_attn", "encoder_attn"]}.items():
        layer = f"{half}.layers.0"
        parts = ["fc1", "fc2", *(f"{name}.{part}_proj" for name in attentions for part in ("q", "k", "v", "out"))]
        matrices |= {f"{layer}.{part}": (width, width) for part in parts}
        norms += [f"{half}.layer_norm", *(f"{layer}.{name}_layer_norm" for name in [*attentions, "final"])]
    shapes = {f"{name}.weight": shape for name, shape in matrices.items()}
    shapes |= {f"{name}.bias": (width,) for name in [*matrices, *norms] if not name.endswith("k_proj")}
    shapes |= {f"{name}.weight": (width,) for name in norms}
    shapes |= {f"{half}.embed_positions.weight": (50, width) for half in ("encoder", "decoder")}
    shapes["decoder.embed_tokens.weight"] = (len(tokens) + 2, width)
    rng = np.random.default_rng(0)
    tensors = {f"model.{name}": rng.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    tensors["model.decoder.layer_norm.bias"] = 100 * tensors["model.decoder.embed_tokens.weight"][1]
    sides = {f"{half}_{what}": 1 for half in ("encoder", "decoder") for what in ("layers", "attention_heads")}
    documents = {
        "config.json": sides | {"vocab_size": len(tokens) + 2},
        "generation_config.json": {"suppress_tokens": [], "begin_suppress_tokens": [], "alignment_heads": [[0, 0]]},
        "tokenizer.json": {"model": {"vocab": {token: i for i, token in enumerate(tokens)}}, "added_tokens": []},
    }
    return {name: json.dumps(body).encode() for name, body in documents.items()} | {"model.safetensors": save(tensors)}
