"""Measures the recall, false alarms and speed of screening: `python -m tests.remy.screening.benchmark [--tuning]`.

`--tuning` takes the other half of the UN list and another seed. Change the matcher by those figures only.
"""

import json
import re
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from remy.monitors.screening.names.matching import Hit, Index, Subject, Weights
from remy.monitors.screening.names.words import analyse_word, difference_cost
from remy.sources.watchlists.listing import Listing
from remy.sources.watchlists.reader import read_lists
from tests.remy.screening.distortions import DISTORTIONS, Distortion, transliterated, typo
from tests.remy.screening.files import SPECIMENS
from tests.remy.screening.population import GROUPS, birthday, client_name, listed_company, listed_person

# The weights of the shipped policy.
DEFAULT_WEIGHTS = Weights(
    flag_from=0.8, same_birth=0.2, other_birth=0.15, same_nationality=0.02, other_nationality=0.04
)
# Each of these is a seed, and picks one half of the UN list.
TUNING = 0
FINAL = 1
UN_FILE = SPECIMENS / "un-consolidated.xml"
LARGE_LIST_SIZE = 20_000
CLIENTS_PER_GROUP = 500


class Count(NamedTuple):
    """Holds for how many cases something was true, and out of how many."""

    part: int
    whole: int


Counts = dict[str, Count]  # by distortion, or by group of clients


def un_list() -> list[Listing]:
    """Return the listings of the real UN list."""
    (watchlist,), _ = read_lists([UN_FILE])
    return watchlist.listings


def write_large_list(path: Path, size: int, random: Random) -> None:
    """Write a list of invented parties in OpenSanctions' format."""
    with path.open("w", encoding="utf-8") as file:
        for number in range(size):
            print(json.dumps(invent_entity(number, random)), file=file)


def invent_entity(number: int, random: Random) -> dict:
    """Return a sanctioned party. A quarter are companies, and a party has two aliases on average."""
    is_person = random.random() < 0.75
    if is_person:
        schema = "Person"
        words = listed_person(random)
    else:
        schema = "Company"
        words = listed_company(random)
    aliases = []
    for _ in range(random.randrange(5)):
        distort = random.choice([transliterated, typo])
        if alias := distort(words, random):
            aliases.append(alias)
    properties = {"name": [" ".join(words)], "alias": aliases, "topics": ["sanction"]}
    if is_person and random.random() < 0.9:
        born = birthday(random).isoformat()
        length = random.choice([4, 10, 10, 10])  # A quarter give only the year.
        properties["birthDate"] = [born[:length]]
    return {"id": str(number), "schema": schema, "properties": properties}


def disguise(listings: list[Listing], distort: Distortion, random: Random) -> tuple[list[Subject], list[Listing]]:
    """Return each listed person to whom the distortion applies as a client, and their listings in the same order."""
    subjects = []
    their_listings = []
    for listing in listings:
        words = listing.names[0].replace(",", "").title().split()
        if not listing.is_person or len(words) < 2:
            continue
        if name := distort(words, random):
            subjects.append(Subject(name, possible_birthday(listing, random)))
            their_listings.append(listing)
    return subjects, their_listings


def possible_birthday(listing: Listing, random: Random) -> date:
    """Return a day on which the listed person may have been born."""
    if not listing.births:
        return birthday(random)
    birth = random.choice(listing.births)
    days = (birth.last - birth.first).days
    return birth.first + timedelta(days=random.randint(0, days))


def find_hits(index: Index, subjects: list[Subject], *, dated: bool) -> list[list[Hit]]:
    """Return each subject's hits, with or without their birth date on file."""
    if not dated:
        subjects = [replace(subject, born=None) for subject in subjects]
    return index.find_hits(subjects, DEFAULT_WEIGHTS)


def count_found(listings: list[Listing], hits_per_subject: list[list[Hit]]) -> Count:
    """Count the subjects whose own listing is among their hits."""
    found = 0
    for listing, hits in zip(listings, hits_per_subject, strict=True):
        if any(hit.listing is listing for hit in hits):
            found += 1
    return Count(found, len(listings))


def recall(index: Index, listings: list[Listing], seed: int, *, dated: bool) -> Counts:
    """Count, for each distortion, the listed persons who are found in spite of it."""
    counts = {}
    for distort in DISTORTIONS:
        subjects, their_listings = disguise(listings[seed::2], distort, Random(seed))
        counts[distort.__name__] = count_found(their_listings, find_hits(index, subjects, dated=dated))
    return counts


