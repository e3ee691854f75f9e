"""What the lists have in common, whoever publishes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from remy.sources.lists.births import Birth
from remy.sources.lists.nationalities import nationality_code

__all__ = ["Birth", "Category", "ListError", "Listing", "Watchlist", "tidy_listing"]

Category = Literal["sanctions", "pep"]
PROGRAMME_LENGTH = 120


class ListError(Exception):
    """Why a file is no usable list, in words for a person."""


@dataclass(frozen=True, slots=True)
class Listing:
    publisher: str
    id: str
    names: tuple[str, ...]  # the main name first
    weak_names: tuple[str, ...] = ()
    is_person: bool = True
    births: tuple[Birth, ...] = ()
    nationalities: frozenset[str] = frozenset()
    category: Category = "sanctions"
    programme: str = ""
    former_ids: tuple[str, ...] = ()


@dataclass
class Watchlist:
    publisher: str
    file_name: str
    issued: date | None
    listings: list[Listing]
    has_an_end: bool = True  # else it can be cut short after any line and still be read
    aliases_apart: int | None = None  # how many there are, if they come in a file of their own


def tidy_listing(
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
    """A listing without blanks and repeats, or None for an entry that has no name to match."""
    good, weak = _distinct(names), _distinct(weak_names)
    good = good or weak[:1]
    if not good:
        return None
    if not id:
        raise ListError("one of its entries has no id")
    programme = ", ".join(_distinct(programmes))
    return Listing(
        publisher=publisher,
        id=id,
        names=good,
        weak_names=tuple(name for name in weak if name not in good),
        is_person=is_person,
        births=tuple(dict.fromkeys(births)),
        nationalities=frozenset(filter(None, map(nationality_code, countries))),
        category=category,
        programme=programme if len(programme) <= PROGRAMME_LENGTH else programme[: PROGRAMME_LENGTH - 1] + "…",
        former_ids=tuple(former_ids),
    )


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))
