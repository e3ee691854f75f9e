"""Marks the stretches of an original that facts rest on, and those that Remy excluded or was unsure of."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cards.card import Card
from memory.facts.fact import Fact, Source
from memory.mining.attribution import Attribution
from memory.reading.extract.selected_passage import overlap
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt, Statement
from remy.originals.finding_quotes import QuoteFinder

Strength = Literal["chosen", "fact", "excluded", "unsure"]  # strongest first
LONGEST_READ = 30_000  # characters that are read for the faint marks while the advisor waits
# How the view words a fact's status. A fact with any other status is not shown.
LABEL_BY_STATUS = {
    "current": "Saved",
    "held": "Awaits you",
    "history": "Earlier value",
    "declined": "Not stored",
    "expired": "Expired",
}


@dataclass
class TakenFact:
    """Holds a fact that Remy took from the item, with the places of its quotes and its open card."""

    fact: Fact
    sources: list[Source]  # those of its sources that cite the item
    excerpts: list[Excerpt] = field(default_factory=list)
    number: int = 0  # by which the view ties it to its marks
    card: Card | None = None

    @property
    def standing(self) -> str:
        """Return the fact's status in the advisor's words."""
        if self.fact.is_long_past:
            return "Long past"
        return LABEL_BY_STATUS[self.fact.status]

    @property
    def quotes(self) -> list[str]:
        return [source.quote for source in self.sources if source.quote]

    @property
    def is_dropped(self) -> bool:
        return self.fact.status in ("declined", "expired")


@dataclass(frozen=True)
class Highlight:
    """Highlights a stretch of the original."""

    excerpt: Excerpt
    strength: Strength
    word: str = ""  # the label that stands after the stretch
    taken: TakenFact | None = None


def facts_taken_from(source: Source, facts: Sequence[Fact], item: Correspondence | None) -> list[TakenFact]:
    """Return the facts that quote the item, numbered in the order of their places in it."""
    passages = item.passages if item else ()
    quoted = frozenset(number for number, passage in enumerate(passages) if passage.role == "quoted")
    finder = QuoteFinder([passage.text for passage in passages], quoted)
    taken_facts = []
    for fact in facts:
        taken = TakenFact(fact, [cited for cited in fact.sources if is_same_document(cited, source)])
        for quote in taken.quotes:
            for stretch in finder.find(quote):
                taken.excerpts.append(Excerpt(*stretch))
        if _belongs_in_view(taken, source):
            taken_facts.append(taken)
    # Facts whose words were not found come last.
    taken_facts.sort(key=lambda taken: (not taken.excerpts, taken.excerpts[-1:]))
    for number, taken in enumerate(taken_facts, 1):
        taken.number = number
    return taken_facts


def _belongs_in_view(taken: TakenFact, source: Source) -> bool:
    """Return whether the fact was taken from this very document, and is more than the row that registers it."""
    is_register_row = bool(taken.fact.key) and not taken.quotes and source.is_an_item
    if not taken.sources or is_register_row or taken.fact.status not in LABEL_BY_STATUS:
        return False
    is_mail_without_id = source.kind == "email" and not source.ref.startswith("<")
    if not is_mail_without_id:
        return True
    # Such mails share their file's name, so only the words or the day can tell which one a fact is from.
    return bool(taken.excerpts) or any(cited.date == source.date for cited in taken.sources)


def is_same_document(first: Source, second: Source) -> bool:
    """Return whether both cite the same text, and not a mail and its attachment, or two of its attachments."""
    if first.kind != second.kind or not first.is_from_item_of(second):
        return False
    return _without_carrier(first).is_from_item_of(_without_carrier(second))


def _without_carrier(source: Source) -> Source:
    """Return an attachment's source without its mail's id: "<id> deed.pdf" becomes "deed.pdf"."""
    return source.but(ref=source.ref.rpartition("> ")[2])


def mark_facts(facts: Sequence[TakenFact]) -> list[Highlight]:
    """Return a mark for each stretch that a fact rests on. The last of them names the fact."""
    marks = []
    for taken in facts:
        strength: Strength = "unsure" if taken.is_dropped else "fact"
        marks += _mark_excerpts(taken.excerpts, strength, taken.standing, taken)
    return marks


def _mark_excerpts(
    excerpts: Sequence[Excerpt], strength: Strength, label: str, taken: TakenFact | None = None
) -> list[Highlight]:
    """Return a mark for each excerpt, with the label on the last."""
    marks = []
    for excerpt in excerpts:
        word = label if excerpt == excerpts[-1] else ""
        marks.append(Highlight(excerpt, strength, word, taken))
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
    item: Correspondence, attribution: Attribution, client_ids: set[str], reader: Reader, known: Sequence[Highlight]
) -> list[Highlight]:
    """Return marks for what the built-in reader excludes, is unsure of, or finds though it is not on file."""

    def is_unmarked(excerpt: Excerpt) -> bool:
        return not any(overlap(excerpt, mark.excerpt) for mark in known)

    def is_about_another_client(statement: Statement) -> bool:
        block = attribution.blocks[item.passages[statement.said_in].block]
        client_id = attribution.owners_of(block, statement.quote).certain
        return client_id is not None and client_id not in client_ids

    reading = reader.read_locally(item)
    marks = [Highlight(excerpt, "excluded", "Never stored") for excerpt in reading.excluded if is_unmarked(excerpt)]
    marked: set[Excerpt] = set()
    for statements, usual_label in ((reading.statements, "Not stored"), (reading.unsure, "Unsure")):
        for statement in statements:
            excerpts = [excerpt for excerpt in statement.excerpts if item.passages[excerpt.passage].role != "quoted"]
            if not all(map(is_unmarked, excerpts)) or marked.issuperset(excerpts):
                continue
            marked.update(excerpts)
            label = "Another client" if is_about_another_client(statement) else usual_label
            marks += _mark_excerpts(excerpts, "unsure", label)
    return marks
