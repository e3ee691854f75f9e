"""Which promise does a deed keep? A wrong "looks done" is worse than a missed one, so it has to be shown."""

from collections.abc import Sequence

from memory.facts.fact import Fact
from memory.reading.heads import unit
from memory.reading.model import Model


def fulfils(deeds: Sequence[str], about: str, items: Sequence[Fact], model: Model) -> dict[str, str]:
    found = {}
    for deed in model.encode_plainly(deeds):
        for item, promise in zip(items, model.encode_plainly(item.text for item in items), strict=True):
            if unit(deed.mean - model.comparer.centre) @ unit(promise.mean - model.comparer.centre) >= 0.6:
                found[item.id] = deed.text
    return found
