"""Tries the bank's language model on an invented mail, for `remy doctor` and the admin."""

import time
from datetime import date

from django.utils import timezone

from memory.check.judge import ReaderUnavailable
from memory.facts.fact import Fact, Source
from memory.mining.statement_to_fact import candidate
from memory.models import Setback
from memory.reading.language_model.allowed_uses import uses
from memory.reading.language_model.choice import chosen_model
from memory.reading.language_model.usage_counts import TOKENS_RECEIVED, TOKENS_SENT
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Passage, Statement
from memory.text.values import Amount
from policies.loading import rulebook

SENT_ON = date(2026, 3, 2)
HOUSE = "We own a holiday house in Lenzerheide worth CHF 2,400,000."
SAMPLE = Correspondence(
    passages=(Passage(f"{HOUSE} I plan to retire in 2031.", "client", SENT_ON, speaker="Alex Muster"),),
    subject="Our plans",
    advisor="Kim Beispiel",
    clients=("Alex Muster",),
)
VALUE = Amount.parse("CHF 2,400,000")


def try_language_model() -> tuple[bool, str]:
    """Return whether each of the model's uses works, and what was seen or what is wrong."""
    reader = Reader(rulebook())
    started = time.monotonic()
    try:
        seen = _try_uses(reader)
    except ReaderUnavailable as failure:
        cause = str(failure)
        return False, f"{cause[0].upper()}{cause[1:]}."
    seen.append(f"That took {time.monotonic() - started:.0f} s.")
    if reader.usage[TOKENS_SENT]:
        seen.append(f"Tokens: {reader.usage[TOKENS_SENT]:,} sent, {reader.usage[TOKENS_RECEIVED]:,} received.")
    return True, " ".join(seen)


def count_resting() -> int:
    """Count the items that are not sent to the language model for now, after repeated failures."""
    return Setback.objects.filter(next_try__gt=timezone.localdate()).count()


def _try_uses(reader: Reader) -> list[str]:
    """Try reading and comparing, as far as the model is used for them, and return what was seen."""
    name = chosen_model().name
    if not name:
        raise ReaderUnavailable("REMY_LLM_MODEL is not set")
    seen = []
    if "read" in uses():
        _try_reading(reader)
        seen.append(f"The model {name} read the sample mail, and has room for a long one.")
    if "compare" in uses():
        _try_comparing(reader)
        seen.append("It told a changed value from the one on file.")
    return seen or ["It is not used to read or to compare, so nothing was sent."]


def _try_reading(reader: Reader) -> None:
    """Raise ReaderUnavailable unless the model reads the house's value, and takes the longest request."""
    statements = reader.read(SAMPLE).statements
    if not statements:
        raise ReaderUnavailable("the language model answers, but found no fact in the sample mail; try a larger one")
    if not any(statement.amount == VALUE and not statement.caution for statement in statements):
        raise ReaderUnavailable("the language model answers, but misread the sample mail; try a larger one")
    reader.send_longest_request()


def _try_comparing(reader: Reader) -> None:
    """Raise ReaderUnavailable unless the model sees that a sold house contradicts an owned one."""
    stored = _holding(HOUSE, reader).but(status="current")
    new = _holding("We have sold the house in Lenzerheide.", reader)
    if not any(match.relation == "different" for match in reader.compare(new, [stored])):
        raise ReaderUnavailable("the language model answers, but missed a plain conflict; try a larger one")


def _holding(text: str, reader: Reader) -> Fact:
    """Return a candidate fact about an asset that is held away from the bank."""
    fields = reader.rules.schema.fields
    field = fields.get("held-away-assets", fields["name"])
    source = Source(kind="email", ref="(a trial)", date=SENT_ON)
    return candidate(Statement(field.id, text, text), field, source, said_by="", doers={})
