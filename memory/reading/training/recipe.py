"""Trains the tagger's adapter: first on the example sentences, then on whole items with some sentences among them."""

import random
from collections import defaultdict
from collections.abc import Callable
from itertools import chain

import torch
from safetensors.torch import load_file, save_file
from sentencepiece import SentencePieceProcessor

from memory.reading.networks.download import ADAPTER, TAGGER, VOCABULARY, WEIGHTS_FILE, fetch
from memory.reading.training.examples import Examples
from memory.reading.training.items import LabelledItem, items_from_sentences, run_together, standing_alone
from memory.reading.training.network import Network
from memory.reading.training.tagger import train
from memory.reading.training.targets import Sample, samples_of
from memory.text.grammar import language_of

# The learning rates of the two stages.
SENTENCE_RATE = 1e-3
ITEM_RATE = 1e-3
ITEM_ROUNDS = 8
# Each round of whole items also has some of the example sentences, so that tidy prose is not unlearned,
# and some of the facts without their context.
SENTENCE_SHARE = 0.08
ALONE_SHARE = 0.15
# The characters from which an item is long, and below which it is short.
LONG = 700
SHORT = 400
SHARE_BELOW_LONG = 0.5  # long items are fewer and harder, so each round has all of them and only some of the others
JOINED_SHARE = 0.6  # of the short items, which are run together with others
MOST_JOINED = 6


def train_adapter(examples: Examples, clients: list[list[LabelledItem]], report: Callable[[str], None]) -> None:
    """Train the adapter and the output layers from the published weights, and save them."""
    torch.manual_seed(0)
    chance = random.Random(0)
    vocabulary = SentencePieceProcessor(model_file=str(fetch(TAGGER, VOCABULARY, report)))
    network = Network(load_file(fetch(TAGGER, WEIGHTS_FILE, report)), TAGGER.layers, TAGGER.first_position)

    def samples(items: list[LabelledItem]) -> list[Sample]:
        found = []
        for item in items:
            found += samples_of(item, vocabulary)
        return found

    train(network, [samples(items_from_sentences(examples, chance))], SENTENCE_RATE, report)
    whole = list(chain.from_iterable(clients))
    train(network, [samples(round_of(whole, examples, chance)) for _ in range(ITEM_ROUNDS)], ITEM_RATE, report)
    weights = network.adapter | network.outputs
    save_file({name: array.detach().half() for name, array in weights.items()}, ADAPTER)


def round_of(whole: list[LabelledItem], examples: Examples, chance: random.Random) -> list[LabelledItem]:
    """Return the items of one round. Some short ones are run together with others of their language and speakers."""
    by_kind: dict[tuple[str, frozenset[str]], list[LabelledItem]] = defaultdict(list)
    items = []
    for item in chance.sample(whole, len(whole)):
        text = " ".join(line.text for line in item.lines)
        if len(text) < LONG and chance.random() > SHARE_BELOW_LONG:
            continue
        if len(text) < SHORT and chance.random() < JOINED_SHARE:
            by_kind[language_of(text), frozenset(line.role for line in item.lines) - {"subject"}].append(item)
        else:
            items.append(item)
    for joinable in by_kind.values():
        while joinable:
            count = chance.randint(2, MOST_JOINED)
            items.append(run_together(joinable[-count:]))
            del joinable[-count:]
    for item in whole:
        items += [standing_alone(fact, item) for fact in item.facts if chance.random() < ALONE_SHARE]
    sentences = items_from_sentences(examples, chance)
    return items + chance.sample(sentences, int(SENTENCE_SHARE * len(sentences)))
