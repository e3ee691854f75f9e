"""Runs the tagger's output layers, on NumPy's arrays and in training on PyTorch's."""

from collections.abc import Mapping
from typing import Any

from memory.reading.networks.labels import FARTHEST_LINK


def scores(weights: Mapping[str, Any], name: str, vectors: Any) -> Any:
    """Return the log odds of each of the layer's labels, for each vector."""
    return vectors @ weights[name] + weights[f"{name}.bias"]


def link_scores(weights: Mapping[str, Any], vectors: Any, lines: Any, earlier: Any, later: Any) -> Any:
    """Return, for each pair of phrases, the log odds that they state two facts and that they state one.

    `earlier` and `later` hold the numbers of the phrases, and `lines` the line of every phrase. Each distance has one
    learned vector for phrases on two lines, and another for phrases on the same line.
    """
    both = scores(weights, "link.both", vectors)
    distance = (later - earlier).clip(max=FARTHEST_LINK) + (FARTHEST_LINK + 1) * (lines[earlier] == lines[later])
    hidden = scores(weights, "link.earlier", vectors)[earlier] + scores(weights, "link.later", vectors)[later]
    hidden = hidden + abs(both[earlier] - both[later]) + weights["link.distance"][distance]
    return scores(weights, "link.rate", hidden.clip(min=0))
