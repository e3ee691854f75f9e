"""Tells which statements in a CRM's years of notes are long over, so that they make neither a task nor a card."""

from datetime import date, timedelta

from memory.facts.fact import Fact
from memory.mining.fraud_signs import PAYMENT_FIELD
from policies.rules.schema import Schema

OVER_AFTER = timedelta(days=90)
LASTING_TOPIC = "commitments"  # A promise on fees or terms binds the bank, however old it is.


def has_run_its_course(fact: Fact, schema: Schema, today: date) -> bool:
    """Return whether it is a next step, case, payment or passing mention whose note and date are both long past."""
    if today - fact.happens <= OVER_AFTER:
        return False
    if fact.field in schema.open_item_fields:
        return fact.topic != LASTING_TOPIC
    return fact.field == PAYMENT_FIELD or schema.fields[fact.field].expires
