"""Weighs how far a birth date and a nationality speak for or against a match, and says so for a compliance officer."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from rapidfuzz.distance import OSA

from memory.text.countries import country_name
from remy.sources.watchlists.birth_dates import Birth
from remy.sources.watchlists.listing import Listing

# How far an identifier, which is a birth date or a nationality, supports a match.
SAME = 1
DAY_AND_MONTH_SWAPPED = 0.75
WITHIN_ONE_YEAR = 0.5  # The list gives only a month or a year, and the birth date lies in it.
LOOSELY_THE_SAME = 0.25  # The birth date lies in a range of years, agrees with a 1 January, or is a slip away.
DIFFERENT = -1

PLACEHOLDER_DAYS = ((1, 1), (7, 1), (12, 31))  # the months and days that registers write when they know only a year
PLACEHOLDER_YEAR = 1900  # A date up to this year stands for none at all.
NEARLY = timedelta(days=366)  # Dates this close may differ by a slip, a swap or another calendar.


@dataclass(frozen=True, slots=True)
class MatchEvidence:
    """Holds how far something supports a match, with the phrases that say what agrees and what differs."""

    support: float = 0
    agrees: tuple[str, ...] = ()
    differs: tuple[str, ...] = ()


def compare_births(born: date | None, listing: Listing) -> MatchEvidence:
    """Return how far the birth date on file supports the match with a listing."""
    if not listing.is_person:
        return MatchEvidence(differs=("the listed party is an organisation, so no birth date can be compared",))
    if not listing.births:
        return MatchEvidence(differs=("the list gives no birth date",))
    if born is None or born.year <= PLACEHOLDER_YEAR:
        listed = _describe_births(listing.births)
        return MatchEvidence(differs=(f"no birth date is on file, the listed person was born {listed}",))

    listed_days = [birth.first for birth in listing.births if birth.is_one_day]
    if born in listed_days:
        return MatchEvidence(SAME, agrees=(f"both born {born}",))

    if born.day <= 12:
        swapped = date(born.year, born.day, born.month)
        if swapped in listed_days:
            return MatchEvidence(
                DAY_AND_MONTH_SWAPPED,
                agrees=("the same birth date with day and month swapped",),
                differs=(f"born {born}, listed as {swapped}",),
            )

    periods = [birth for birth in listing.births if born in birth]
    if periods:
        support = LOOSELY_THE_SAME
        if any(period.first.year == period.last.year for period in periods):
            support = WITHIN_ONE_YEAR
        return MatchEvidence(
            support,
            agrees=(f"born {born}, the listed person {_describe_births(periods)}",),
            differs=("the list gives no exact birth date",),
        )

    both_dates = f"born {born}, the listed person {_describe_births(listing.births)}"
    # Registers write 1 January when they know only the year.
    first_of_january = date(born.year, 1, 1)
    for day in listed_days:
        if day.year == born.year and first_of_january in (day, born):
            return MatchEvidence(LOOSELY_THE_SAME, agrees=(f"both born in {born.year}",), differs=(both_dates,))
    for day in listed_days:
        if OSA.distance(f"{born:%Y%m%d}", f"{day:%Y%m%d}") == 1:
            return MatchEvidence(
                LOOSELY_THE_SAME, agrees=("the birth dates are one slip apart",), differs=(both_dates,)
            )
    # A bare year is often worked out from an age, or from another calendar.
    for birth in listing.births:
        if not birth.is_one_day and birth.first - NEARLY <= born <= birth.last + NEARLY:
            return MatchEvidence(differs=(both_dates,))
    return MatchEvidence(DIFFERENT, differs=(both_dates,))


def plainly_differs(born: date, listing: Listing) -> bool:
    """Return whether the listed person's birth date is known to the day, and no slip could have made it this one."""
    if not listing.births or not all(birth.is_one_day for birth in listing.births):
        return False
    listed_days = [birth.first for birth in listing.births]
    if any(_is_placeholder(day) for day in (born, *listed_days)):
        return False
    # With several dates, the publisher is unsure of anything between them too.
    if min(listed_days) - NEARLY <= born <= max(listed_days) + NEARLY:
        return False
    # If the day and month agree, in either order, then the year may be mistyped.
    return all({day.day, day.month} != {born.day, born.month} for day in listed_days)


def _is_placeholder(day: date) -> bool:
    return (day.month, day.day) in PLACEHOLDER_DAYS or day.year <= PLACEHOLDER_YEAR


def compare_nationalities(on_file: frozenset[str], listing: Listing) -> MatchEvidence:
    """Return how far the nationalities on file support the match with a listing."""
    if not listing.nationalities:
        if listing.is_person:
            return MatchEvidence(differs=("the list gives no nationality",))
        return MatchEvidence()
    listed = _name_countries(listing.nationalities)
    if not on_file:
        return MatchEvidence(differs=(f"no nationality is on file, the list gives {listed}",))
    shared = on_file & listing.nationalities
    if shared:
        return MatchEvidence(SAME, agrees=(f"both nationals of {_name_countries(shared)}",))
    return MatchEvidence(
        DIFFERENT, differs=(f"a national of {_name_countries(on_file)}, the listed person of {listed}",)
    )


def _describe_births(births: Iterable[Birth]) -> str:
    """Return a phrase such as "on 1961-03-09 or in 1962"."""
    phrases = []
    for birth in births:
        if birth.is_one_day:
            phrases.append(f"on {birth}")
        else:
            phrases.append(f"in {birth}")
    return " or ".join(phrases)


def _name_countries(codes: Iterable[str]) -> str:
    return " and ".join(sorted(map(country_name, codes)))
