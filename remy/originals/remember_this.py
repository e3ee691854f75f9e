"""Turns the words that an advisor has chosen in an original into the fact that the form starts from."""

from collections.abc import Mapping
from dataclasses import replace

from memory.access import Refused
from memory.facts.fact import Fact, Source
from memory.mining.attribution import Attribution
from memory.mining.said_by import with_doubt
from memory.mining.statement_to_fact import SOMEONE, attribute_statement
from memory.models import Client
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt
from memory.text.digests_and_ids import digest
from memory.text.phrase_search import WORD
from remy.originals.highlights import beginning_of

# The passages on either side that explain a chosen one, in an item that is too long to read whole.
CONTEXT_PASSAGES = 10
MOST_DIGITS = 8  # of a number in an address
CHANGED = "The original has changed since you opened it. Choose the passage again."
EXCLUDED = (
    "This passage touches a subject that the bank never stores. "
    "If it also says something else, select only those words."
)


def seal_of(item: Correspondence) -> str:
    """Return a short digest that changes whenever a passage's number would mean other words."""
    return digest(*(passage.text for passage in item.passages))[:8]


def selected_excerpt(item: Correspondence, parameters: Mapping[str, object]) -> Excerpt:
    """Return the passage that an address names, or the whole words that are selected within it."""
    number = _parse_number(parameters.get("passage"))
    if parameters.get("seen") != seal_of(item) or number is None or number >= len(item.passages):
        raise Refused(CHANGED)
    text = item.passages[number].text
    start = _parse_number(parameters.get("start")) or 0
    end = min(_parse_number(parameters.get("end")) or len(text), len(text))
    if not WORD.search(text[start:end]):
        raise Refused("Select at least one word.")
    start, end = _widen_to_whole_words(text, start, end)
    return Excerpt(number, start, end)


def _widen_to_whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Move both ends of a selection to the edges of its words, so that "CHF 2,400,000" is not cut to "CHF 2,4"."""
    while text[start].isspace():
        start += 1
    while text[end - 1].isspace():
        end -= 1
    start = text.rfind(" ", 0, start) + 1
    end += len(text[end:].partition(" ")[0])
    return start, end


def _parse_number(text: object) -> int | None:
    """Return the whole number in a parameter of an address, or None if it holds anything else."""
    if isinstance(text, str) and text.isascii() and text.isdecimal() and len(text) <= MOST_DIGITS:
        return int(text)
    return None


def draft_fact(
    chosen: Excerpt, item: Correspondence, attribution: Attribution, source: Source, client: Client, reader: Reader
) -> tuple[Fact, str]:
    """Return the unsaved fact, and the name of another client if the words seem to be about them."""
    if beginning_of(item) is not item:
        first = max(0, chosen.passage - CONTEXT_PASSAGES)
        item = replace(item, passages=item.passages[first : chosen.passage + CONTEXT_PASSAGES])
        chosen = chosen._replace(passage=chosen.passage - first)
    statement = reader.statement_in(item, chosen)
    if statement is None:
        raise Refused(EXCLUDED)
    passage = item.passages[statement.said_in]
    sender = attribution.blocks[passage.block].sender
    source = with_doubt(source.but(quote="", note=""), sender, attribution, reader, ())
    owners, fact = attribute_statement(statement, item, attribution, source, reader)

    other_client = ""
    if owners.certain and owners.certain != client.id:
        other_client = attribution.book.names[owners.certain]
        fact = fact.but(person="")
    if fact.cells.get("owner") in (SOMEONE, other_client):
        fact = fact.but(cells=fact.cells | {"owner": client.name})
    if passage.role == "quoted" and not passage.speaker:  # the sender only repeats these words
        fact = fact.but(said_by="", basis="observed")
    return fact.but(origin="advisor-entered"), other_client
