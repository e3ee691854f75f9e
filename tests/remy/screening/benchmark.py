"""Measures the recall, false alarms and speed of screening: `python -m tests.remy.screening.benchmark`.

`--tuning` takes the other half of the UN list and another seed. Change the matcher by those figures only.
`--lists FILE...` takes other real lists in place of the UN's. The invented entries then copy their birth dates.
"""

import argparse
import json
import re
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from remy.monitors.screening.names.matching import Index, ListingHit, Subject, Weights
from remy.monitors.screening.names.spelling_and_sound import analyse_word, difference_cost
from remy.sources.watchlists.list_formats import read_lists
from remy.sources.watchlists.listing import Listing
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
MOST_DISGUISED = 400  # listed persons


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
        family_name, _, given_names = listing.names[0].partition(",")
        words = f"{given_names} {family_name}".replace(",", "").title().split()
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


def find_hits(index: Index, subjects: list[Subject], *, dated: bool) -> list[list[ListingHit]]:
    """Return each subject's hits, with or without their birth date on file."""
    if not dated:
        subjects = [replace(subject, born=None) for subject in subjects]
    return index.find_hits(subjects, DEFAULT_WEIGHTS)


def count_found(listings: list[Listing], hits_per_subject: list[list[ListingHit]]) -> Count:
    """Count the subjects whose own listing is among their hits, and needs a signature."""
    found = 0
    for listing, hits in zip(listings, hits_per_subject, strict=True):
        if any(hit.listing is listing and not hit.is_namesake for hit in hits):
            found += 1
    return Count(found, len(listings))


def recall(index: Index, listings: list[Listing], seed: int, *, dated: bool) -> Counts:
    """Count, for each distortion, the listed persons who are found in spite of it."""
    persons = [listing for listing in listings[seed::2] if listing.is_person]
    if len(persons) > MOST_DISGUISED:
        persons = Random(seed).sample(persons, MOST_DISGUISED)
    counts = {}
    for distort in DISTORTIONS:
        subjects, their_listings = disguise(persons, distort, Random(seed))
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


def false_alarms(index: Index, seed: int, *, dated: bool) -> tuple[Counts, Counts, Counts]:
    """Count three kinds of ordinary clients in each group.

    They are those who need a signature, those who need one for an entry without a birth date, and those with any hit.
    """
    to_sign = {}
    to_sign_for_no_date = {}
    with_a_hit = {}
    for group in GROUPS:
        random = Random(f"{group} {seed}")
        clients = [invent_client(random, group) for _ in range(CLIENTS_PER_GROUP)]
        hits_per_client = find_hits(index, clients, dated=dated)
        to_sign[group] = count_clients(hits_per_client, lambda hit: not hit.is_namesake)
        to_sign_for_no_date[group] = count_clients(hits_per_client, lambda hit: not hit.listing.births)
        with_a_hit[group] = count_clients(hits_per_client, lambda hit: True)
    return to_sign, to_sign_for_no_date, with_a_hit


def count_clients(hits_per_client: list[list[ListingHit]], counts: Callable[[ListingHit], bool]) -> Count:
    """Count the clients who have a hit that counts."""
    return Count(sum(any(map(counts, hits)) for hits in hits_per_client), len(hits_per_client))


def invent_client(random: Random, group: str) -> Subject:
    return Subject(client_name(random, group), birthday(random))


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
    print(f"\n{title:<24}{'n':>6}{'real, dated':>16}{'real, undated':>16}{'20,000, dated':>16}{'20,000, undated':>16}")
    for row, count in columns[0].items():
        shares = "".join(f"{column[row].part / count.whole:>16.1%}" for column in columns)
        print(f"{row:<24}{count.whole:>6}{shares}")
    totals = "".join(f"{total(column):>16.2%}" for column in columns)
    print(f"{total.__name__:<30}{totals}")


def with_births_of(real: list[Listing], invented: list[Listing], random: Random) -> list[Listing]:
    """Give each invented person the birth dates of a real one, so that they are as often missing or vague."""
    real_births = [listing.births for listing in real if listing.is_person]
    listings = []
    for listing in invented:
        if listing.is_person:
            listing = replace(listing, births=random.choice(real_births))
        listings.append(listing)
    return listings


def read_listings(paths: list[Path]) -> list[Listing]:
    watchlists, problems = read_lists(paths)
    if problems:
        raise SystemExit(" ".join(problems))
    listings = []
    for watchlist in watchlists:
        listings += watchlist.listings
    return listings


def time_large_list(real: list[Listing], seed: int, *, copy_births: bool) -> Index:
    """Fill the real list up with invented entries, and return its index. Print how long 1,000 clients take."""
    random = Random(seed)
    shares = [pool["clients"] for pool in GROUPS.values()]
    clients = [invent_client(random, group) for group in random.choices(list(GROUPS), shares, k=1000)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.json")
        write_large_list(path, max(LARGE_LIST_SIZE - len(real), 1), random)
        analyse_word.cache_clear()
        difference_cost.cache_clear()
        start = time.process_time()
        invented = read_listings([path])
    if copy_births:
        invented = with_births_of(real, invented, random)
    listings = real + invented
    index = Index(listings)
    index.find_hits(clients, DEFAULT_WEIGHTS)
    seconds = time.process_time() - start
    print(f"1,000 clients, {len(listings):,} entries, of which {len(real):,} real: {seconds:.1f} s of processor")
    persons = [listing for listing in listings if listing.is_person]
    undated = sum(not person.births for person in persons)
    print(f"Listed persons without a birth date: {undated / len(persons):.1%}")
    return index


def main(seed: int, lists: list[Path]) -> None:
    """Print all the figures."""
    real = read_listings(lists or [UN_FILE])
    large_index = time_large_list(real, seed, copy_births=bool(lists))
    if not lists:
        in_arabic = recall_in_arabic_script(real, seed)
        print(f"Found by the Arabic script alone: {in_arabic.part} of {in_arabic.whole}")

    found_columns = []
    alarm_columns = []
    for index in (Index(real), large_index):
        for dated in (True, False):
            found_columns.append(recall(index, real, seed, dated=dated))
            alarm_columns.append(false_alarms(index, seed, dated=dated))
    print_table("Found", found_columns, overall)
    for place, title in enumerate(["Need a signature", "For an undated entry", "Any hit"]):
        print_table(title, [column[place] for column in alarm_columns], of_the_bank)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--lists", nargs="+", type=Path, default=[])
    options = parser.parse_args()
    main(TUNING if options.tuning else FINAL, options.lists)
