"""The steps of training the tagger: packing samples into batches, the loss, and the optimiser."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from memory.reading.models.labels import FARTHEST_LINK, TRAITS
from memory.reading.models.outputs import link_scores, scores
from memory.reading.models.tokens import UNKNOWN, WINDOW
from memory.reading.training.network import HALF, Network
from memory.reading.training.targets import IGNORED, SOME_FIELD, Sample

ROW, ROWS = WINDOW + 1, 2  # a step always has the same shape, which the matrix library is much faster for
PAD, MASK = 1, 250001
MASKED_SHARE, DROPOUT, SMOOTHING = 0.05, 0.1, 0.02
WARM_UP = 40  # steps
Row = list[Sample]


@dataclass
class Batch:
    """The samples of one step, with their phrases, facts and tokens numbered through."""

    ids: list[int] = field(default_factory=list)
    roles: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)  # which sample each token belongs to
    values: list[int] = field(default_factory=list)
    phrases: list[range] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    fields: list[int] = field(default_factory=list)
    categories: list[int] = field(default_factory=list)
    doubtful: list[tuple[int, list[int]]] = field(default_factory=list)
    links: list[tuple[int, int, int]] = field(default_factory=list)
    facts: list[tuple[list[int], dict[str, int]]] = field(default_factory=list)
    items: list[tuple[list[int], int]] = field(default_factory=list)

    def add(self, sample: Sample) -> None:
        token, phrase = len(self.ids), len(self.phrases)
        self._add_tokens(sample.ids, sample.roles, sample.values)
        self.phrases += [range(token + one.start, token + one.stop) for one in sample.phrases]
        self.lines += sample.lines
        self.fields += sample.fields
        self.categories += sample.categories
        self.doubtful += [(category, [phrase + n for n in some]) for category, some in sample.doubtful]
        self.items.append((list(range(phrase, len(self.phrases))), sample.has_facts))
        stating = [n for n, fact in enumerate(sample.facts) if fact != IGNORED]
        for earlier, later in combinations(stating, 2):
            if later - earlier <= FARTHEST_LINK:
                self.links.append((phrase + earlier, phrase + later, sample.facts[earlier] == sample.facts[later]))
        for number, traits in enumerate(sample.traits):
            if own := [phrase + n for n in stating if sample.facts[n] == number]:
                self.facts.append((own, traits))

    def fill_row(self) -> None:
        missing = -len(self.ids) % ROW
        self._add_tokens([PAD] * missing, [0] * missing, [IGNORED] * missing)

    def _add_tokens(self, ids: list[int], roles: list[int], values: list[int]) -> None:
        self.owners += [len(self.ids)] * len(ids)
        self.positions += range(len(ids))
        self.ids += ids
        self.roles += roles
        self.values += values


def train(network: Network, rounds: list[list[Sample]], rate: float, report: Callable[[str], None]) -> None:
    """Go through the rounds of samples, at a learning rate that falls to nothing."""
    chance = random.Random(0)
    steps = [step for samples in rounds for step in steps_of(samples, chance)]
    adapter, outputs = list(network.adapter.values()), list(network.outputs.values())
    groups = [{"params": adapter, "lr": rate}, {"params": outputs, "lr": 1.5 * rate}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, betas=(0.9, 0.98), fused=True)
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / WARM_UP, 1 - n / len(steps)))
    for number, rows in enumerate(steps, 1):
        optimiser.zero_grad()
        loss = _loss(network, batch_of(rows))
        loss.backward()
        nn.utils.clip_grad_norm_([*adapter, *outputs], 1.0)
        optimiser.step()
        pace.step()
        report(f"Tuning step {number} of {len(steps)}, loss {loss.item():.2f}")


def steps_of(samples: list[Sample], chance: random.Random) -> list[list[Row]]:
    """Pack the samples into full rows, in random order, and the rows into steps."""
    rows: list[Row] = []
    with_room: list[list[Row]] = [[] for _ in range(ROW + 1)]  # by the number of free tokens
    for sample in sorted(samples, key=lambda one: -len(one.ids) * chance.uniform(1, 1.5)):
        size = len(sample.ids)
        room = next((free for free in range(size, ROW) if with_room[free]), ROW)
        if room == ROW:
            rows.append([])
            with_room[ROW].append(rows[-1])
        row = with_room[room].pop()
        row.append(sample)
        with_room[room - size].append(row)
    chance.shuffle(rows)
    return [rows[start : start + ROWS] for start in range(0, len(rows) - ROWS + 1, ROWS)]


def batch_of(rows: list[Row]) -> Batch:
    batch = Batch()
    for row in rows:
        for sample in row:
            batch.add(sample)
        batch.fill_row()
    return batch


def token_states(network: Network, batch: Batch, masked_share: float) -> Any:
    ids, roles, positions, owners = (
        torch.tensor(values).view(-1, ROW) for values in (batch.ids, batch.roles, batch.positions, batch.owners)
    )
    ids = torch.where((torch.rand(ids.shape) < masked_share) & (ids > UNKNOWN), MASK, ids)
    visible = torch.where(owners[:, None, :, None] == owners[:, None, None, :], 0.0, -1e4).to(HALF)
    return network.states(ids, roles, positions, visible).flatten(0, 1)


def means(vectors: Any, groups: list[Any]) -> Any:
    """Return the mean of each group of rows."""
    weights = torch.zeros(len(groups), len(vectors))
    for number, group in enumerate(groups):
        weights[number, list(group)] = 1 / len(group)
    return weights @ vectors


def _loss(network: Network, batch: Batch) -> Any:
    weights = network.outputs
    states = token_states(network, batch, MASKED_SHARE)
    phrases = functional.dropout(means(states, batch.phrases), DROPOUT)
    loss = _field_loss(scores(weights, "field", phrases), torch.tensor(batch.fields))
    loss = loss + _category_loss(scores(weights, "category", phrases), batch)
    loss = loss + 0.3 * _mean_loss(scores(weights, "value", states), batch.values)
    items = means(phrases, [own for own, _ in batch.items])
    loss = loss + 0.1 * _mean_loss(scores(weights, "item", items), [wanted for _, wanted in batch.items])
    if batch.links:
        earlier, later, is_one = torch.tensor(batch.links).T
        linked = link_scores(weights, phrases, torch.tensor(batch.lines), earlier, later)
        # Near phrases matter most, and there are many more far ones.
        nearness = (later - earlier) ** -0.5
        loss = (
            loss + 0.7 * (functional.cross_entropy(linked, is_one, reduction="none") * nearness).sum() / nearness.sum()
        )
    if batch.facts:
        facts = means(phrases, [own for own, _ in batch.facts])
        for trait in TRAITS:
            wanted = torch.tensor([traits.get(trait, IGNORED) for _, traits in batch.facts])
            loss = loss + 0.5 * functional.cross_entropy(scores(weights, trait, facts), wanted, reduction="sum") / len(
                facts
            )
    return loss


def _field_loss(rated: Any, wanted: Any) -> Any:
    """Where only the presence of a fact is known, any field will do."""
    known = wanted.masked_fill(wanted == SOME_FIELD, IGNORED)
    loss = functional.cross_entropy(rated, known, reduction="sum", label_smoothing=SMOOTHING)
    some = rated[wanted == SOME_FIELD]
    loss = loss + (some.logsumexp(-1) - some[:, 1:].logsumexp(-1)).sum()
    return loss / (wanted != IGNORED).sum().clamp(min=1)


def _category_loss(rated: Any, batch: Batch) -> Any:
    """Where it is not known which phrase of a sentence is excluded, the likeliest one is taught."""
    loss = functional.cross_entropy(rated, torch.tensor(batch.categories), reduction="sum")
    chances = rated.log_softmax(-1)
    for category, phrases in batch.doubtful:
        loss = loss - chances[phrases, category].max()
    return 2 * loss / len(rated)


def _mean_loss(rated: Any, wanted: list[int]) -> Any:
    targets = torch.tensor(wanted)
    return functional.cross_entropy(rated, targets, reduction="sum") / (targets != IGNORED).sum().clamp(min=1)
