"""Recall, false alarms and speed of screening: `python -m tests.screening.benchmark [--tuning]`.

`--tuning` takes the other half of the UN list and another seed. Change the matcher by those figures only.
"""

import json
import re
import sys
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from remy.screening.matching import DEFAULTS, Index, Subject
from remy.screening.words import difference, word
from remy.sources.lists import read_lists
from remy.sources.lists.listing import Listing

from .distortions import DISTORTIONS, transliterated, typo
from .files import SPECIMENS
from .population import GROUPS, birthday, client_name, listed_company, listed_person

TUNING, FINAL = 0, 1  # each is a seed and a half of the list
ENTRIES = 20_000
PER_GROUP = 500

Count = tuple[int, int]


def un_list() -> list[Listing]:
    (watchlist,), _ = read_lists([SPECIMENS / "un-consolidated.xml"])
    return watchlist.listings


def write_large_list(path: Path, size: int, random: Random) -> Path:
    """A quarter are companies. An entry has two aliases on average."""
    with path.open("w", encoding="utf-8") as file:
        for number in range(size):
            is_person = random.random() < 0.75
            words = listed_person(random) if is_person else listed_company(random)
            aliases = [random.choice([transliterated, typo])(words, random) for _ in range(random.randrange(5))]
            properties = {"name": [" ".join(words)], "alias": list(filter(None, aliases)), "topics": ["sanction"]}
            if is_person and random.random() < 0.9:
                properties["birthDate"] = [str(birthday(random))[: random.choice([4, 10, 10, 10])]]
            entity = {"id": str(number), "schema": "Person" if is_person else "Company", "properties": properties}
            print(json.dumps(entity), file=file)
    return path


def disguises(listings: list[Listing], distort, random: Random) -> list[tuple[Subject, Listing]]:
    cases = []
    for listing in listings:
        words = listing.names[0].replace(",", "").title().split()
        if listing.is_person and len(words) > 1 and (name := distort(words, random)):
            birth = random.choice(listing.births) if listing.births else None
            born = birth and birth.first + timedelta(days=random.randint(0, (birth.last - birth.first).days))
            cases.append((Subject(name, born or birthday(random)), listing))
    return cases


def recall(index: Index, listings: list[Listing], seed: int, *, dated: bool) -> dict[str, Count]:
    counts = {}
    for distort in DISTORTIONS:
        cases = disguises(listings[seed::2], distort, Random(seed))
        found = index.find_hits([subject if dated else replace(subject, born=None) for subject, _ in cases], DEFAULTS)
        right = [any(hit.listing is listing for hit in hits) for (_, listing), hits in zip(cases, found, strict=True)]
        counts[distort.__name__] = sum(right), len(right)
    return counts


def recall_in_arabic_script(listings: list[Listing], seed: int) -> Count:
    """How often the UN's Latin name, without a birth date, finds a listing that has only the UN's Arabic one."""
    persons = [one for one in listings[seed::2] if one.is_person and re.search("[ا-ي]", "".join(one.names[1:2]))]
    arabic = [replace(person, names=person.names[1:2], weak_names=()) for person in persons]
    found = Index(arabic).find_hits([Subject(person.names[0]) for person in persons], DEFAULTS)
    return sum(any(hit.listing is one for hit in hits) for one, hits in zip(arabic, found, strict=True)), len(arabic)


def false_alarms(index: Index, seed: int, *, dated: bool) -> tuple[dict[str, Count], dict[str, Count]]:
    """How many ordinary clients are flagged, and how many of them although no namesake is listed."""
    flagged, strangers = {}, {}
    for group in GROUPS:
        random = Random(f"{group} {seed}")
        clients = [Subject(client_name(random, group), birthday(random)) for _ in range(PER_GROUP)]
        found = index.find_hits(clients if dated else [replace(client, born=None) for client in clients], DEFAULTS)
        alarms = [(client, hits) for client, hits in zip(clients, found, strict=True) if hits]
        flagged[group] = len(alarms), PER_GROUP
        strangers[group] = (
            sum(not any(are_namesakes(one.name, hit.name) for hit in hits) for one, hits in alarms),
            PER_GROUP,
        )
    return flagged, strangers


def are_namesakes(one: str, other: str) -> bool:
    """Every word of one name is in the other, letter for letter."""
    fewer, more = sorted((set(one.lower().split()), set(other.lower().split())), key=len)
    return fewer <= more


def overall(counts: dict[str, Count]) -> float:
    return sum(part for part, _ in counts.values()) / sum(whole for _, whole in counts.values())


def of_the_bank(counts: dict[str, Count]) -> float:
    return sum(GROUPS[group]["clients"] / 100 * part / whole for group, (part, whole) in counts.items())


def show(title: str, columns: list[dict[str, Count]], total) -> None:
    print(f"\n{title:<24}{'n':>6}{'UN, dated':>16}{'UN, undated':>16}{'20,000, dated':>16}{'20,000, undated':>16}")
    for row, (_, size) in columns[0].items():
        print(f"{row:<24}{size:>6}" + "".join(f"{column[row][0] / size:>16.1%}" for column in columns))
    print(f"{total.__name__:<30}" + "".join(f"{total(column):>16.2%}" for column in columns))


def main(seed: int) -> None:
    random = Random(seed)
    groups = random.choices(list(GROUPS), [pool["clients"] for pool in GROUPS.values()], k=1000)
    clients = [Subject(client_name(random, group), birthday(random)) for group in groups]
    un = un_list()
    with TemporaryDirectory() as folder:
        path = write_large_list(Path(folder, "large.json"), ENTRIES - len(un), random)
        word.cache_clear()
        difference.cache_clear()
        wall, processor = time.perf_counter(), time.process_time()
        (real, invented), _ = read_lists([SPECIMENS / "un-consolidated.xml", path])
        listings = real.listings + invented.listings
        large = Index(listings)
        large.find_hits(clients, DEFAULTS)
        wall, processor = time.perf_counter() - wall, time.process_time() - processor
    names = sum(len(listing.names) + len(listing.weak_names) for listing in listings)
    print(f"1,000 clients, {len(listings):,} entries, {names:,} names: {wall:.1f} s ({processor:.1f} s of processor)")

    print("Found by the Arabic script alone: {} of {}".format(*recall_in_arabic_script(un, seed)))

    settings = [(index, dated) for index in (Index(real.listings), large) for dated in (True, False)]
    show("Found", [recall(index, real.listings, seed, dated=dated) for index, dated in settings], overall)
    flagged, strangers = zip(*(false_alarms(index, seed, dated=dated) for index, dated in settings), strict=True)
    show("Flagged", flagged, of_the_bank)
    show("Flagged, no namesake", strangers, of_the_bank)


if __name__ == "__main__":
    main(TUNING if "--tuning" in sys.argv else FINAL)
