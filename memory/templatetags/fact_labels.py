"""These template filters word facts and dates."""

from contextlib import suppress
from datetime import date

from django import template
from django.utils.timesince import timesince

from memory import fact_as_prose
from memory.facts.fact import TEXT_LIMIT, Fact
from memory.facts.who_may_be_told import RIGHTS_IN_WORDS, right_of
from memory.queries.typed.query import Query
from memory.text.folding import search_words
from memory.text.values import When
from policies.loading import rulebook

PLAIN_NAMES = {
    "core": "Bank systems",
    "note": "CRM note",
    "notes": "CRM notes",
    "lists": "Sanctions lists",
    "whatsapp": "WhatsApp",
    "sow": "Source of wealth",
    "drift": "Portfolio bands",
    "doc-expiry": "Expiring documents",
    "actions": "Tasks",
    "in-flight": "Open cases",
    "client-stated": "The client said so",
    "firm-confirmed": "The bank's records",
    "firm-inferred": "Worked out by the bank",
    "estimated": "An estimate",
    "observed": "Seen or heard, but not from the client",
    "source-file": "Mail, calendar or a document",
    "advisor-entered": "An advisor's entry",
    "chat-observed": "A note in the chat",
    "core-sync": "The bank's systems",
    "external-live": "The web or a public list",
}
CELL_LABELS = {
    "owner": "Owed by",
    "state": "Status",
    "type": "Kind",
    "level": "Risk tolerance",
    "power": "Power of attorney",
    "date_of_birth": "Born",
    "handling_rule": "Careful:",
}
WHOSE_GOAL = {"partner": "the partner", "joint": "the couple", "family": "the family"}
GO_WITHOUT_SAYING = (("owner", "client"), ("state", "open"))
LONGEST_VALUE = 60  # characters
TIDIED_FROM = 0.75  # the share of a quote's words that its tidied text still has

register = template.Library()
register.filter("when", fact_as_prose.spell)
register.filter("evidence", fact_as_prose.evidence)


@register.filter
def phrase(fact: Fact) -> str:
    return fact_as_prose.phrase(fact, rulebook())


@register.filter
def field_label(fact: Fact) -> str:
    return fact_as_prose.label_of(fact, rulebook())


@register.filter
def label_of_field(field_id: str) -> str:
    """Return the label of a field, or its id if the schema no longer has it."""
    field = rulebook().schema.fields.get(field_id)
    return field.label if field else field_id


@register.filter
def source_in_words(cited: str) -> str:
    """Turn the change log's "email <id> of 2026-03-02" into "Email of 2026-03-02". A file keeps its name."""
    kind, _, rest = cited.partition(" ")
    if kind in ("core", "document", "transcript"):
        return rest
    _, of, day = rest.rpartition(" of ")
    return f"{kind.capitalize()} of {day}" if of else cited


@register.filter
def label(name: str) -> str:
    """Turn a column's name into a label: "handling_rule" becomes "Handling rule"."""
    return name.replace("_", " ").capitalize()


@register.filter
def details(fact: Fact) -> list[tuple[str, str]]:
    """Return a label and a value in plain words for each further cell that tells the advisor something."""
    labelled = []
    for name, cell in fact.further_cells.items():
        if (name, cell) in GO_WITHOUT_SAYING:
            continue
        if name == "owner" and cell in WHOSE_GOAL:
            labelled.append(("A goal of", WHOSE_GOAL[cell]))
        else:
            labelled.append((CELL_LABELS.get(name) or label(name), spelled(cell)))
    return labelled


@register.filter
def spelled(value: str) -> str:
    """Write a value that is a day, such as 1961-04-21, as 21 Apr 1961. Any other stays as it is."""
    with suppress(ValueError):
        when = When.parse(value)
        if when.day:
            return fact_as_prose.spell(when)
    return value


@register.filter
def plain_name(name: str) -> str:
    """Return what an advisor calls a run's source, a monitor, or a fact's basis or origin."""
    return PLAIN_NAMES.get(name, name.capitalize())


@register.filter
def ago(day: date) -> str:
    """Say roughly how long ago a day was, such as "7 months ago"."""
    return f"{timesince(day, depth=1)} ago"


@register.filter
def query_text(query: Query | None) -> str:
    """Return a typed query as the JSON that a form carries, or nothing if there is none."""
    if query is None:
        return ""
    return query.model_dump_json(exclude_defaults=True)


@register.filter
def right(fact: Fact) -> str:
    """Say what a rule or a power of attorney grants its person."""
    return RIGHTS_IN_WORDS.get(right_of(fact), right_of(fact).capitalize())


@register.filter
def bars(fact: Fact) -> bool:
    """Return whether a rule or a power of attorney withholds something from its person."""
    return right_of(fact) not in ("everything", "in force")


@register.filter
def is_prose(text: str) -> bool:
    """Return whether a text reads as a sentence, as against a name or a value."""
    return len(text) > LONGEST_VALUE or text.endswith((".", "!", "?"))


@register.filter
def has_tidied_quote(fact: Fact) -> bool:
    """Return whether the fact's text is its quote with little changed, such as an "um" or an abbreviation."""
    if fact.is_models_line or fact.is_advisors:
        return False
    text = set(search_words(fact.text))
    quote = set(search_words(fact.source.quote))
    return len(text & quote) >= TIDIED_FROM * len(quote)


@register.simple_tag
def text_limit() -> str:
    """Return how many characters a fact or a reason may have, for the `maxlength` of a field."""
    return str(TEXT_LIMIT)
