"""Words the lines of a draft: in the words on file, or by the bank's language model where it may write."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from memory.facts.edited_figures import names_amount
from memory.facts.fact import Fact
from memory.facts.quotes import ANSWERED_BY as TURNS
from memory.facts.task_wording import LEAD_IN, task_words
from memory.reading.language_model.commissions import Commission, Given
from memory.reading.reader import Reader
from memory.text.dates.finding import find_dates
from memory.text.values import When
from remy.meetings.note import Point

FULL_STOP = re.compile(r"(?<=\w{3})\.$")  # and not the last dot of "p.a." or "31.7."


@dataclass(frozen=True)
class DraftLine:
    """One line of a draft, with what the language model is given to word it anew."""

    heading: str
    text: str
    given: Given
    ending: str = ""  # it follows whoever words the line
    is_models: bool = False


def own_words(point: Point) -> str:
    """Return a fact's text without a lead-in such as "To do:". Of a spoken task, the last turn is the undertaking."""
    text = point.fact.text
    if point.is_task and point.fact.source.kind == "transcript":
        text = text.rpartition(TURNS)[2]
    if point.is_task:
        text = LEAD_IN.sub("", text) or text
    return text[:1].upper() + text[1:]


def to_do_of(point: Point) -> str:
    """Return a task as a to-do, if that leaves out nothing of its own words."""
    if not point.is_task:
        return ""
    words = task_words(point.fact.but(text=own_words(point)))
    if words.is_reworded and not words.background:
        return words.to_do
    return ""


def missing_sum(fact: Fact) -> str:
    """Return the fact's amount, unless its text has it already."""
    if fact.amount and not names_amount(fact.text, fact.amount):
        return fact.sum_in_words
    return ""


def missing_date(point: Point) -> When | None:
    """Return the fact's date if its words lack it, or have it only as "Friday" or "tomorrow"."""
    fact = point.fact
    words = own_words(point)
    has_lost_a_turn = TURNS in fact.text and TURNS not in words
    if has_lost_a_turn and not find_dates(words, today=fact.date):
        return None  # the date stood in that turn, and may be about something else
    # A date that is written out means the same if it is read a week earlier.
    as_read_earlier = find_dates(words, today=fact.date - timedelta(weeks=1))
    if any(found.value == fact.due for found in as_read_earlier):
        return None
    return fact.due


def is_clients_own_words(fact: Fact) -> bool:
    """Return whether the text is the client's, as spoken. It then needs quotation marks, since its "I" is theirs."""
    is_from_their_words = fact.basis == "client-stated" and bool(fact.source.quote)
    return is_from_their_words and not fact.is_models_line and not fact.is_advisors


def with_details(text: str, details: list[str]) -> str:
    """Return the text with those of the details that are not empty, in brackets."""
    given = [detail for detail in details if detail]
    if not given:
        return text
    return f"{FULL_STOP.sub('', text)} ({', '.join(given)})"


def as_text(lines: list[DraftLine]) -> list[str]:
    """Return a paragraph for each heading, with its lines as a list."""
    paragraphs: dict[str, str] = {}
    for line in lines:
        paragraph = paragraphs.get(line.heading, line.heading)
        paragraphs[line.heading] = f"{paragraph}\n- {line.text} {line.ending}".rstrip()
    return list(paragraphs.values())


def reword(lines: list[DraftLine], commission: Commission, reader: Reader) -> list[DraftLine]:
    """Have the language model word the lines. A claim counts only if it cites exactly one, whose place it takes.

    A line keeps its own words if any of its claims was dropped, since the others may give only half of it.
    """
    excluded = reader.excluded_among([line.given.text for line in lines])
    given = tuple(line.given for line in lines if line.given.text not in excluded)
    claims = reader.write(replace(commission, given=given, reports_dropped=True))
    reworded = []
    for line in lines:
        texts = [claim.text for claim in claims if claim.cites == (line.given.id,)]
        if texts and all(texts):
            reworded += [replace(line, text=text, is_models=True) for text in texts]
        else:
            reworded.append(line)
    return reworded
