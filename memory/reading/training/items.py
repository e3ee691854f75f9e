"""Reads the labelled items in `corpus/items/`, and puts short ones together from the example sentences.

The names of the dataclasses here, and of their fields, are part of the digest that the shipped heads carry.
"""

import dataclasses
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from memory.reading.extract.wording.statement_text import quote_of
from memory.reading.networks.labels import FIELDS, NONE, TRAITS
from memory.reading.networks.tokens import InputLine, Role
from memory.reading.statements import Excerpt, Passage
from memory.reading.training.examples import CORPUS, THEN, Example, Examples
from memory.text import grammar
from memory.text.grammar import Span
from memory.text.sentences import sentence_spans

ROLES: dict[str, Role] = {"C:": "client", "A:": "advisor", "O:": "other", "N:": "note", ">": "quoted", "S:": "subject"}
# "[labels|words]" marks a stretch, and braces within it mark the fact's own amount or date.
MARK = re.compile(r"\[([^\[\]|]*)\|([^\[\]]*)\]")
VALUE = re.compile(r"\{([^{}]*)\}")
UNKNOWN_FIELD = ""
SAID_BY_ANYONE = ("next-steps", "promises", "advice", "gifts", "referrals", "open-cases")
MOST_JOINED = 4  # sentences in one made-up item


@dataclass
class LabelledStretch:
    """Some letters of one line."""

    line: int
    span: Span


@dataclass
class MarkedFact:
    """A fact as the corpus marks it. `restates` and `contradicts` hold the number of an earlier one."""

    field: str
    stretches: list[LabelledStretch] = dataclasses.field(default_factory=list)
    traits: dict[str, str] = dataclasses.field(default_factory=dict)  # only those that are known
    values: list[LabelledStretch] | None = None  # None where the amounts and dates are not marked
    number: str = ""
    restates: str = ""
    contradicts: str = ""


@dataclass
class LabelledItem:
    """An item's lines, and what is marked in them."""

    lines: list[InputLine] = dataclasses.field(default_factory=list)
    facts: list[MarkedFact] = dataclasses.field(default_factory=list)
    excluded: list[tuple[str, LabelledStretch]] = dataclasses.field(default_factory=list)
    # An example sentence says less than an item: which part is excluded, and what the rest states, are unknown.
    excluded_somewhere: list[tuple[str, LabelledStretch]] = dataclasses.field(default_factory=list)
    unknown: list[LabelledStretch] = dataclasses.field(default_factory=list)


def labelled_clients() -> list[list[LabelledItem]]:
    """Return the items of each client in the corpus, oldest first."""
    clients = []
    for path in sorted(Path(CORPUS, "items").glob("*.txt")):
        for client in path.read_text(encoding="utf-8").split("# client\n")[1:]:
            items = re.split(r"^## \w+\n", client, flags=re.MULTILINE)[1:]
            clients.append([read_item(text) for text in items if text.strip()])
    return clients


def read_item(text: str) -> LabelledItem:
    """Read one item in the format of `corpus/items/README.md`."""
    item = LabelledItem()
    facts: dict[str, MarkedFact] = {}
    written_lines = filter(str.strip, text.splitlines())
    for written in sorted(written_lines, key=lambda line: line.startswith("S:")):  # the reader puts the subject last
        prefix, _, marked = written.partition(" ")
        number = len(item.lines)
        plain = ""
        position = 0
        for mark in MARK.finditer(marked):
            plain += marked[position : mark.start()]
            position = mark.end()
            words, values = _without_braces(mark[2], offset=len(plain))
            stretch = LabelledStretch(number, (len(plain), len(plain) + len(words)))
            plain += words
            name, *labels = mark[1].split()
            if name == "x":
                item.excluded.append((labels[0], stretch))
                continue
            if labels:
                facts[name] = _fact(name, labels[0], labels[1:])
            fact = facts[name]
            fact.stretches.append(stretch)
            fact.values = [*(fact.values or []), *(LabelledStretch(number, span) for span in values)]
        item.lines.append(InputLine(ROLES[prefix], plain + marked[position:]))
    item.facts = list(facts.values())
    return item


def _without_braces(marked: str, offset: int) -> tuple[str, list[Span]]:
    """Return the words without their braces, and where each braced value then stands in the line."""
    spans = []
    for count, value in enumerate(VALUE.finditer(marked)):
        start = offset + value.start() - 2 * count
        spans.append((start, start + len(value[1])))
    return VALUE.sub(r"\1", marked), spans


def _fact(number: str, field_id: str, flags: list[str]) -> MarkedFact:
    """Return a fact with the traits and links that its flags give."""
    fact = MarkedFact(field_id, number=number, traits={"change": NONE, "secret": NONE})
    if field_id == "risk-attitude":
        fact.traits["level"] = NONE
    for trait, choices in TRAITS.items():
        for choice in choices:
            if choice in flags:
                fact.traits[trait] = choice
    for flag in flags:
        if flag.startswith("="):
            fact.restates = flag[1:]
        elif flag.startswith("!"):
            fact.contradicts = flag[1:]
    return fact


