"""Invented clients and listed parties for the benchmark."""

import tomllib
from datetime import date, timedelta
from pathlib import Path
from random import Random

GROUPS = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
ONSETS = ["b", "d", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "t", "v", "z", "sh", "kh", "br", "st", "gr"]
ENDINGS = {"Slavic": ["ov", "ev", "in", "enko", "sky"], "Arabic": ["i", "awi", "ani", ""], "Iberian": ["ez", "o", "a"]}
TRADES = ["Trading", "Shipping", "Petroleum", "Industries", "Electronics", "Holding", "Logistics", "Bank", "Group"]


def birthday(random: Random) -> date:
    return date(1940, 1, 1) + timedelta(days=random.randrange(58 * 365))


def pick(random: Random, group: str, part: str) -> str:
    return random.choice(GROUPS[group][part].split()).replace("_", " ")


def rare_word(random: Random, group: str = "") -> str:
    syllables = [random.choice(ONSETS) + random.choice("aaeiou") for _ in range(random.choice([1, 2, 2, 3]))]
    return ("".join(syllables) + random.choice(ONSETS) + random.choice(ENDINGS.get(group, ["er", "a", "on"]))).title()


def given_name(random: Random, group: str) -> str:
    second_syllable = group == "Chinese" and random.random() < 0.75
    return pick(random, group, "given") + (pick(random, group, "given").lower() if second_syllable else "")


def client_name(random: Random, group: str) -> str:
    """Always a common family name, which is the hard case."""
    parts = [given_name(random, group), pick(random, group, "family")]
    if group == "Iberian" and random.random() < 0.5:
        parts.append(pick(random, group, "family"))
    elif group != "Chinese" and random.random() < 0.25:
        parts.insert(1, given_name(random, group))
    return " ".join(parts)


def listed_person(random: Random) -> list[str]:
    """The parts of a name, as full as lists give them."""
    (group,) = random.choices(list(GROUPS), [pool["listed"] for pool in GROUPS.values()])

    def family() -> str:
        is_common = random.randrange(100) < GROUPS[group]["common"]
        return pick(random, group, "family") if is_common else rare_word(random, group)

    first, second, third = (given_name(random, group) for _ in range(3))
    middle = {
        "Slavic": [second.rstrip("aeiou") + "ovich"],
        "Arabic": [second, third][: random.randrange(3)],
        "Iberian": [second, family()][random.randrange(2) :],
        "Chinese": [],
    }.get(group, [second][: random.randrange(2)])
    return [first, *middle, family()]


def listed_company(random: Random) -> list[str]:
    return [rare_word(random), *random.sample(TRADES, random.randint(1, 2)), random.choice(["LLC", "Ltd", "JSC", "SA"])]
