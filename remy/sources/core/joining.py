"""Several sources may each bring some columns of one export."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from memory.facts.fact import Source
from memory.text.strings import fold
from policies.rules.schema import Column
from remy.sources.core.columns import Typed
from remy.sources.core.feeds import Feed


class Entry(NamedTuple):
    values: dict[Column, Typed]
    sources: tuple[Source, ...]
    is_filler: bool = False


def share_out(
    columns: Sequence[Column], key: Collection[str], feeds: Sequence[Feed], client: str
) -> dict[Feed, list[Column]]:
    """Each column goes to the first feed that claims it. A feed with any share also gives its rows' key."""
    claimants = {column: [feed for feed in feeds if feed.answers_for(client, column)] for column in columns}
    return {
        feed: [column for column, rivals in claimants.items() if feed in (rivals if column.name in key else rivals[:1])]
        for feed in feeds
        if any(feed in rivals[:1] for rivals in claimants.values())
    }


def join(tables: Sequence[Sequence[Entry]], columns: Sequence[Column], key: Collection[str]) -> list[Entry]:
    """Rows with one key become one row. If a source has that key twice, pairing them would be a guess."""

    def key_of(entry: Entry) -> tuple[str, ...]:
        return tuple(fold(str(entry.values.get(column) or "")) for column in columns if column.name in key)

    groups: dict[object, list[Entry]] = defaultdict(list)
    distinct = [{tuple(one.values.values()): one for one in rows if any(one.values.values())} for rows in tables]
    repeated = {one for rows in distinct for one, n in Counter(map(key_of, rows.values())).items() if n > 1}
    for n, entry in enumerate(entry for rows in distinct for entry in rows.values()):
        groups[n if key_of(entry) in repeated else key_of(entry)].append(entry)
    return [_merged(group, columns) for group in groups.values() if not all(entry.is_filler for entry in group)]


def _merged(group: list[Entry], columns: Sequence[Column]) -> Entry:
    values = {column: value for entry in reversed(group) for column, value in entry.values.items()}
    sources = tuple(source for entry in group for source in entry.sources)
    return Entry({column: values[column] for column in columns if column in values}, sources)
