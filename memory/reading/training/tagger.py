"""Does the steps of training the tagger: packing samples into batches, the loss, and the optimiser."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from memory.reading.networks.labels import FARTHEST_LINK, TRAITS
from memory.reading.networks.outputs import link_scores, scores
from memory.reading.networks.tokens import UNKNOWN, WINDOW
from memory.reading.training.network import HALF, Network
from memory.reading.training.targets import IGNORED, SOME_FIELD, Sample

# A step always has the same shape, which the matrix library is much faster for.
ROW = WINDOW + 1  # tokens
ROWS = 2
# The ids of the model's tokens for padding and for a hidden word.
PAD = 1
MASK = 250001
# Against overfitting: the share of tokens that are hidden, of a phrase's vector that is dropped, and label smoothing.
MASKED_SHARE = 0.05
DROPOUT = 0.1
SMOOTHING = 0.02
WARM_UP = 40  # steps
Row = list[Sample]


@dataclass
class SampleBatch:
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
        """Append a sample, and shift the numbers of its tokens and phrases to where they now stand."""
        first_token = len(self.ids)
        first_phrase = len(self.phrases)
        self._add_tokens(sample.ids, sample.roles, sample.values)
        for tokens in sample.phrases:
            self.phrases.append(range(first_token + tokens.start, first_token + tokens.stop))
        self.lines += sample.lines
        self.fields += sample.fields
        self.categories += sample.categories
        for category, phrases in sample.doubtful:
            self.doubtful.append((category, [first_phrase + phrase for phrase in phrases]))
        self.items.append((list(range(first_phrase, len(self.phrases))), sample.has_facts))
        stating = [phrase for phrase, fact in enumerate(sample.facts) if fact != IGNORED]
        for earlier, later in combinations(stating, 2):
            if later - earlier <= FARTHEST_LINK:
                are_one_fact = sample.facts[earlier] == sample.facts[later]
                self.links.append((first_phrase + earlier, first_phrase + later, are_one_fact))
        for number, traits in enumerate(sample.traits):
            of_fact = [first_phrase + phrase for phrase in stating if sample.facts[phrase] == number]
            if of_fact:
                self.facts.append((of_fact, traits))

    def fill_row(self) -> None:
        """Pad the last row to its full length."""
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
    steps = []
    for samples in rounds:
        steps += steps_of(samples, chance)
    adapter = list(network.adapter.values())
    outputs = list(network.outputs.values())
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
    for sample in sorted(samples, key=lambda sample: -len(sample.ids) * chance.uniform(1, 1.5)):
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


def batch_of(rows: list[Row]) -> SampleBatch:
    batch = SampleBatch()
    for row in rows:
        for sample in row:
            batch.add(sample)
        batch.fill_row()
    return batch


def token_states(network: Network, batch: SampleBatch, masked_share: float) -> Any:
    """Run the network with a share of the tokens hidden. Each token sees only those of its own sample."""
    ids = torch.tensor(batch.ids).view(-1, ROW)
    roles = torch.tensor(batch.roles).view(-1, ROW)
    positions = torch.tensor(batch.positions).view(-1, ROW)
    owners = torch.tensor(batch.owners).view(-1, ROW)
    is_hidden = (torch.rand(ids.shape) < masked_share) & (ids > UNKNOWN)
    ids = torch.where(is_hidden, MASK, ids)
    visible = torch.where(owners[:, None, :, None] == owners[:, None, None, :], 0.0, -1e4).to(HALF)
    return network.states(ids, roles, positions, visible).flatten(0, 1)


def means(vectors: Any, groups: list[Any]) -> Any:
    """Return the mean of each group of rows."""
    weights = torch.zeros(len(groups), len(vectors))
    for number, group in enumerate(groups):
        weights[number, list(group)] = 1 / len(group)
    return weights @ vectors


def _loss(network: Network, batch: SampleBatch) -> Any:
    """Return the weighted sum of the losses on fields, categories, values, items, links and traits."""
    weights = network.outputs
    states = token_states(network, batch, MASKED_SHARE)
    phrases = functional.dropout(means(states, batch.phrases), DROPOUT)
    loss = _field_loss(scores(weights, "field", phrases), torch.tensor(batch.fields))
    loss = loss + _category_loss(scores(weights, "category", phrases), batch)
    loss = loss + 0.3 * _mean_loss(scores(weights, "value", states), batch.values)
    items = means(phrases, [group for group, _ in batch.items])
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
        facts = means(phrases, [group for group, _ in batch.facts])
        for trait in TRAITS:
            wanted = torch.tensor([traits.get(trait, IGNORED) for _, traits in batch.facts])
            loss = loss + 0.5 * functional.cross_entropy(scores(weights, trait, facts), wanted, reduction="sum") / len(
                facts
            )
    return loss


def _field_loss(rated: Any, wanted: Any) -> Any:
    """Return the loss on the phrases' fields. Where only the presence of a fact is known, any field will do."""
    known = wanted.masked_fill(wanted == SOME_FIELD, IGNORED)
    loss = functional.cross_entropy(rated, known, reduction="sum", label_smoothing=SMOOTHING)
    of_any_field = rated[wanted == SOME_FIELD]
    loss = loss + (of_any_field.logsumexp(-1) - of_any_field[:, 1:].logsumexp(-1)).sum()
    return loss / (wanted != IGNORED).sum().clamp(min=1)


def _category_loss(rated: Any, batch: SampleBatch) -> Any:
    """Return the loss on the excluded categories. Where the excluded phrase is unknown, the likeliest is taught."""
    loss = functional.cross_entropy(rated, torch.tensor(batch.categories), reduction="sum")
    chances = rated.log_softmax(-1)
    for category, phrases in batch.doubtful:
        loss = loss - chances[phrases, category].max()
    return 2 * loss / len(rated)


def _mean_loss(rated: Any, wanted: list[int]) -> Any:
    targets = torch.tensor(wanted)
    return functional.cross_entropy(rated, targets, reduction="sum") / (targets != IGNORED).sum().clamp(min=1)
