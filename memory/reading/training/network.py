"""Defines the tagger in PyTorch: a frozen encoder, a low-rank change to each projection, and the output layers."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional

from memory.reading.networks.download import PROJECTIONS
from memory.reading.networks.labels import CATEGORIES, FARTHEST_LINK, FIELDS, TRAITS
from memory.reading.networks.tokens import ROLES

RANK = 32  # of the change to each projection
HEADS = 12  # of attention
LINK_WIDTH = 128  # of the layer that links two phrases
HALF = torch.bfloat16  # several times as fast as full precision, where the processor has it


class Network:
    """The tagger for training. Only `adapter` and `outputs` learn."""

    def __init__(self, frozen: dict[str, Any], layers: int, first_position: int) -> None:
        self._frozen = frozen
        self._layers = layers
        self._first_position = first_position
        self._projections: dict[str, tuple[Any, Any]] = {}
        self.adapter: dict[str, Any] = {}
        for layer in range(layers):
            for name, parts in PROJECTIONS.items():
                self._add_projection(layer, name, parts)
        width = frozen["embeddings.LayerNorm.weight"].shape[0]
        self.outputs: dict[str, Any] = {
            "roles": nn.Parameter(torch.zeros(len(ROLES), width)),
            "link.distance": nn.Parameter(torch.zeros(2 * FARTHEST_LINK + 2, LINK_WIDTH)),
        }
        sizes = {"field": len(FIELDS), "category": len(CATEGORIES), "value": 2, "item": 2}
        sizes |= {trait: len(choices) for trait, choices in TRAITS.items()}
        sizes |= {f"link.{part}": LINK_WIDTH for part in ("earlier", "later", "both")}
        for name, size in sizes.items():
            self._add_output(name, width, size)
        self._add_output("link.rate", LINK_WIDTH, 2)

    def states(self, ids: Any, roles: Any, positions: Any, visible: Any) -> Any:
        """Return the last state of each token. Several windows share a row, and `visible` keeps them apart."""
        word = self._frozen["embeddings.word_embeddings.weight"]
        place = self._frozen["embeddings.position_embeddings.weight"]
        kind = self._frozen["embeddings.token_type_embeddings.weight"]
        x = word[ids] + place[positions + self._first_position] + kind[0] + self.outputs["roles"][roles]
        x = self._norm(x.to(HALF), "embeddings")
        for layer in range(self._layers):
            at = f"encoder.layer.{layer}"
            query, key, value = self._project(x, f"{layer}.attend").unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
            attention = torch.softmax((query * query.shape[-1] ** -0.5) @ key.mT + visible, dim=-1)
            attended = (attention @ value).transpose(1, 2).flatten(2)
            x = self._norm(x + self._project(attended, f"{layer}.merge"), f"{at}.attention.output")
            widened = functional.gelu(self._project(x, f"{layer}.widen"))
            x = self._norm(x + self._project(widened, f"{layer}.narrow"), f"{at}.output")
        return x.float()

    def _add_projection(self, layer: int, name: str, parts: tuple[str, ...]) -> None:
        """Keep a published projection as it is, and add a change to it that starts at zero."""
        weight = torch.cat([self._frozen[f"encoder.layer.{layer}.{part}.weight"] for part in parts])
        bias = torch.cat([self._frozen[f"encoder.layer.{layer}.{part}.bias"] for part in parts])
        self._projections[f"{layer}.{name}"] = weight.to(HALF), bias.to(HALF)
        outputs, inputs = weight.shape
        self.adapter[f"{layer}.{name}.down"] = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.adapter[f"{layer}.{name}.up"] = nn.Parameter(torch.zeros(outputs, RANK))

    def _add_output(self, name: str, inputs: int, outputs: int) -> None:
        self.outputs[name] = nn.Parameter(0.5 * torch.randn(inputs, outputs) / inputs**0.5)
        self.outputs[f"{name}.bias"] = nn.Parameter(torch.zeros(outputs))

    def _project(self, x: Any, name: str) -> Any:
        """Apply a published projection and the adapter's change to it."""
        rows = x.flatten(0, 1)
        down = self.adapter[f"{name}.down"].to(HALF)
        up = self.adapter[f"{name}.up"].to(HALF)
        projected: Any = functional.linear(rows, *self._projections[name]).addmm_(rows @ down.T, up.T)
        return projected.unflatten(0, x.shape[:2])

    def _norm(self, x: Any, name: str) -> Any:
        scale = self._frozen[f"{name}.LayerNorm.weight"].to(HALF)
        shift = self._frozen[f"{name}.LayerNorm.bias"].to(HALF)
        return functional.layer_norm(x, scale.shape, scale, shift, 1e-5)
