"""Fetches the two published encoders once, and converts them to 8-bit weights. Remy's adapter makes one the tagger."""

import hashlib
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock

# The files of a published model.
CONFIG_FILE = "config.json"
VOCABULARY = "sentencepiece.bpe.model"
WEIGHTS_FILE = "model.safetensors"
# Remy's own weights.
WEIGHTS = Path(__file__).parent.parent / "weights"
ADAPTER = WEIGHTS / "adapter.safetensors"
TOPICS = WEIGHTS / "topics.npz"
COMPARER = WEIGHTS / "comparer.safetensors"
# The published matrices behind each projection of a layer.
PROJECTIONS = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "merge": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
WORDS_AT_ONCE = 10_000  # the vocabulary's vectors are most of a model, so they are converted in parts


@dataclass(frozen=True)
class Published:
    """A model on the hub, and how Remy uses it."""

    name: str
    revision: str
    size: str
    subfolder: str  # of REMY_MODEL_DIR
    layers: int
    first_position: int
    adapter: Path | None = None

    @cached_property
    def version(self) -> str:
        """Return a digest of all that goes into the converted model, which names its folder."""
        changes = self.adapter.read_bytes() if self.adapter else b""
        return hashlib.sha256(f"{self.revision} {self.layers}".encode() + changes).hexdigest()[:12]


# The last four layers of both models serve paraphrase: they classify worse than the eighth, and compare better.
TAGGER = Published(
    name="sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    revision="4328cf26390c98c5e3c738b4460a05b95f4911f5",
    size="1.1 GB",
    subfolder="tagger",
    layers=8,
    first_position=2,
    adapter=ADAPTER,
)
TOPIC_ENCODER = replace(TAGGER, layers=12, adapter=None)  # the same download, whole and as it was published
ENCODER = Published(
    name="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    size="470 MB",
    subfolder="",
    layers=12,
    first_position=0,
)


def folder_of(model: Published) -> Path:
    """Return where the converted model is kept. The folder exists once the model is ready."""
    return Path(settings.REMY_CACHE, f"encoder-{model.version}")


def prepared_folder(model: Published, report: Callable[[str], None]) -> Path:
    """Return the folder of the converted model, and make it if this is the first time."""
    folder = folder_of(model)
    if folder.is_dir():
        return folder
    with FileLock(folder.with_suffix(".lock")):
        if folder.is_dir():  # another process has made it meanwhile
            return folder
        config = fetch(model, CONFIG_FILE, report)
        vocabulary = fetch(model, VOCABULARY, report)
        weights = fetch(model, WEIGHTS_FILE, report)
        report("Preparing the language model")
        draft = folder.with_suffix(".new")
        draft.mkdir(exist_ok=True)
        _convert(model, json.loads(config.read_text()), weights, draft)
        shutil.copyfile(vocabulary, draft / VOCABULARY)
        draft.rename(folder)
    return folder


def fetch(model: Published, name: str, report: Callable[[str], None]) -> Path:
    """Return the path of one published file: in REMY_MODEL_DIR, in the hub's cache, or newly downloaded."""
    if settings.REMY_MODEL_DIR:
        return Path(settings.REMY_MODEL_DIR, model.subfolder, name)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(model.name, name, revision=model.revision)
    if isinstance(cached, str):
        return Path(cached)
    report(f"Downloading a language model, once ({model.size})")
    return Path(hf_hub_download(model.name, name, revision=model.revision))


def load_weights(path: Path) -> dict[str, Any]:
    """Return Remy's own weights, which are shipped at half precision, at full precision."""
    from safetensors.numpy import load_file

    return {name: array.astype("float32") for name, array in load_file(path).items()}


def _convert(model: Published, config: dict[str, Any], weights: Path, folder: Path) -> None:
    """Write the published weights, with any adapter added in, to the folder as an 8-bit CTranslate2 model."""
    from ctranslate2.specs import common_spec, transformer_spec

    spec = transformer_spec.TransformerEncoderSpec(
        num_layers=model.layers,
        num_heads=config["num_attention_heads"],
        activation=common_spec.Activation.GELU,
        pre_norm=False,
        layernorm_embedding=True,
        num_source_embeddings=2 if model.adapter else 1,  # the tagger also has a vector for each role
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    spec.scale_embeddings = False
    adapter = load_weights(model.adapter) if model.adapter else {}
    _fill_embeddings(spec, weights, config["vocab_size"], model.first_position)
    if adapter:
        spec.embeddings[1].weight = adapter["roles"]
    for number, layer in enumerate(spec.layer):
        _fill_layer(layer, number, weights, adapter)
    whole = transformer_spec.TransformerEncoderModelSpec(spec)
    whole.register_vocabulary([f"<{n}>" for n in range(config["vocab_size"])])  # Remy passes ids, never these names
    whole.config.unk_token = "<3>"
    whole.config.layer_norm_epsilon = config["layer_norm_eps"]
    whole.validate()
    for part in (*spec.layer, *spec.embeddings[1:]):
        part.optimize(quantization="int8")
    whole.save(str(folder))


def _read(weights: Path, name: str, rows: slice = slice(None)) -> Any:
    """Return rows of one published array. The file is opened anew each time, so that nothing stays in memory."""
    from safetensors import safe_open

    with safe_open(weights, framework="numpy") as tensors:
        return tensors.get_slice(name)[rows]


def _fill_embeddings(spec: Any, weights: Path, words: int, first_position: int) -> None:
    """Fill in the vectors of the words, each scaled to 8 bits by its largest value, and those of the positions."""
    import numpy as np

    parts = []
    scales = []
    for start in range(0, words, WORDS_AT_ONCE):
        vectors = _read(weights, "embeddings.word_embeddings.weight", slice(start, min(start + WORDS_AT_ONCE, words)))
        largest = abs(vectors).max(axis=1)
        scales.append(127 / np.where(largest == 0, 127, largest))
        parts.append(np.rint(vectors * scales[-1][:, None]).astype(np.int8))
    spec.embeddings[0].weight = np.concatenate(parts)
    spec.embeddings[0].weight_scale = np.concatenate(scales)
    # Every token is of the first type, so that vector can be added to the positions once and for all.
    first_type = _read(weights, "embeddings.token_type_embeddings.weight")[0]
    spec.position_encodings.encodings = (
        _read(weights, "embeddings.position_embeddings.weight")[first_position:] + first_type
    )
    _fill_norm(spec.layernorm_embedding, weights, "embeddings")


def _fill_layer(layer: Any, number: int, weights: Path, adapter: dict[str, Any]) -> None:
    """Fill in one layer. An adapter changes each projection by the product of two narrow matrices."""
    import numpy as np

    at = f"encoder.layer.{number}"
    projections = (*layer.self_attention.linear, layer.ffn.linear_0, layer.ffn.linear_1)
    for projection, (name, parts) in zip(projections, PROJECTIONS.items(), strict=True):
        projection.weight = np.concatenate([_read(weights, f"{at}.{part}.weight") for part in parts])
        projection.bias = np.concatenate([_read(weights, f"{at}.{part}.bias") for part in parts])
        if adapter:
            projection.weight += adapter[f"{number}.{name}.up"] @ adapter[f"{number}.{name}.down"]
    _fill_norm(layer.self_attention.layer_norm, weights, f"{at}.attention.output")
    _fill_norm(layer.ffn.layer_norm, weights, f"{at}.output")


def _fill_norm(norm: Any, weights: Path, name: str) -> None:
    norm.gamma = _read(weights, f"{name}.LayerNorm.weight")
    norm.beta = _read(weights, f"{name}.LayerNorm.bias")
