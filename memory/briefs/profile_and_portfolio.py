"""Words the top of a brief, which has only what the bank's own systems say."""

import re
from datetime import date

from django.utils import timezone

from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.saved_context import BriefContext
from memory.fact_as_prose import spell
from memory.facts.fact import Fact
from memory.facts.portfolio_bands import Band, bands_in
from memory.text.languages import language_called
from memory.text.markdown_escaping import SEPARATOR
from memory.text.person_and_company_names import holders_of
from memory.text.values import When

MOST_BANDS = 6
MOST_RETURNS = 3


def manner_in_words(known: MeetingFacts) -> str:
    """Return a sole holder's age, and the language and the way of contact that the bank has on record."""
    parts = []
    for birth in known.in_fields(["date-of-birth"]):
        age = age_on(known.day, birth.text)
        if age and len(holders_of(known.client_name)) == 1:
            parts.append(f"Aged {age}")
    for fact in known.in_fields(known.rules.briefs.manner):
        if fact.origin != "core-sync":
            continue
        if fact.field == "language":
            parts.append(f"In {language_called(fact.text) or fact.text}")
        elif known.secrets.kept_from_in(fact.text):
            parts.append(f"{fact.text} (but see “Careful”)")
        else:
            parts.append(fact.text)
    return SEPARATOR.join(parts)


def age_on(day: date, born: str) -> str:
    """Return the age in years, or nothing if the date of birth is not known to the day."""
    try:
        birthday = date.fromisoformat(born)
    except ValueError:
        return ""
    is_still_to_come = (day.month, day.day) < (birthday.month, birthday.day)
    return str(day.year - birthday.year - is_still_to_come)


def portfolio_in_words(known: MeetingFacts) -> str:
    """Return what the bank manages and has lent, and the latest returns beside their benchmarks."""
    fields = known.rules.briefs.portfolio
    rows = [fact for fact in known.in_fields(fields) if fact.origin == "core-sync"]
    parts = []
    for fact in rows:
        if fact.field == "managed-assets" and fact.amount:
            parts.append(f"{fact.amount} with us")
        elif fact.field == "liabilities" and fact.amount and fact.amount.value:
            parts.append(f"{fact.amount} borrowed from us")
    returns = [fact for fact in rows if fact.field == "performance" and fact.cells.get("portfolio")]
    latest_year = max(map(_year_of_period, returns), default="")
    for fact in [fact for fact in returns if _year_of_period(fact) == latest_year][:MOST_RETURNS]:
        words = f"{fact.text}: {fact.cells['portfolio']}"
        if fact.cells.get("benchmark"):
            words += f" against {fact.cells['benchmark']} for the benchmark"
        parts.append(words)
    return SEPARATOR.join(parts)


def _year_of_period(row: Fact) -> str:
    """Return the year in a period such as "Q1 2026". One without a year, such as "YTD", sorts after all."""
    year = re.search(r"\d{4}", row.text)
    return year[0] if year else "~"


def bands_of(known: MeetingFacts) -> list[Band]:
    """Return the bands to draw: the breached ones, and then the largest."""
    bands = bands_in(known.in_fields(known.rules.briefs.portfolio))
    return sorted(bands, key=lambda band: (not band.is_breached, -band.weight))[:MOST_BANDS]


def figures_in_words(context: BriefContext, oldest_sync: date | None) -> str:
    """Return a sentence on how far the figures can be relied on."""
    if not oldest_sync:
        return "No figures from the bank's systems are on file."
    synced = spell(When.of(oldest_sync))
    if context.live:
        return f"Figures read live at {timezone.localtime(context.at):%H:%M}, as they stood on {synced}."
    if context.live is None:
        return f"Figures as they were on file on {spell(When.of(context.day))}."
    if context.partly_live:
        return f"Some of the bank's figures were unavailable. Those are from {synced}."
    return f"The bank's systems were unavailable. Figures are from {synced}."
