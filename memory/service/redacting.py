"""Whatever screening a fact has had before, the write service screens it itself."""

from memory.check.matching import Judge
from memory.facts.fact import Fact
from memory.text.strings import search_words
from policies.rules.schema import Field

LONGEST_LABEL = 3  # words: a longer cell is free text, even in a field that is carved out


def redacted(fact: Fact, field: Field, judge: Judge, *, is_carved_out: bool) -> Fact:
    """With a mark in place of each excluded passage."""
    if fact.origin in ("core-sync", "advisor-entered"):  # the cells of a mined fact are choices, or words of its quote
        fact = fact.but(cells=_cells(fact, field, judge, longer_than=LONGEST_LABEL if is_carved_out else 0))
    if is_carved_out:
        return fact
    # A quote vouches for the words that were taken from it: out of context they could be misjudged.
    quoted = {word for source in fact.sources for word in search_words(source.quote)}
    is_quoted = bool(quoted) and quoted.issuperset(search_words(fact.text))
    sources = tuple(source.but(quote=judge.redact(source.quote)) for source in fact.sources)
    return fact.but(text=fact.text if is_quoted else judge.redact(fact.text), sources=sources)


def _cells(fact: Fact, field: Field, judge: Judge, longer_than: int) -> dict[str, str]:
    wordy = (column for column in field.columns if column.type in ("text", "enum"))
    free = {column.name for column in wordy if fact.cells.get(column.name) not in column.choices}
    return {
        name: judge.redact(value) if name in free and len(value.split()) > longer_than else value
        for name, value in fact.cells.items()
    }
