"""Where words stand, in any folder and any state, and in the rows outside the folders."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from operator import and_

from django.apps import apps
from django.db.models import Q, QuerySet
from django.forms import model_to_dict

from memory.facts.fact import Fact
from memory.facts.people import people_in
from memory.facts.phrases import WORD, Phrases, strings_in
from memory.facts.text import search_words
from memory.models import Client, Entry, FactRow, Worded


def folders_with(phrases: list[str], among: QuerySet[Client]) -> list[Client]:
    """The database narrows the search; the journal, which holds all of a client's past, decides."""
    likely: set[str] = set()
    for phrase in filter(WORD.search, phrases):
        folded = reduce(and_, (Q(words__contains=word) for word in search_words(phrase)))
        spelled = reduce(and_, (Q(journal__icontains=word) for word in WORD.findall(phrase)))
        likely.update(FactRow.objects.filter(folded).values_list("client", flat=True).distinct())
        likely.update(Entry.objects.filter(spelled).values_list("client", flat=True).distinct())
    wanted = Phrases(phrases)

    def has_them(client: Client) -> bool:
        payloads = (entry.record["payload"] for entry in Entry.objects.filter(client=client).iterator())
        return any(wanted.occur_in([payload["facts"], payload["changes"]]) for payload in payloads)

    return list(filter(has_them, among.filter(pk__in=likely).order_by("pk")))


def mentions(fact: Fact, phrases: Phrases) -> bool:
    return phrases.occur_in(
        [fact.text, fact.person, fact.said_by, fact.cells, [[s.ref, s.quote] for s in fact.sources]]
    )


def rows_with(phrases: Phrases, naming: Collection[str] = ()) -> Iterator[Worded]:
    """Also those that have one of the ids in `naming`."""
    for model in apps.get_models():
        for row in model._default_manager.iterator() if issubclass(model, Worded) else ():
            assert isinstance(row, Worded)
            values = model_to_dict(row)
            if phrases.occur_in(values) or any(text in naming for text in strings_in(values)):
                yield row


def names_of(client: Client) -> list[str]:
    """Each name and address that the client has had, and their surname unless someone else here bears it."""
    rows = FactRow.objects.filter(client=client, field__in=("name", "email"), data__origin="core-sync")
    values = {row.fact.text: row.field for row in rows.exclude(status="purged")} | {client.name: "name"}
    addresses = [
        one for text, field in values.items() if field == "email" for one in re.findall(r"[^\s,;]+@[^\s,;]+", text)
    ]
    people = [person for text, field in values.items() if field == "name" for person in _spellings(text)]
    others = FactRow.objects.filter(field__in=("name", "household"), until=None).exclude(client=client)
    surnames = {person.split()[-1] for person in people}
    unique = [
        name
        for name in sorted(surnames)
        if not others.filter(words__contains=" ".join(["", *search_words(name)])).exists()
    ]
    return list(dict.fromkeys([*people, *addresses, *unique]))


def namesakes(names: Iterable[str], among: QuerySet[Client]) -> list[str]:
    """The ids of the clients whose own name has one of these in it."""
    phrases = Phrases(names)
    return [key for key, name in among.values_list("pk", "name") if phrases.occur_in(_spellings(name))]


def _spellings(name: str) -> list[str]:
    return list(dict.fromkeys([name, *people_in(name)]))