def run_together(items: list[LabelledItem]) -> LabelledItem:
    """Return several items as one, so that the tagger learns to keep subjects apart in a long text."""
    whole = LabelledItem()
    for item in items:
        offset = len(whole.lines)
        whole.lines += item.lines
        whole.excluded += [(category, _moved([stretch], offset)[0]) for category, stretch in item.excluded]
        for fact in item.facts:
            stretches = _moved(fact.stretches, offset)
            values = _moved(fact.values or [], offset)
            whole.facts.append(dataclasses.replace(fact, stretches=stretches, values=values))
    return whole


def _moved(stretches: list[LabelledStretch], lines: int) -> list[LabelledStretch]:
    return [LabelledStretch(stretch.line + lines, stretch.span) for stretch in stretches]


def standing_alone(fact: MarkedFact, item: LabelledItem) -> LabelledItem:
    """Return a fact's quote as an item of its own, which is how the screen and the comparer meet it again."""
    text = quote_in(fact, item)
    alone = MarkedFact(fact.field, [LabelledStretch(0, (0, len(text)))], dict(fact.traits))
    alone.traits.pop("owner", None)  # that depends on who speaks
    return LabelledItem([InputLine("client", text)], [alone])


def quote_in(fact: MarkedFact, item: LabelledItem) -> str:
    """Return the fact's quote as the reader would give it."""
    passages = [Passage(line.text, "client", date.min, speaker=line.role) for line in item.lines]
    return quote_of([Excerpt(stretch.line, *stretch.span) for stretch in fact.stretches], passages)


def unmarked_sentences(item: LabelledItem) -> Iterator[str]:
    """Yield the sentences that hold no fact and nothing excluded."""
    marked = [stretch for _, stretch in item.excluded]
    for fact in item.facts:
        marked += fact.stretches
    for number, line in enumerate(item.lines):
        spans = [stretch.span for stretch in marked if stretch.line == number]
        for start, end in sentence_spans(line.text):
            if not any(first < end and start < last for first, last in spans):
                yield line.text[start:end]


def items_from_sentences(examples: Examples, chance: random.Random) -> list[LabelledItem]:
    """Join unrelated example sentences of one language and voice to short items, and make an item of each sequel."""
    by_kind: dict[tuple[str, Role], list[Example]] = defaultdict(list)
    for example in (*examples.facts, *examples.excluded):
        by_kind[grammar.language_of(example.text), _role_of(example, chance)].append(example)
    items = []
    for (_, role), sentences in by_kind.items():
        chance.shuffle(sentences)
        while sentences:
            count = chance.randint(1, MOST_JOINED)
            items.append(_joined(sentences[-count:], role, chance))
            del sentences[-count:]
    for sequel in examples.sequels:
        items.append(_sequel(sequel, _role_of(sequel, chance)))
    return items


def _role_of(example: Example, chance: random.Random) -> Role:
    """Draw a speaker who could have said the sentence."""
    if (grammar.SELF | grammar.US).isdisjoint(grammar.words_in(example.text)):
        return chance.choice(("client", "note"))
    if example.label in SAID_BY_ANYONE:
        return chance.choice(("client", "client", "advisor", "note"))
    if example.label == NONE:
        return chance.choice(("client", "client", "client", "client", "advisor", "note", "other"))
    return "client"


def _joined(sentences: list[Example], role: Role, chance: random.Random) -> LabelledItem:
    """Return the sentences as one item. About half of them continue the line before."""
    item = LabelledItem()
    for example in sentences:
        lead = ""
        if item.lines and item.lines[-1].text.endswith(".") and chance.random() < 0.5:
            lead = item.lines.pop().text + " "
        whole = LabelledStretch(len(item.lines), (len(lead), len(lead) + len(example.text)))
        item.lines.append(InputLine(role, lead + example.text))
        if example.label not in FIELDS:
            item.excluded_somewhere.append((example.label, whole))
            item.unknown.append(whole)
        elif example.label != NONE:
            item.facts.append(_fact_in(example, whole))
            item.unknown.append(whole)
    return item


def _fact_in(example: Example, whole: LabelledStretch) -> MarkedFact:
    """Return the example's fact, which runs from its first word in bold to its last."""
    stretch = whole
    if example.gist:
        offset = whole.span[0]
        stretch = LabelledStretch(whole.line, (offset + example.gist[0][0], offset + example.gist[-1][1]))
    traits = dict([example.column]) if example.column and example.column[0] in TRAITS else {}
    return MarkedFact(example.label, [stretch], traits)


def _sequel(example: Example, role: Role) -> LabelledItem:
    """Return two neighbouring passages as an item of one line."""
    earlier, later = example.text.split(THEN)
    first = LabelledStretch(0, (0, len(earlier)))
    second = LabelledStretch(0, (len(earlier) + 1, len(earlier) + 1 + len(later)))
    item = LabelledItem([InputLine(role, f"{earlier} {later}")])
    item.facts = list(_facts_of_sequel(example.label, first, second))
    if example.label == "further":  # the earlier passage may or may not be a fact
        item.unknown.append(first)
    return item


def _facts_of_sequel(label: str, first: LabelledStretch, second: LabelledStretch) -> Iterator[MarkedFact]:
    """Yield the fact that the label says the two passages hold."""
    if label == "continues":
        yield MarkedFact(UNKNOWN_FIELD, [first, second])
    elif label == "aside":
        yield MarkedFact(UNKNOWN_FIELD, [first])
    else:
        yield MarkedFact(UNKNOWN_FIELD, [second])
