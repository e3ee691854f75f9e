"""Trains the comparer on the pairs of statements that the corpus has, or that follow from it."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn
from torch.nn import functional

from memory.reading.compare.features import ParsedStatement, StatementPair, TaggerHints
from memory.reading.compare.network import LAYERS, MEMBERS, RELATIONS, PairBatch, scores
from memory.reading.extract.values.choosing_the_date import dates_in
from memory.reading.extract.values.superseded import RatedText
from memory.reading.networks.download import COMPARER
from memory.reading.networks.encoder import Encoder
from memory.reading.networks.tagger import Tagger
from memory.reading.networks.tokens import lines_of
from memory.reading.training.pairs import SAID_ON, CorpusStatement, PairMaker

EPOCHS = 3
BATCH = 48  # pairs
Labelled = tuple[StatementPair, str]


def train_comparer(material: PairMaker, tagger: Tagger, encoder: Encoder, report: Callable[[str], None]) -> None:
    """Train the comparer's members, each from another start, and save them."""
    statements = material.statements()
    encoded = encoder.encode(
        {statement.text for statement in statements}, lambda done: report(f"Encoding statement {done}")
    )
    centre = np.mean([passage.mean for passage in encoded.values()], axis=0)
    parsed: dict[CorpusStatement, ParsedStatement] = {}
    for statement in statements:
        due, _ = dates_in([RatedText(statement.text)], SAID_ON)
        parsed[statement] = ParsedStatement.of(encoded[statement.text], centre, statement.amount, due, SAID_ON)
    pairs = material.labelled_pairs(parsed)
    report("Tagging the later statements")
    tagged = tagger.encode({lines_of(later.text) for _, later, _ in pairs})
    labelled = []
    for stored, later, relation in pairs:
        hints = TaggerHints.of(tagged[lines_of(later.text)]).hints_for(stored.field)
        labelled.append((StatementPair(parsed[stored], parsed[later], hints), relation))

    members = [_train(labelled, seed, report) for seed in range(MEMBERS)]
    arrays = {name: np.stack([member[name].detach().numpy() for member in members]) for name in members[0]}
    save_file({name: array.astype(np.float16) for name, array in (arrays | {"centre": centre}).items()}, COMPARER)


def _train(labelled: list[Labelled], seed: int, report: Callable[[str], None]) -> dict[str, Any]:
    """Train one member from a random start, and return its weights."""
    torch.manual_seed(seed)
    chance = random.Random(seed)
    weights = {}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = nn.Parameter((2 * torch.rand(inputs, outputs) - 1) / inputs**0.5)
        weights[f"{name}.bias"] = nn.Parameter(torch.zeros(outputs))

    def epoch() -> list[list[Labelled]]:
        # Pairs of like length share a batch, so that little is padded.
        rows = sorted(labelled, key=lambda row: max(len(side.words) for side in row[0][:2]) * chance.uniform(1, 1.4))
        batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
        return chance.sample(batches, len(batches))

    steps = []
    for _ in range(EPOCHS):
        steps += epoch()
    optimiser = torch.optim.AdamW(weights.values(), lr=2e-3, weight_decay=0.05)
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / 60, 1 - n / len(steps)))
    for step, rows in enumerate(steps, 1):
        report(f"Comparer {seed + 1} of {MEMBERS}, step {step} of {len(steps)}")
        batch = PairBatch.of([pair for pair, _ in rows], torch.from_numpy)
        wanted = torch.tensor([RELATIONS.index(relation) for _, relation in rows])
        optimiser.zero_grad()
        rated = scores(weights, batch, torch, partial(functional.dropout, p=0.2))
        loss: Any = functional.cross_entropy(rated, wanted, label_smoothing=0.03)
        loss.backward()
        nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        pace.step()
    return weights
