"""Looks up the stored facts that a policy names as counter-examples.

This checks no access, since the words go only to the reader on this machine, which shows and sends none of them. They
are looked up anew for each reader, so a fact that is forgotten, purged or erased stops counting.
"""

from collections.abc import Collection

from memory.facts.fact import WITHHELD
from memory.models.contents import FactRow


def words_of_facts(fact_ids: Collection[str]) -> dict[str, list[str]]:
    """Return the text and the quotes of each of these facts that is still on file, by its id."""
    words = {}
    for row in FactRow.objects.filter(fact_id__in=fact_ids, until=None).exclude(status__in=WITHHELD):
        quotes = [source.quote for source in row.fact.sources if source.quote]
        words[row.fact_id] = list(dict.fromkeys([*quotes, row.fact.text]))
    return words
