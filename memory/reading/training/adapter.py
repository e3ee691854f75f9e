"""Trains the encoder's low-rank adapter.

The adapter teaches the encoder's layers what matters here: who is speaking, whether something is asserted, and of what
kind it is. Its own output layers are thrown away; `fitting` makes the heads, for Remy's examples or a bank's.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import sentencepiece
import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn import functional

from memory.reading.encoder import END, START, token_ids
from memory.reading.model_files import ADAPTER, TUNED, VOCABULARY, WEIGHTS_FILE, fetch
from memory.reading.training.examples import Example, Examples

FIRST_TUNED, RANK, EPOCHS, BATCH = 2, 24, 3, 32
WIDTH, HEADS, PAD, MASK = 384, 12, 1, 250001
PROJECTIONS = (
    *(f"attention.self.{part}" for part in ("query", "key", "value")),
    *("attention.output.dense", "intermediate.dense", "output.dense"),
)
JOINED_SHARE, MASKED_SHARE = 0.12, 0.06


class AdaptedEncoder:
    def __init__(self, weights: dict[str, Any]) -> None:
        self.weights, self.adapter = weights, {}
        for name in (f"encoder.layer.{n}.{part}" for n in range(FIRST_TUNED, TUNED.layers) for part in PROJECTIONS):
            outputs, inputs = weights[f"{name}.weight"].shape
            self.adapter[f"{name}.down"] = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
            self.adapter[f"{name}.up"] = nn.Parameter(torch.zeros(outputs, RANK))

    def __call__(self, sentences: Sequence[list[int]]) -> Any:
        """The state of each token between the start and end marks."""
        longest = max(map(len, sentences))
        ids = torch.tensor([[START, *tokens, END] + [PAD] * (longest - len(tokens)) for tokens in sentences])
        visible = (ids != PAD)[:, None, None, :]
        ids = torch.where((torch.rand(ids.shape) < MASKED_SHARE) & (ids > 3), MASK, ids)
        word, place, kind = (
            self.weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
        )
        x = self._norm(word[ids] + place[: longest + 2] + kind[0], "embeddings")
        for at in (f"encoder.layer.{n}" for n in range(TUNED.layers)):
            parts = (
                self._project(x, f"{at}.{part}").unflatten(2, (HEADS, -1)).transpose(1, 2) for part in PROJECTIONS[:3]
            )
            attended = functional.scaled_dot_product_attention(*parts, visible).transpose(1, 2).flatten(2)
            x = self._norm(x + self._project(attended, f"{at}.attention.output.dense"), f"{at}.attention.output")
            widened = functional.gelu(self._project(x, f"{at}.intermediate.dense"))
            x = self._norm(x + self._project(widened, f"{at}.output.dense"), f"{at}.output")
        return x[:, 1:]

    def _project(self, x: Any, name: str) -> Any:
        y = functional.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
        if f"{name}.up" in self.adapter:
            y = y + x @ self.adapter[f"{name}.down"].T @ self.adapter[f"{name}.up"].T
        return y

    def _norm(self, x: Any, name: str) -> Any:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, (WIDTH,), scale, shift, 1e-12)


@dataclass
class Clause:
    tokens: list[int]
    label: int
    gist: list[float]  # per token; empty if the example marks none


class Trainer:
    def __init__(self, examples: Examples, report: Callable[[str], None]) -> None:
        torch.manual_seed(0)
        self.chance, self.report = random.Random(0), report
        self.pieces = sentencepiece.SentencePieceProcessor(model_file=str(fetch(VOCABULARY, report)))
        self.encoder = AdaptedEncoder(load_file(fetch(WEIGHTS_FILE, report)))
        self.labels = sorted({example.label for example in (*examples.facts, *examples.excluded)})
        self.facts, self.excluded = (
            [self._clause(one) for one in some] for some in (examples.facts, examples.excluded)
        )
        with torch.no_grad():
            sample = self._means([clause.tokens for clause in self.chance.sample(self.facts, 400)])
        self.centre, self.spread = sample.mean(0), 4 * sample.std(0)
        self.classify, self.mark = nn.Linear(WIDTH, len(self.labels)), nn.Linear(WIDTH, 1)

    def train(self) -> None:
        outputs = nn.ModuleList([self.classify, self.mark])
        adapter = list(self.encoder.adapter.values())
        groups = [{"params": adapter, "lr": 1.6e-3}, {"params": list(outputs.parameters()), "lr": 5e-3}]
        optimiser = torch.optim.AdamW(groups, weight_decay=0.03)
        steps = [step for _ in range(EPOCHS) for step in self._epoch()]
        pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / 50, 1 - n / len(steps)))
        for n, batch in enumerate(steps, 1):
            self.report(f"Tuning step {n} of {len(steps)}")
            optimiser.zero_grad()
            self._loss(batch).backward()
            nn.utils.clip_grad_norm_(adapter, 1.0)
            optimiser.step()
            pace.step()
        save_file({name: weights.detach().half() for name, weights in self.encoder.adapter.items()}, ADAPTER)

    def _epoch(self) -> list[list[list[Clause]]]:
        """Some examples are joined in twos, because the reader judges a clause by its vectors within the sentence."""
        facts = self.chance.sample(self.facts, len(self.facts))
        joined = int(len(facts) * JOINED_SHARE)
        sentences = [facts[2 * n : 2 * n + 2] for n in range(joined)]
        sentences += [[clause] for clause in (*facts[2 * joined :], *self.excluded)]
        sentences.sort(key=lambda clauses: sum(len(clause.tokens) for clause in clauses) + 4 * self.chance.random())
        batches = [sentences[start : start + BATCH] for start in range(0, len(sentences), BATCH)]
        return self.chance.sample(batches, len(batches))

    def _loss(self, sentences: list[list[Clause]]) -> Any:
        comma = self.pieces.piece_to_id(",") + 1
        # Where two are joined, a comma takes the place of the first one's full stop.
        states = self.encoder(
            [[*one[0].tokens[:-1], comma, *one[1].tokens] if one[1:] else one[0].tokens for one in sentences]
        )
        states = (states - self.centre) / self.spread
        clauses = [
            (clause, row[n * len(sentence[0].tokens) :][: len(clause.tokens)])
            for sentence, row in zip(sentences, states, strict=True)
            for n, clause in enumerate(sentence)
        ]
        means = functional.dropout(torch.stack([tokens.mean(0) for _, tokens in clauses]), 0.1)
        labels = torch.tensor([clause.label for clause, _ in clauses])
        loss = functional.cross_entropy(self.classify(means), labels, label_smoothing=0.03)
        if marked := [(clause, tokens) for clause, tokens in clauses if clause.gist]:
            scores = self.mark(torch.cat([tokens for _, tokens in marked]))[:, 0]
            wanted = torch.tensor([value for clause, _ in marked for value in clause.gist])
            loss = loss + 0.7 * functional.binary_cross_entropy_with_logits(scores, wanted)
        return loss

    def _means(self, sentences: list[list[int]]) -> Any:
        states = self.encoder(sentences)
        return torch.stack([row[: len(tokens)].mean(0) for row, tokens in zip(states, sentences, strict=True)])

    def _clause(self, example: Example) -> Clause:
        pieces = self.pieces.encode_as_offset_mapping(example.text)
        gist = [float(any(start < end <= stop for start, stop in example.gist)) for _, end in pieces["offsets"]]
        return Clause(token_ids(pieces["ids"]), self.labels.index(example.label), gist if example.gist else [])