def recall_in_arabic_script(listings: list[Listing], seed: int) -> Count:
    """Count how often the UN's Latin name, without a birth date, finds a listing that has only the UN's Arabic one."""
    subjects = []
    arabic_listings = []
    for listing in listings[seed::2]:
        if not listing.is_person or len(listing.names) < 2:
            continue
        latin_name, original_name = listing.names[:2]
        if re.search("[ا-ي]", original_name):
            subjects.append(Subject(latin_name))
            arabic_listings.append(replace(listing, names=(original_name,), weak_names=()))
    return count_found(arabic_listings, find_hits(Index(arabic_listings), subjects, dated=False))


def false_alarms(index: Index, seed: int, *, dated: bool) -> tuple[Counts, Counts]:
    """Count, for each group, the ordinary clients who are flagged, and those of them who have no listed namesake."""
    flagged = {}
    flagged_without_namesake = {}
    for group in GROUPS:
        random = Random(f"{group} {seed}")
        clients = [invent_client(random, group) for _ in range(CLIENTS_PER_GROUP)]
        alarms = 0
        alarms_without_namesake = 0
        for client, hits in zip(clients, find_hits(index, clients, dated=dated), strict=True):
            if not hits:
                continue
            alarms += 1
            if not any(are_namesakes(client.name, hit.name) for hit in hits):
                alarms_without_namesake += 1
        flagged[group] = Count(alarms, CLIENTS_PER_GROUP)
        flagged_without_namesake[group] = Count(alarms_without_namesake, CLIENTS_PER_GROUP)
    return flagged, flagged_without_namesake


def invent_client(random: Random, group: str) -> Subject:
    return Subject(client_name(random, group), birthday(random))


def are_namesakes(name: str, other_name: str) -> bool:
    """Return whether every word of one name is in the other, letter for letter."""
    words = set(name.lower().split())
    other_words = set(other_name.lower().split())
    return words <= other_words or other_words <= words


def overall(counts: Counts) -> float:
    """Return the share of all cases."""
    part = sum(count.part for count in counts.values())
    whole = sum(count.whole for count in counts.values())
    return part / whole


def of_the_bank(counts: Counts) -> float:
    """Return the share of a bank's clients, with each group weighted as it is among them."""
    share = 0.0
    for group, count in counts.items():
        share += GROUPS[group]["clients"] / 100 * count.part / count.whole
    return share


def print_table(title: str, columns: list[Counts], total: Callable[[Counts], float]) -> None:
    """Print a row for each distortion or group, and a last one for the total."""
    print(f"\n{title:<24}{'n':>6}{'UN, dated':>16}{'UN, undated':>16}{'20,000, dated':>16}{'20,000, undated':>16}")
    for row, count in columns[0].items():
        shares = "".join(f"{column[row].part / count.whole:>16.1%}" for column in columns)
        print(f"{row:<24}{count.whole:>6}{shares}")
    totals = "".join(f"{total(column):>16.2%}" for column in columns)
    print(f"{total.__name__:<30}{totals}")


def time_large_list(seed: int) -> tuple[list[Listing], Index]:
    """Print how long it takes to screen 1,000 clients. Return the UN's listings, and the index of the large list."""
    random = Random(seed)
    shares = [pool["clients"] for pool in GROUPS.values()]
    clients = [invent_client(random, group) for group in random.choices(list(GROUPS), shares, k=1000)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.json")
        write_large_list(path, LARGE_LIST_SIZE - len(un_list()), random)
        analyse_word.cache_clear()
        difference_cost.cache_clear()
        wall_start = time.perf_counter()
        processor_start = time.process_time()
        (real, invented), _ = read_lists([UN_FILE, path])
        listings = real.listings + invented.listings
        index = Index(listings)
        index.find_hits(clients, DEFAULT_WEIGHTS)
        wall = time.perf_counter() - wall_start
        processor = time.process_time() - processor_start
    names = sum(len(listing.names) + len(listing.weak_names) for listing in listings)
    print(f"1,000 clients, {len(listings):,} entries, {names:,} names: {wall:.1f} s ({processor:.1f} s of processor)")
    return real.listings, index


def main(seed: int) -> None:
    """Print all the figures."""
    un_listings, large_index = time_large_list(seed)
    in_arabic = recall_in_arabic_script(un_listings, seed)
    print(f"Found by the Arabic script alone: {in_arabic.part} of {in_arabic.whole}")

    found_columns = []
    flagged_columns = []
    no_namesake_columns = []
    for index in (Index(un_listings), large_index):
        for dated in (True, False):
            found_columns.append(recall(index, un_listings, seed, dated=dated))
            flagged, flagged_without_namesake = false_alarms(index, seed, dated=dated)
            flagged_columns.append(flagged)
            no_namesake_columns.append(flagged_without_namesake)
    print_table("Found", found_columns, overall)
    print_table("Flagged", flagged_columns, of_the_bank)
    print_table("Flagged, no namesake", no_namesake_columns, of_the_bank)


if __name__ == "__main__":
    main(TUNING if "--tuning" in sys.argv else FINAL)
