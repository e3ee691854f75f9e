"""Invents clients and listed parties for the benchmark."""

import tomllib
from datetime import date, timedelta
from pathlib import Path
from random import Random

# The pools of names, by origin. The file explains its figures.
GROUPS = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
# Rare words are made of these sounds, and end as is usual in their group.
ONSETS = ["b", "d", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "t", "v", "z", "sh", "kh", "br", "st", "gr"]
ENDINGS = {"Slavic": ["ov", "ev", "in", "enko", "sky"], "Arabic": ["i", "awi", "ani", ""], "Iberian": ["ez", "o", "a"]}
TRADES = ["Trading", "Shipping", "Petroleum", "Industries", "Electronics", "Holding", "Logistics", "Bank", "Group"]


def birthday(random: Random) -> date:
    """Return a day from 1940 to 1997."""
    return date(1940, 1, 1) + timedelta(days=random.randrange(58 * 365))


def common_name(random: Random, group: str, part: str) -> str:
    """Return one of the group's "given" or "family" names."""
    return random.choice(GROUPS[group][part].split()).replace("_", " ")


def rare_word(random: Random, group: str = "") -> str:
    """Return an invented word that could be a name."""
    word = ""
    for _ in range(random.choice([1, 2, 2, 3])):
        word += random.choice(ONSETS) + random.choice("aaeiou")
    word += random.choice(ONSETS)
    word += random.choice(ENDINGS.get(group, ["er", "a", "on"]))
    return word.title()


def given_name(random: Random, group: str) -> str:
    """Return a given name. Most Chinese ones have two syllables."""
    has_second_syllable = group == "Chinese" and random.random() < 0.75
    name = common_name(random, group, "given")
    if has_second_syllable:
        name += common_name(random, group, "given").lower()
    return name


def client_name(random: Random, group: str) -> str:
    """Return a client's name. It always has a common family name, which is the hard case."""
    parts = [given_name(random, group), common_name(random, group, "family")]
    if group == "Iberian" and random.random() < 0.5:
        parts.append(common_name(random, group, "family"))
    elif group != "Chinese" and random.random() < 0.25:
        parts.insert(1, given_name(random, group))
    return " ".join(parts)


def listed_family_name(random: Random, group: str) -> str:
    """Return a common or a rare family name, in the group's proportion."""
    if random.randrange(100) < GROUPS[group]["common"]:
        return common_name(random, group, "family")
    return rare_word(random, group)


def listed_person(random: Random) -> list[str]:
    """Return the parts of a name, as full as lists give them."""
    shares = [pool["listed"] for pool in GROUPS.values()]
    (group,) = random.choices(list(GROUPS), shares)
    first = given_name(random, group)
    second = given_name(random, group)
    third = given_name(random, group)
    # The middle names of every group are drawn, whichever is used. Drawing fewer would change the published figures.
    middle_names_by_group = {
        "Slavic": [second.rstrip("aeiou") + "ovich"],
        "Arabic": [second, third][: random.randrange(3)],
        "Iberian": [second, listed_family_name(random, group)][random.randrange(2) :],
        "Chinese": [],
    }
    usual_middle_names = [second][: random.randrange(2)]
    middle_names = middle_names_by_group.get(group, usual_middle_names)
    return [first, *middle_names, listed_family_name(random, group)]


def listed_company(random: Random) -> list[str]:
    """Return the parts of a company's name: a rare word, one or two trades, and a legal form."""
    name = rare_word(random)
    trades = random.sample(TRADES, random.randint(1, 2))
    legal_form = random.choice(["LLC", "Ltd", "JSC", "SA"])
    return [name, *trades, legal_form]
