"""Makes the files in `memory/reading/weights/` from the corpus, in the order in which they depend on each other."""

from collections.abc import Callable
from itertools import chain

from memory.reading.networks.heads import SHIPPED
from memory.reading.networks.loading import encoders, topic_encoder
from memory.reading.training.examples import examples
from memory.reading.training.fitting import fit_heads, fit_views
from memory.reading.training.items import labelled_clients
from memory.reading.training.pairs import PairMaker
from memory.reading.training.topic_space import fit_topic_space


def make_weights(report: Callable[[str], None], *, with_adapter: bool, with_comparer: bool) -> None:
    """Fit the linear heads and the views. The adapter and the comparer need PyTorch, so they are optional."""
    sentences = examples()
    clients = labelled_clients()
    if with_adapter:
        from memory.reading.training.recipe import train_adapter

        train_adapter(sentences, clients, report)
    tagger, encoder = encoders(report)
    items = list(chain.from_iterable(clients))
    fit_heads(sentences, items, encoder, report).save(SHIPPED)
    fit_views(sentences, tagger, encoder)
    fit_topic_space(sentences, items, topic_encoder(report), report)
    if with_comparer:
        from memory.reading.training.comparer import train_comparer

        train_comparer(PairMaker(sentences, clients), tagger, encoder, report)
