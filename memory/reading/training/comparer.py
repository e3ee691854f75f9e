"""Trains the comparer on the pairs of statements, and on further couples that follow from them."""

import random
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn
from torch.nn import functional

from memory.reading.comparer import LAYERS, MEMBERS, RELATIONS, Batch, scores
from memory.reading.encoder import Encoder
from memory.reading.figures import amount_in, dates_in
from memory.reading.grammar import language_of
from memory.reading.heads import NONE
from memory.reading.likeness import Side, nearness
from memory.reading.model_files import COMPARER
from memory.reading.training.examples import Examples

Couple = tuple[str, str, str]  # stored, later, relation
EPOCHS, BATCH, SAID_ON = 4, 32, date(2026, 1, 1)
STRANGERS = 3000  # sentences of mail, and as many later statements, that are coupled with an unrelated one
WRAPPED = 3000  # pairs in which one statement gets an aside, as in a real quote


def train_comparer(examples: Examples, plain: Encoder, report: Callable[[str], None]) -> None:
    chance = random.Random(0)
    couples: list[Couple] = [(pair.stored, pair.later, pair.relation) for pair in examples.pairs]
    couples += _wrapped(couples, examples, chance) + _implied(couples)
    mail = chance.sample([example for example in examples.facts if example.gist], STRANGERS)
    strangers = [(one.label, one.text) for one in mail] + [
        (p.field, p.later) for p in chance.sample(examples.pairs, STRANGERS)
    ]
    texts = {text for couple in couples for text in couple[:2]} | {example.text for example in mail}
    encoded = plain.encode(texts, lambda done: report(f"Learning from statement {done} of {len(texts)}"))
    centre = np.mean([one.mean for one in encoded.values()], axis=0)
    sides = {
        text: Side.of(one, centre, amount_in(text), dates_in(text, SAID_ON)[0], SAID_ON)
        for text, one in encoded.items()
    }
    # Most of what a new fact is compared with has nothing to do with it. The nearest of a few shows that best.
    for field, later in strangers:
        others = [text for its_field, text in chance.sample(strangers, 25) if its_field != field]
        couples.append((max(others, key=lambda text: nearness(sides[text], sides[later])), later, "new"))

    members = [_train(couples, sides, seed, report) for seed in range(MEMBERS)]
    arrays = {name: np.stack([member[name].detach().numpy() for member in members]) for name in members[0]}
    save_file({name: array.astype(np.float16) for name, array in (arrays | {"centre": centre}).items()}, COMPARER)


def _implied(couples: list[Couple]) -> list[Couple]:
    """What contradicts a statement, or adds to it, does the same to its restatement."""
    restated = {stored: later for stored, later, relation in couples if relation == "same"}
    return [(restated[a], b, relation) for a, b, relation in couples if relation != "same" and a in restated]


def _wrapped(couples: list[Couple], examples: Examples, chance: random.Random) -> list[Couple]:
    asides = defaultdict(list)
    for example in examples.facts:
        if example.label == NONE and len(example.text) < 70 and not any(map(str.isdigit, example.text)):
            asides[language_of(example.text)].append(example.text)

    def wrap(text: str) -> str:
        first, second = chance.sample([text, chance.choice(asides[language_of(text)])], 2)
        return f"{first.rstrip('.')}{chance.choice([', ', '; ', '. '])}{second}"

    return [
        (wrap(stored), later, relation) if n % 2 else (stored, wrap(later), relation)
        for n, (stored, later, relation) in enumerate(chance.sample(couples, WRAPPED))
    ]


def _train(couples: list[Couple], sides: dict[str, Side], seed: int, report: Callable[[str], None]) -> dict[str, Any]:
    torch.manual_seed(seed)
    chance, weights = random.Random(seed), {}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = nn.Parameter((2 * torch.rand(inputs, outputs) - 1) / inputs**0.5)
        weights[f"{name}.bias"] = nn.Parameter(torch.zeros(outputs))

    def epoch() -> list[list[Couple]]:
        # A further fact is one in either order. Couples of like length share a batch, so that little is padded.
        rows = [
            (b, a, "new") if relation == "new" and chance.random() < 0.3 else (a, b, relation)
            for a, b, relation in couples
        ]
        rows.sort(key=lambda row: max(len(row[0]), len(row[1])) * chance.uniform(1, 1.6))
        batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
        return chance.sample(batches, len(batches))

    steps = [rows for _ in range(EPOCHS) for rows in epoch()]
    optimiser = torch.optim.AdamW(weights.values(), lr=2e-3, weight_decay=0.05)
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / 60, 1 - n / len(steps)))
    for n, rows in enumerate(steps, 1):
        report(f"Comparer {seed + 1} of {MEMBERS}, step {n} of {len(steps)}")
        batch = Batch.of([(sides[stored], sides[later]) for stored, later, _ in rows], torch.from_numpy)
        wanted = torch.tensor([RELATIONS.index(relation) for _, _, relation in rows])
        optimiser.zero_grad()
        rated = scores(weights, batch, torch, partial(functional.dropout, p=0.2))
        functional.cross_entropy(rated, wanted, label_smoothing=0.03).backward()
        nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        pace.step()
    return weights
