"""Finds where words stand: in any folder and any state of a fact, and in the rows outside the folders.

Purge, erasure and requests for access build on it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import and_
from typing import NamedTuple

from django.apps import apps
from django.db.models import Q, QuerySet
from django.forms import model_to_dict

from memory.models import Client, Worded
from memory.models.contents import Entry, FactRow
from memory.text.folding import search_words
from memory.text.grammar import Span
from memory.text.person_and_company_names import holders_of
from memory.text.phrase_search import WORD, Phrases, strings_in

MAIL_ADDRESS = re.compile(r"[^\s,;]+@[^\s,;]+")  # one address in a cell that may list several
SHORTEST_SURNAME = 3  # letters, to be searched for by itself
# What an officer calls the rows outside the folders, by the name of their model.
ROW_LABELS = {
    "message": "A chat message",
    "unfiled": "A “Whose is this?” card",
    "unsaved": "A card that is not saved yet",
    "briefing": "A brief",
    "appointment": "The subject of a calendar entry",
    "clue": "A note for the monitors",
    "run": "The remarks of a run",
    "seen file": "The name of an unread file",
    "unread item": "The name of an unread attachment",
}


class Search(NamedTuple):
    """A search is one way of finding words. What it finds starts unticked if it has a doubt."""

    spans_in: Callable[[str], list[Span]]
    doubt: str = ""


def hits_in(text: str, searches: Iterable[Search]) -> Iterator[tuple[Search, list[Span]]]:
    """Yield what each search finds in the text, beyond what the searches before it have found."""
    found: list[Span] = []
    for search in searches:
        spans = [span for span in search.spans_in(text) if not _is_within(span, found)]
        if spans:
            found += spans
            yield search, spans


def _is_within(span: Span, others: list[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)


def folders_with(phrases: list[str], among: QuerySet[Client]) -> list[Client]:
    """Return the clients whose folder has, or has ever had, one of the phrases."""
    # The database narrows the search. The journal, which holds all of a client's past, decides.
    likely: set[str] = set()
    for phrase in phrases:
        if not WORD.search(phrase):
            continue
        in_a_fact = reduce(and_, [Q(words__contains=word) for word in search_words(phrase)])
        in_the_journal = reduce(and_, [Q(journal__icontains=word) for word in WORD.findall(phrase)])
        likely.update(FactRow.objects.filter(in_a_fact).values_list("client", flat=True).distinct())
        likely.update(Entry.objects.filter(in_the_journal).values_list("client", flat=True).distinct())
    wanted = Phrases(phrases)
    return [client for client in among.filter(pk__in=likely).order_by("pk") if _journal_has(client, wanted)]


def _journal_has(client: Client, phrases: Phrases) -> bool:
    """Return whether one of the phrases is in a fact or a change that the client's journal records."""
    for entry in Entry.objects.filter(client=client).iterator():
        payload = entry.record["payload"]
        if phrases.occur_in([payload["facts"], payload["changes"]]):
            return True
    return False


def worded_rows() -> Iterator[tuple[Worded, list[str]]]:
    """Yield each row outside the folders that can hold someone's words, with its texts."""
    for model in apps.get_models():
        if issubclass(model, Worded):
            for row in model._default_manager.order_by("pk").iterator():
                yield row, texts_in(row)


def texts_in(row: Worded) -> list[str]:
    """Return every string in a row's columns, each once."""
    return list(dict.fromkeys(strings_in(model_to_dict(row))))


def names_of(client: Client) -> list[str]:
    """Return each name and address that the client has had, and their surname."""
    rows = FactRow.objects.filter(client=client, field__in=("name", "email"), data__origin="core-sync")
    field_by_text = {row.fact.text: row.field for row in rows.exclude(status="purged")}
    field_by_text[client.name] = "name"
    people = []
    addresses = []
    for text, field in field_by_text.items():
        if field == "name":
            people += spellings_of(text)
        else:
            addresses += MAIL_ADDRESS.findall(text)

    surnames = set()
    for person in people:
        surname = person.split()[-1]
        if len(surname) >= SHORTEST_SURNAME:
            surnames.add(surname)
    return list(dict.fromkeys([*people, *addresses, *sorted(surnames)]))


def spellings_of(name: str) -> list[str]:
    """Return an account's name, and the name of each person in it."""
    return list(dict.fromkeys([name, *holders_of(name)]))


def label_of_row(row: Worded) -> str:
    """Return what an officer would call a row outside the folders."""
    name = str(row._meta.verbose_name)
    return ROW_LABELS.get(name, name.capitalize())
