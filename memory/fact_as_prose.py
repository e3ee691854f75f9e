"""Words a fact as one line of prose, for pages, briefs and the command line."""

import re
from functools import lru_cache

from django.utils.dateformat import format as format_date

from memory.facts.fact import Fact
from memory.text.values import When
from policies.markdown import fill
from policies.rulebook import Rulebook

PLACEHOLDER = re.compile(r"\{(\w+)\}")  # such as {text}, in a line of the briefs policy


@lru_cache(maxsize=5000)  # Django is slow to format a date, and a list has hundreds.
def spell(when: When) -> str:
    """Write a date as precisely as it was said: 2027, March 2027 or 31 Mar 2027."""
    if when.day:
        return format_date(when.last_day, "j M Y")
    if when.month:
        return format_date(when.last_day, "F Y")
    return format_date(when.last_day, "Y")


def in_words(fact: Fact, rules: Rulebook) -> str:
    """Return the fact's text or, for a row of a table, the line that the policy makes of its cells."""
    template = rules.briefs.lines.get(fact.field, "{text}")
    values = {"text": fact.text, **fact.cells}
    if set(PLACEHOLDER.findall(template)).issubset(values):
        if not template.endswith("{text}"):
            values["text"] = fact.text.removesuffix(".")  # the line goes on after it
        return fill(template, **values)
    return fact.text


def phrase(fact: Fact, rules: Rulebook) -> str:
    """Return the fact in one line: whom it is about, its text, its amount and its date."""
    parts = [in_words(fact, rules), fact.sum_in_words]
    if fact.due:
        parts.append(spell(fact.due))
    line = " · ".join(part for part in dict.fromkeys(parts) if part)
    if fact.person:
        return f"{fact.person}: {line}"
    return line


def label_of(fact: Fact, rules: Rulebook) -> str:
    """Return the label of the fact's field, or its id if the schema no longer has it."""
    field = rules.schema.fields.get(fact.field)
    if field is None:
        return fact.field
    return field.label


def evidence(fact: Fact) -> str:
    """Return who said the fact, where and when, such as "Markus Frei, email, 3 Mar 2026"."""
    if fact.origin == "core-sync" or fact.monitor:
        origin = fact.said_by
    else:
        origin = f"{fact.said_by}, {fact.source.kind_in_words}".lstrip(", ")
    return f"{origin}, {spell(When.of(fact.source.date))}"
