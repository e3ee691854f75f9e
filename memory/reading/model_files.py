"""Fetches the sentence encoder once, and converts it to 8-bit weights, with Remy's adapter and without."""

import hashlib
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
CONFIG_FILE, VOCABULARY, WEIGHTS_FILE = "config.json", "sentencepiece.bpe.model", "model.safetensors"
WEIGHTS = Path(__file__).parent / "weights"
ADAPTER, COMPARER = WEIGHTS / "adapter.safetensors", WEIGHTS / "comparer.safetensors"


@dataclass(frozen=True)
class Variant:
    layers: int
    adapter: Path | None = None

    @cached_property
    def version(self) -> str:
        changes = self.adapter.read_bytes() if self.adapter else b""
        return hashlib.sha256(f"{REVISION} {self.layers}".encode() + changes).hexdigest()[:12]


# The model's last four layers serve paraphrase: they classify worse than the eighth, and compare better.
TUNED, PLAIN = Variant(8, ADAPTER), Variant(12)


def prepared_folder(variant: Variant, report: Callable[[str], None]) -> Path:
    folder = Path(settings.REMY_CACHE, f"encoder-{variant.version}")
    if not folder.is_dir():
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                config, vocabulary, weights = (fetch(name, report) for name in (CONFIG_FILE, VOCABULARY, WEIGHTS_FILE))
                report("Preparing the language model")
                draft = folder.with_suffix(".new")
                draft.mkdir(exist_ok=True)
                _convert(variant, json.loads(config.read_text()), weights, draft)
                shutil.copyfile(vocabulary, draft / VOCABULARY)
                draft.rename(folder)
    return folder


def fetch(name: str, report: Callable[[str], None]) -> Path:
    if settings.REMY_MODEL_DIR:
        return Path(settings.REMY_MODEL_DIR, name)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(MODEL, name, revision=REVISION), str):
        return Path(cached)
    report("Downloading the language model, once (470 MB)")
    return Path(hf_hub_download(MODEL, name, revision=REVISION))


def _convert(variant: Variant, config: dict[str, Any], weights: Path, folder: Path) -> None:
    from ctranslate2.specs import common_spec, transformer_spec
    from safetensors import safe_open

    spec = transformer_spec.TransformerEncoderSpec(
        num_layers=variant.layers,
        num_heads=config["num_attention_heads"],
        activation=common_spec.Activation.GELU,
        pre_norm=False,
        layernorm_embedding=True,
    )
    spec.scale_embeddings = False
    with safe_open(weights, framework="numpy") as tensors:
        _fill(spec, tensors, variant)
    model = transformer_spec.TransformerEncoderModelSpec(spec)
    model.register_vocabulary([f"<{n}>" for n in range(config["vocab_size"])])  # Remy passes ids, never these names
    model.config.unk_token, model.config.layer_norm_epsilon = "<3>", config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(folder))


def _fill(spec: Any, tensors: Any, variant: Variant) -> None:
    import numpy as np
    from safetensors.numpy import load_file

    changes = load_file(variant.adapter) if variant.adapter else {}
    adapter = {name: weights.astype(np.float32) for name, weights in changes.items()}

    def adapted(name: str, part: str) -> Any:
        change = adapter[f"{name}.up"] @ adapter[f"{name}.down"] if part == "weight" and f"{name}.up" in adapter else 0
        return tensors.get_tensor(f"{name}.{part}") + change

    def stacked(names: list[str], part: str) -> Any:
        return np.concatenate([adapted(name, part) for name in names])

    spec.embeddings[0].weight = tensors.get_tensor("embeddings.word_embeddings.weight")
    # Every token is of the first type, so that vector can be added to the positions once and for all.
    first_type = tensors.get_tensor("embeddings.token_type_embeddings.weight")[0]
    spec.position_encodings.encodings = tensors.get_tensor("embeddings.position_embeddings.weight") + first_type

    parts = [(spec.layernorm_embedding, ["embeddings.LayerNorm"])]
    for n, layer in enumerate(spec.layer):
        names = {
            "attention.self.query attention.self.key attention.self.value": layer.self_attention.linear[0],
            "attention.output.dense": layer.self_attention.linear[1],
            "attention.output.LayerNorm": layer.self_attention.layer_norm,
            "intermediate.dense": layer.ffn.linear_0,
            "output.dense": layer.ffn.linear_1,
            "output.LayerNorm": layer.ffn.layer_norm,
        }
        parts += [(part, [f"encoder.layer.{n}.{name}" for name in key.split()]) for key, part in names.items()]
    for part, sources in parts:
        scale, shift = ("gamma", "beta") if sources[0].endswith("LayerNorm") else ("weight", "bias")
        setattr(part, scale, stacked(sources, "weight"))
        setattr(part, shift, stacked(sources, "bias"))
