"""Turns the words that an advisor has chosen in an original into the fact that the form starts from."""

from collections.abc import Mapping
from dataclasses import replace

from memory.access import Refused
from memory.facts.fact import Fact, Source
from memory.mining.attribution import Attribution
from memory.mining.candidates import SOMEONE, attribute_statement
from memory.mining.sender_warnings import with_doubt
from memory.models import Client
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt
from memory.text.phrases import WORD
from memory.text.strings import digest
from remy.originals.marks import beginning_of

AROUND = 10  # passages on either side that explain a chosen one, in an item that is too long to read whole
CHANGED = "The original has changed since you opened it. Choose the passage again."
EXCLUDED = (
    "This passage touches a subject that the bank never stores. "
    "If it also says something else, select only those words."
)


def seal_of(item: Correspondence) -> str:
    """Return a mark that changes whenever a passage's number would mean other words."""
    return digest(*(passage.text for passage in item.passages))[:8]


def chosen_in(item: Correspondence, asked: Mapping[str, object]) -> Excerpt:
    """Return the passage that an address names, or the whole words that are selected within it."""
    number = _number(asked.get("passage"))
    if asked.get("seen") != seal_of(item) or number is None or number >= len(item.passages):
        raise Refused(CHANGED)
    text = item.passages[number].text
    start = _number(asked.get("start")) or 0
    end = min(_number(asked.get("end")) or len(text), len(text))
    if not WORD.search(text[start:end]):
        raise Refused("Select at least one word.")
    while text[start].isspace():
        start += 1
    while text[end - 1].isspace():
        end -= 1
    # Up to the next space, so that "CHF 2,400,000" cannot be cut to "CHF 2,4".
    start = text.rfind(" ", 0, start) + 1
    end += len(text[end:].partition(" ")[0])
    return Excerpt(number, start, end)


def _number(text: object) -> int | None:
    if isinstance(text, str) and text.isascii() and text.isdecimal() and len(text) < 9:
        return int(text)
    return None


def fact_from(
    chosen: Excerpt, item: Correspondence, whose: Attribution, source: Source, client: Client, reader: Reader
) -> tuple[Fact, str]:
    """Return the unsaved fact, and the name of another client if the words seem to be about them."""
    if beginning_of(item) is not item:
        first = max(0, chosen.passage - AROUND)
        item = replace(item, passages=item.passages[first : chosen.passage + AROUND])
        chosen = chosen._replace(passage=chosen.passage - first)
    statement = reader.statement_in(item, chosen)
    if statement is None:
        raise Refused(EXCLUDED)
    passage = item.passages[statement.said_in]
    source = with_doubt(source.but(quote="", note=""), whose.blocks[passage.block].sender, whose, reader, ())
    owners, fact = attribute_statement(statement, item, whose, source, reader)

    other = ""
    if owners.certain and owners.certain != client.id:
        other = whose.book.names[owners.certain]
        fact = fact.but(person="")
    if fact.cells.get("owner") in (SOMEONE, other):
        fact = fact.but(cells=fact.cells | {"owner": client.name})
    if passage.role == "quoted" and not passage.speaker:  # the sender only repeats these words
        fact = fact.but(said_by="", basis="observed")
    return fact.but(origin="advisor-entered"), other
