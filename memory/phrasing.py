"""A fact as one line of prose."""

import re

from django.utils.dateformat import format as format_date

from memory.facts.fact import Fact
from memory.text.values import When
from policies.markdown import fill
from policies.rulebook import Rulebook


def spell(when: When) -> str:
    """As precise as it was said: 2027, March 2027 or 31 Mar 2027."""
    return format_date(when.last_day, "j M Y" if when.day else "F Y" if when.month else "Y")


def phrase(fact: Fact, rules: Rulebook) -> str:
    line, values = rules.briefs.lines.get(fact.field, "{text}"), {"text": fact.text, **fact.cells}
    text = fill(line, **values) if set(re.findall(r"\{(\w+)\}", line)) <= values.keys() else fact.text
    parts = dict.fromkeys(filter(None, (text, fact.sum_in_words, spell(fact.due) if fact.due else "")))
    return (f"{fact.person}: " if fact.person else "") + " · ".join(parts)


def contrast(other: Fact, fact: Fact, rules: Rulebook) -> str:
    """Where the two would read alike, the cells in which the other differs."""
    cells = (f"{name.replace('_', ' ')} {cell}" for name, cell in other.cells.items() if cell != fact.cells.get(name))
    words = phrase(other, rules)
    return (words == phrase(fact, rules) and ", ".join(cells)) or words


def label_of(fact: Fact, rules: Rulebook) -> str:
    field = rules.schema.fields.get(fact.field)
    return field.label if field else fact.field


def evidence(fact: Fact) -> str:
    origin = (
        fact.said_by
        if fact.origin == "core-sync" or fact.monitor
        else f"{fact.said_by}, {fact.source.kind}".lstrip(", ")
    )
    return f"{origin}, {spell(When.of(fact.source.date))}"
