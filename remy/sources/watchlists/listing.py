"""Defines what the lists have in common, whoever publishes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from remy.sources.watchlists.birth_dates import Birth
from remy.sources.watchlists.country_names import nationality_code

Category = Literal["sanctions", "crime", "debarment", "pep"]  # the gravest first
LONGEST_PROGRAMME = 120  # characters


class ListError(Exception):
    """Says why a file is no usable list, in words for a person."""


@dataclass(frozen=True, slots=True)
class Listing:
    """Holds one person or organisation on a list."""

    publisher: str
    id: str
    names: tuple[str, ...]  # the main name first
    weak_names: tuple[str, ...] = ()  # aliases that the publisher marks as unreliable
    is_person: bool = True
    births: tuple[Birth, ...] = ()
    nationalities: frozenset[str] = frozenset()
    category: Category = "sanctions"
    programme: str = ""  # under which sanctions, or for which office, the party is listed
    former_ids: tuple[str, ...] = ()

    @property
    def reference(self) -> str:
        """Return how a finding's source cites the entry."""
        return f"{self.publisher} {self.id}"


@dataclass
class Watchlist:
    """Holds one publisher's list as it was read from a file."""

    publisher: str
    file_name: str
    issued: date | None
    listings: list[Listing]
    has_an_end: bool = True  # If not, the file can be cut short after any line and still be read.
    aliases_apart: int | None = None  # how many aliases there are, if they come in a file of their own


def build_listing(
    publisher: str,
    id: str,
    *,
    names: Iterable[str],
    is_person: bool,
    weak_names: Iterable[str] = (),
    births: Iterable[Birth] = (),
    countries: Iterable[str] = (),
    category: Category = "sanctions",
    programmes: Iterable[str] = (),
    former_ids: Iterable[str] = (),
) -> Listing | None:
    """Return a listing without blanks and repeats, or None for an entry that has no name to match."""
    weak = _tidy(weak_names)
    strong = _tidy(names) or weak[:1]
    if not strong:
        return None
    if not id:
        raise ListError("one of its entries has no id")
    programme = ", ".join(_tidy(programmes))
    if len(programme) > LONGEST_PROGRAMME:
        programme = programme[: LONGEST_PROGRAMME - 1] + "…"
    nationalities = set()
    for country in countries:
        if code := nationality_code(country):
            nationalities.add(code)
    return Listing(
        publisher=publisher,
        id=id,
        names=strong,
        weak_names=tuple(name for name in weak if name not in strong),
        is_person=is_person,
        births=tuple(dict.fromkeys(births)),
        nationalities=frozenset(nationalities),
        category=category,
        programme=programme,
        former_ids=tuple(former_ids),
    )


def parse_issue_date(text: str) -> date | None:
    """Return the day of an ISO date or time stamp, or None if the text is neither."""
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        return None


def _tidy(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the texts in their order, with single spaces, and without empty ones or repeats."""
    tidied = []
    for text in texts:
        if words := text.split():
            tidied.append(" ".join(words))
    return tuple(dict.fromkeys(tidied))
