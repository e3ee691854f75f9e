"""These template filters word facts and dates."""

from django import template

from memory import phrasing
from memory.facts.fact import Fact
from policies.loading import rulebook

PLAIN_NAMES = {
    "core": "Bank systems",
    "lists": "Sanctions lists",
    "sow": "Source of wealth",
    "drift": "Portfolio bands",
    "doc-expiry": "Expiring documents",
    "actions": "Tasks",
    "in-flight": "Open cases",
}

register = template.Library()
register.filter("when", phrasing.spell)
register.filter("evidence", phrasing.evidence)


@register.filter
def phrase(fact: Fact) -> str:
    return phrasing.phrase(fact, rulebook())


@register.filter
def field_label(fact: Fact) -> str:
    return phrasing.label_of(fact, rulebook())


@register.filter
def label(name: str) -> str:
    """Turn a column's name into a label: "handling_rule" becomes "Handling rule"."""
    return name.replace("_", " ").capitalize()


@register.filter
def plain_name(name: str) -> str:
    """Return what an advisor calls a run's source or a monitor."""
    return PLAIN_NAMES.get(name, name.capitalize())
