"""Words the sentence that leads an answer, and the notes on what it has counted."""

from django.template.defaultfilters import pluralize

from memory.fact_as_prose import spell
from memory.facts.currency_conversion import add_up
from memory.queries.typed.condition_labels import in_a_list
from memory.queries.typed.query import Filter, Query
from memory.queries.typed.result import ResultRow
from memory.queries.typed.selecting_rows import Selector
from memory.queries.typed.totals import amounts_to_add, total_of
from memory.text.question_words import subject_words
from memory.text.values import When

NO_DATA = "No data on file."
NOUNS = {"tasks": "open task", "meetings": "meeting", "documents": "document", "bands": "asset class"}
NONE_OF_KIND = {
    "tasks": "No such task is open.",
    "meetings": "No such meeting is on file or in the calendar.",
    "last-contact": "No client's last contact falls on those days.",
    "documents": "No such document on file expires.",
    "bands": "No weight on file is outside its band.",
    "birthdays": "No such birthday is on file.",
}

NO_ANSWER = "Remy cannot answer this."

NEAREST = "This comes nearest:"
UNSURE = "Nothing on file plainly answers this."


def summarise(
    query: Query, matching: list[ResultRow], shown: list[ResultRow], selector: Selector
) -> tuple[str, list[str]]:
    """Return the sentence and its notes. `matching` are all rows of the first filter, of which some are `shown`."""
    notes = _notes_on_comparing(query, matching, selector)
    if selector.undated:
        notes.append(f"Left out: {_count(selector.undated, 'fact')} of this kind without a date.")
    if selector.meaning.has_read_in_part:
        notes.append("There are too many facts on this subject to read them all. Ask more narrowly to reach the rest.")
    if len(query.filters) > 1:
        for about in selector.unknown_subjects:
            notes.append(f"Remy found nothing on file about “{' '.join(subject_words(about)) or about}”.")
    if not matching:
        return _sentence_for_none(query), notes

    sentence = _sentence_for_rows(query, matching, shown)
    if query.total:
        names_days = any(condition.has_days for condition in query.filters)
        total, notes_on_total = total_of(matching, selector.rates, is_from_today=not names_days)
        notes += notes_on_total
        if total and len(query.clients) == 1:
            sentence = f"{total} in all."
        elif total:
            sentence = f"{_count(len({row.client for row in matching}), 'client')}, {total} in all."
    return sentence, notes


def _sentence_for_none(query: Query) -> str:
    if any(condition.negated for condition in query.filters) or len(query.filters) != 1:
        return "No client meets these conditions."
    [condition] = query.filters
    if condition.kind != "facts":
        return NONE_OF_KIND[condition.kind]
    if condition == Filter(fields=condition.fields, about=condition.about):
        return NO_DATA
    return "No data on file meets these conditions."


def _sentence_for_rows(query: Query, matching: list[ResultRow], shown: list[ResultRow]) -> str:
    first = query.filters[0] if query.filters else Filter()
    clients = list(dict.fromkeys(row.client for row in matching))
    if len(query.clients) != 1:
        names = in_a_list([client.name for client in clients])
        if first.kind in NOUNS and not first.negated:
            return f"{_count(len(matching), NOUNS[first.kind])}, with {names}."
        return f"{_count(len(clients), 'client')}: {names}."

    if not matching[0].text:
        return f"Nothing of the kind is on file for {clients[0].name}."
    if len(shown) == 1:
        return shown[0].line
    if shown[1].is_rival and (first.about or len(shown) == 2):
        return "This is disputed, and its card is still open."
    if first.kind in NOUNS:
        return f"{_count(len(matching), NOUNS[first.kind])}."
    if first.about:
        return shown[0].line
    said = {row.fact.date for row in matching if row.fact and row.fact.origin != "core-sync"}
    if len(said) > 1:
        return f"{_count(len(matching), 'fact')} on file. The latest is of {spell(When.of(max(said)))}."
    return f"{_count(len(matching), 'fact')} on file."


def _notes_on_comparing(query: Query, rows: list[ResultRow], selector: Selector) -> list[str]:
    """Say where amounts in different currencies were compared as they stand, or could not be compared."""
    notes = []
    if selector.incomparable:
        names = in_a_list(list(dict.fromkeys(row.client.name for row in selector.incomparable)))
        amounts = _count(len(selector.incomparable), "amount")
        notes.append(f"Left out: {amounts} of {names}, for want of a currency or of the bank's rate for it.")

    is_ranked = query.order in ("largest", "smallest")
    if is_ranked and rows and not any(row.amount or row.text.endswith("%") for row in rows):
        notes.append("These have no amounts, so they are not ranked.")
    has_a_bare_figure = any(condition.has_amounts and not condition.currency for condition in query.filters)
    if has_a_bare_figure or is_ranked:
        amounts_compared = amounts_to_add(rows)
        is_mixed = len({amount.currency for amount in amounts_compared}) > 1
        if is_mixed and has_a_bare_figure:
            notes.append("No currency was named, so each amount is compared in its own.")
        elif is_mixed:
            total = add_up(amounts_compared, selector.rates, selector.rates.home)
            notes.append(total.note if len(total.parts) == 1 else "Amounts without a rate are ranked as they stand.")
    return notes


def _count(number: int, noun: str) -> str:
    ending = "es" if noun.endswith("s") else "s"
    return f"{number} {noun}{pluralize(number, ending)}"
