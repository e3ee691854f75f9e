"""What speaks for and against a match, in words for a compliance officer."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from memory.facts.countries import country_name
from remy.screening.likeness import Comparison
from remy.screening.words import Kind, Word
from remy.sources.lists.listing import Birth, Listing


@dataclass(frozen=True, slots=True)
class Evidence:
    support: float = 0  # from 1, the identifier is the same, to -1, it is another
    agrees: tuple[str, ...] = ()
    differs: tuple[str, ...] = ()


def of_name(comparison: Comparison, *, is_weak: bool, is_common: bool) -> Evidence:
    unequal = [pair for pair in comparison.pairs if pair.cost]
    if comparison.only_own or comparison.only_listed:
        agrees = "both names have " + _quoted(pair.own for pair in comparison.pairs)
    else:
        agrees = ("a similar name" if unequal else "the same name") + " in another order" * comparison.reordered
    differs = [
        f"“{pair.own.written}” is listed as “{pair.listed.written}”"
        + ", so only the initial agrees" * (Kind.INITIAL in (pair.own.kind, pair.listed.kind))
        for pair in unequal
    ]
    if comparison.only_listed:
        differs.append(f"the listed name also has {_quoted(comparison.only_listed)}")
    if comparison.only_own:
        differs.append(f"the listed name lacks {_quoted(comparison.only_own)}")
    if is_weak:
        differs.append("only a weak alias matches")
    if is_common:
        differs.append("these names are common on the lists")
    return Evidence(agrees=(agrees,), differs=tuple(differs))


def of_birth(born: date | None, listing: Listing) -> Evidence:
    if not listing.is_person:
        return Evidence(differs=("the listed party is an organisation, so no birth date can be compared",))
    if not listing.births:
        return Evidence(differs=("the list gives no birth date",))
    if born is None:
        return Evidence(differs=(f"no birth date is on file, the listed person was born {_when(listing.births)}",))
    if Birth(born, born) in listing.births:
        return Evidence(1, (f"both born {born}",))
    both = f"born {born}, the listed person {_when(listing.births)}"
    if born.day <= 12 and (swapped := date(born.year, born.day, born.month)) in _days(listing):
        return Evidence(
            0.75, ("the same birth date with day and month swapped",), (f"born {born}, listed as {swapped}",)
        )
    if periods := [birth for birth in listing.births if born in birth]:
        support = 0.5 if any(birth.first.year == birth.last.year for birth in periods) else 0.25
        return Evidence(
            support, (f"born {born}, the listed person {_when(periods)}",), ("the list gives no exact birth date",)
        )
    # Registers write 1 January when they know only the year.
    if any(day.year == born.year and date(day.year, 1, 1) in (day, born) for day in _days(listing)):
        return Evidence(0.25, (f"both born in {born.year}",), (both,))
    return Evidence(-1, differs=(both,))


def of_nationality(own: frozenset[str], listing: Listing) -> Evidence:
    if not listing.nationalities:
        return Evidence(differs=("the list gives no nationality",) * listing.is_person)
    listed = _countries(listing.nationalities)
    if not own:
        return Evidence(differs=(f"no nationality is on file, the list gives {listed}",))
    if shared := own & listing.nationalities:
        return Evidence(1, (f"both nationals of {_countries(shared)}",))
    return Evidence(-1, differs=(f"a national of {_countries(own)}, the listed person of {listed}",))


def _days(listing: Listing) -> list[date]:
    return [birth.first for birth in listing.births if birth.first == birth.last]


def _when(births: Iterable[Birth]) -> str:
    return " or ".join(f"{'on' if birth.first == birth.last else 'in'} {birth}" for birth in births)


def _countries(codes: Iterable[str]) -> str:
    return " and ".join(sorted(map(country_name, codes)))


def _quoted(words: Iterable[Word]) -> str:
    return f"“{' '.join(part.written for part in words)}”"
