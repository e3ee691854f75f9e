"""OFAC's CSV files. They have no header, and spread one list over four files that share the entries' ids."""

import re
from collections.abc import Iterable
from pathlib import Path

from remy.sources.lists.births import births_in
from remy.sources.lists.listing import ListError, Listing, Watchlist, tidy_listing
from remy.sources.lists.rows import rows_of

MAIN, ADDRESSES, ALIASES, COMMENTS = 12, 6, 5, 2  # the files are told apart by their number of columns
BIRTH = re.compile(r"(?:^|; )(?:alt\. )?DOB ([^;]+)")
NATIONALITY = re.compile(r"(?:^|; )(?:alt\. )?(?:nationality|citizen) ([^;.]+)")
WEAK_ALIAS = re.compile(r"\b[afn]\.k\.a\. '(.+?)'(?=;|\.?\s*$)")  # OFAC keeps the good ones in the file of aliases


def is_ofac(row: list[str]) -> bool:
    if len(row) in (ADDRESSES, ALIASES) and not row[1].strip().isdigit():
        return False
    return len(row) in (MAIN, ADDRESSES, ALIASES, COMMENTS) and row[0].strip().isdigit()


class OfacFiles:
    """Collects the files in any order, then joins them."""

    def __init__(self) -> None:
        self.rows: dict[Path, list[list[str]]] = {}

    def add(self, path: Path) -> None:
        self.rows[path] = list(rows_of(path))

    def main_files(self) -> list[Path]:
        return [path for path, rows in self.rows.items() if len(rows[0]) == MAIN]

    def orphans(self) -> list[Path]:
        """Aliases and remarks whose entries are mostly missing. A few are on both of OFAC's lists."""
        known = {row[0] for row in self._all(MAIN)}
        return [
            path
            for path, rows in self.rows.items()
            if len(rows[0]) in (ALIASES, COMMENTS) and 2 * sum(row[0] in known for row in rows) < len(rows)
        ]

    def read(self, path: Path) -> Watchlist:
        aliases: dict[str, list[str]] = {}
        for id, _, _, name, _ in self._all(ALIASES):
            aliases.setdefault(id, []).append(name)
        overflow = {row[0]: row[1] for row in self._all(COMMENTS)}
        listings = (_listing(row, aliases.get(row[0], []), overflow.get(row[0], "")) for row in self.rows[path])
        count = sum(len(aliases.get(row[0], [])) for row in self.rows[path])
        return Watchlist("OFAC", path.name, None, list(filter(None, listings)), has_an_end=False, aliases_apart=count)

    def _all(self, width: int) -> Iterable[list[str]]:
        return (row for rows in self.rows.values() if len(rows[0]) == width for row in rows)


def _listing(row: list[str], aliases: list[str], overflow: str) -> Listing | None:
    id, name, kind, programmes = (cell.strip() for cell in row[:4])
    if kind.lower() in ("vessel", "aircraft"):
        return None
    if kind.lower() not in ("individual", "entity", ""):
        raise ListError("it is not in the layout of OFAC's main file")
    remarks = row[-1] + overflow
    return tidy_listing(
        "OFAC",
        id,
        names=[name, *aliases],
        weak_names=WEAK_ALIAS.findall(remarks),
        is_person=kind.lower() == "individual",
        births=[birth for day in BIRTH.findall(remarks) for birth in births_in(day)],
        countries=NATIONALITY.findall(remarks),
        programmes=programmes.split("] ["),
    )
