"""What Remy made of an item: its facts, and the stretches of the original that they and its doubts rest on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cards.card import Card
from memory.facts.fact import Fact, Source
from memory.facts.quotes import QuoteFinder
from memory.mining.attribution import Attribution
from memory.reading.extract.chosen import overlap
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt

Strength = Literal["chosen", "fact", "excluded", "unsure"]
LONGEST_READ = 30_000  # characters that are read for the faint marks while the advisor waits
STANDING = {
    "current": "Saved",
    "held": "Awaits you",
    "history": "Earlier value",
    "declined": "Not stored",
    "expired": "Expired",
}


@dataclass
class Taken:
    """A fact that rests on the item."""

    fact: Fact
    sources: list[Source]  # those of its sources that cite the item
    excerpts: list[Excerpt] = field(default_factory=list)
    number: int = 0
    card: Card | None = None

    @property
    def standing(self) -> str:
        return STANDING[self.fact.status]

    @property
    def quotes(self) -> list[str]:
        return [source.quote for source in self.sources if source.quote]

    @property
    def is_dropped(self) -> bool:
        return self.fact.status in ("declined", "expired")


@dataclass(frozen=True)
class Mark:
    excerpt: Excerpt
    strength: Strength
    word: str = ""  # stands after the stretch
    taken: Taken | None = None


def taken_from(source: Source, facts: Sequence[Fact], item: Correspondence | None) -> list[Taken]:
    """Return the facts that quote the item, numbered in the order of their places in it."""
    passages = item.passages if item else ()
    quoted = frozenset(number for number, passage in enumerate(passages) if passage.role == "quoted")
    finder = QuoteFinder([passage.text for passage in passages], quoted)
    found = []
    for fact in facts:
        taken = Taken(fact, [one for one in fact.sources if is_same_document(one, source)])
        for quote in taken.quotes:
            taken.excerpts += [Excerpt(*stretch) for stretch in finder.find(quote)]
        is_register_row = bool(fact.key) and not taken.quotes and source.is_an_item
        if not taken.sources or is_register_row or fact.status not in STANDING:
            continue
        # Mails without an id share their file's name, so only the words or the day can tell whose a fact is.
        shares_its_name = source.kind == "email" and not source.ref.startswith("<")
        if taken.excerpts or not shares_its_name or any(one.date == source.date for one in taken.sources):
            found.append(taken)
    found.sort(key=lambda taken: (not taken.excerpts, taken.excerpts[-1:]))
    for number, taken in enumerate(found, 1):
        taken.number = number
    return found


def is_same_document(one: Source, other: Source) -> bool:
    """Return whether both cite the same text, and not a mail and its attachment, or two of its attachments."""
    if one.kind != other.kind:
        return False
    ours = one.but(ref=one.ref.rpartition("> ")[2])
    theirs = other.but(ref=other.ref.rpartition("> ")[2])
    return one.is_from_item_of(other) and ours.is_from_item_of(theirs)


def marks_of(facts: Sequence[Taken]) -> list[Mark]:
    """Return a mark for each stretch that a fact rests on. The last of them names the fact."""
    marks = []
    for taken in facts:
        strength: Strength = "unsure" if taken.is_dropped else "fact"
        for excerpt in taken.excerpts:
            word = taken.standing if excerpt == taken.excerpts[-1] else ""
            marks.append(Mark(excerpt, strength, word, taken))
    return marks


def beginning_of(item: Correspondence) -> Correspondence:
    """Return as much of a long item as can be read while the advisor waits."""
    length = 0
    for number, passage in enumerate(item.passages):
        length += len(passage.text)
        if length > LONGEST_READ:
            return replace(item, passages=item.passages[:number])
    return item


def faint_marks(
    item: Correspondence, whose: Attribution, client_ids: set[str], reader: Reader, known: Sequence[Mark]
) -> list[Mark]:
    """Return marks for what the built-in reader excludes, is unsure of, or finds though it is not on file."""

    def is_free(excerpt: Excerpt) -> bool:
        return not any(overlap(excerpt, mark.excerpt) for mark in known)

    reading = reader.read_locally(item)
    marks = [Mark(excerpt, "excluded", "Never stored") for excerpt in reading.excluded if is_free(excerpt)]
    marked: set[Excerpt] = set()
    for statements, word in ((reading.statements, "Not stored"), (reading.unsure, "Unsure")):
        for statement in statements:
            part = whose.blocks[item.passages[statement.said_in].block]
            owners = whose.owners_of(part, statement.quote)
            is_anothers = owners.certain is not None and owners.certain not in client_ids
            own = [one for one in statement.excerpts if item.passages[one.passage].role != "quoted"]
            if not all(map(is_free, own)) or marked.issuperset(own):
                continue
            marked.update(own)
            for excerpt in own:
                label = "Another client" if is_anothers else word
                marks.append(Mark(excerpt, "unsure", label if excerpt == own[-1] else ""))
    return marks
