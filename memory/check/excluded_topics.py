"""This module puts a fact through the exclusion screen.

The write service screens every fact itself, whatever screen the fact has passed before.
"""

from memory.check.judge import Judge
from memory.check.six_questions import is_own_value
from memory.facts.fact import Fact
from memory.text.folding import search_words
from policies.rulebook import Rulebook
from policies.rules.schema import Field

MAX_LABEL_WORDS = 3  # a longer cell is free text, even in a field that the policy carves out of the screen


def redact_fact(fact: Fact, rules: Rulebook, judge: Judge) -> Fact:
    """Return a new fact with a mark in place of each excluded passage."""
    field = rules.schema.fields[fact.field]
    is_structured = is_own_value(fact, field) or fact.source.kind == "list"
    is_carved_out = is_structured and rules.needs_no_screen(field)
    return _redact(fact, field, judge, is_carved_out=is_carved_out)


def is_excluded(fact: Fact, rules: Rulebook, judge: Judge) -> bool:
    """Return whether the screen would take anything out of a stored fact, even one whose field is gone."""
    field = rules.schema.fields.get(fact.field)
    if field is None:
        field = Field(id=fact.field, page=fact.page, topic=fact.topic, label="", ownership="mined")
    is_carved_out = is_own_value(fact, field) and rules.needs_no_screen(field)
    return _redact(fact, field, judge, is_carved_out=is_carved_out) != fact


def _redact(fact: Fact, field: Field, judge: Judge, *, is_carved_out: bool) -> Fact:
    """Screen a fact's cells, quotes and text. In a field that is carved out, only long cells are screened."""
    # The cells of a mined fact need no screen: they are choices, or words of its quote.
    if fact.origin in ("core-sync", "advisor-entered"):
        longer_than = MAX_LABEL_WORDS if is_carved_out else 0
        fact = fact.but(cells=_redact_cells(fact, field, judge, longer_than))
    if is_carved_out:
        return fact

    sources = tuple(source.but(quote=judge.redact(source.quote)) for source in fact.sources)
    # A quote vouches for the words that were taken from it: out of context they could be misjudged.
    if _has_only_quoted_words(fact):
        return fact.but(sources=sources)
    return fact.but(text=judge.redact(fact.text), sources=sources)


def _has_only_quoted_words(fact: Fact) -> bool:
    """Return whether every word of the fact's text stands in one of its quotes."""
    quoted_words: set[str] = set()
    for source in fact.sources:
        quoted_words.update(search_words(source.quote))
    return bool(quoted_words) and quoted_words.issuperset(search_words(fact.text))


def _redact_cells(fact: Fact, field: Field, judge: Judge, longer_than: int) -> dict[str, str]:
    """Return the fact's cells, with those screened that hold free text of more than so many words."""
    free_text_columns = set()
    for column in field.columns:
        if column.type in ("text", "enum") and fact.cells.get(column.name) not in column.choices:
            free_text_columns.add(column.name)

    cells = dict(fact.cells)
    for name, cell in fact.cells.items():
        if name in free_text_columns and len(cell.split()) > longer_than:
            cells[name] = judge.redact(cell)
    return cells
