"""Distorts a listed name in the ways in which a bank's records may differ from a list.

Each distortion takes the words of the name, and returns None if it does not apply to them.
"""

import re
from collections.abc import Callable
from random import Random
from string import ascii_lowercase

Distortion = Callable[[list[str], Random], str | None]

# How other languages spell what English spells so.
CUSTOMS = [
    {"sh": "sch", "ch": "tsch", "kh": "ch", "zh": "sch", "j": "dsch", "v": "w", "y": "j", "ou": "u"},  # German
    {"sh": "ch", "ch": "tch", "u": "ou", "j": "dj", "y": "i", "w": "ou", "q": "k"},  # French
    {"i": "ee", "u": "oo", "q": "k", "ai": "ay", "ei": "ey"},  # South Asian
    {"u": "o", "i": "e", "q": "gh", "w": "v", "dh": "z", "th": "s"},  # Persian
]
# Each row holds the spellings of one name.
VARIANTS = [
    "Mohammed Muhammad Mohamed Mohammad Muhammed Mohamad",
    "Ahmed Ahmad Achmed",
    "Hussein Husayn Hussain Hossein Husain",
    "Yusuf Youssef Yousef Yousuf Jussuf",
    "Abdul Abdel Abdoul",
    "Omar Umar Oumar",
    "Osman Uthman Othman Usman",
    "Hassan Hasan Hassane",
    "Said Saeed Sayeed",
    "Ibrahim Ebrahim Ibraheem Brahim",
    "Khalid Khaled Chalid",
    "Mahmoud Mahmud Mahmood",
    "Mustafa Mostafa Moustapha",
    "Ali Aly",
    "Ri Lee Rhee",
    "Pak Park Bak",
    "Choe Choi",
]
ACCENTS = {"a": "áâä", "e": "éèë", "i": "íï", "o": "óö", "u": "úü", "c": "ç", "s": "šş", "n": "ñ"}


def unchanged(words: list[str], random: Random) -> str:
    return " ".join(words)


def family_name_first(words: list[str], random: Random) -> str:
    *given_names, family_name = words
    comma = random.choice([",", ""])
    return f"{family_name.upper()}{comma} {' '.join(given_names)}"


def shuffled(words: list[str], random: Random) -> str:
    return " ".join(random.sample(words, len(words)))


def with_title(words: list[str], random: Random) -> str:
    title = random.choice(["Mr", "Dr.", "Prof. Dr.", "Herr", "Sheikh"])
    return " ".join([title, *words])


def with_accents(words: list[str], random: Random) -> str:
    """Put an accent on about a third of the letters that can take one."""
    letters = []
    for letter in " ".join(words):
        if random.random() < 0.3:
            letters.append(random.choice(ACCENTS.get(letter, letter)))
        else:
            letters.append(letter)
    return "".join(letters)


def hyphens_and_spaces(words: list[str], random: Random) -> str:
    """Drop one space or hyphen, or put the other in its place."""
    name = " ".join(words)
    gap = random.choice(list(re.finditer("[ -]", name)))
    other_sign = "-" if gap[0] == " " else " "
    return name[: gap.start()] + random.choice(["", other_sign]) + name[gap.end() :]


def one_middle_name_less(words: list[str], random: Random) -> str | None:
    if len(words) < 3:
        return None
    dropped = random.randrange(1, len(words) - 1)
    return " ".join(words[:dropped] + words[dropped + 1 :])


def first_and_last_only(words: list[str], random: Random) -> str | None:
    if len(words) < 3:
        return None
    return f"{words[0]} {words[-1]}"


def extra_middle_name(words: list[str], random: Random) -> str:
    middle_name = random.choice(["Karim", "Joseph", "Maria", "Ivanovich", "Nabil", "Paul"])
    return " ".join([words[0], middle_name, *words[1:]])


def middle_initial(words: list[str], random: Random) -> str | None:
    if len(words) < 3:
        return None
    first, middle, *rest = words
    return " ".join([first, f"{middle[0]}.", *rest])


def typo(words: list[str], random: Random) -> str:
    """Swap two neighbouring letters, drop or replace one of them, or put a stray letter between them."""
    name = " ".join(words)
    position = random.choice([match.start() for match in re.finditer(r"\w(?=\w)", name)])
    first, second = name[position : position + 2]
    stray = random.choice(ascii_lowercase)
    slips = [second + first, first, second, first + stray, stray + second, first + stray + second]
    return name[:position] + random.choice(slips) + name[position + 2 :]


def transliterated(words: list[str], random: Random) -> str | None:
    """Spell the name as another language would."""
    name = " ".join(words).lower()
    custom = random.choice(CUSTOMS)
    longest_first = sorted(custom, key=len, reverse=True)
    respelt = re.sub("|".join(longest_first), lambda match: custom[match[0]], name)
    if respelt == name:
        return None
    return respelt.title()


def known_variant(words: list[str], random: Random) -> str | None:
    """Put another spelling in the place of each word that has one in `VARIANTS`."""
    respelt = [random.choice(_other_spellings(word)) for word in words]
    if respelt == words:
        return None
    return " ".join(respelt)


def _other_spellings(word: str) -> list[str]:
    """Return the other spellings of a word, or the word itself if it has none."""
    for row in VARIANTS:
        spellings = row.split()
        if word in spellings:
            spellings.remove(word)
            return spellings
    return [word]


def typo_and_other_order(words: list[str], random: Random) -> str:
    return family_name_first(typo(words, random).split(), random)


DISTORTIONS: list[Distortion] = [
    unchanged,
    family_name_first,
    shuffled,
    with_title,
    with_accents,
    hyphens_and_spaces,
    one_middle_name_less,
    first_and_last_only,
    extra_middle_name,
    middle_initial,
    typo,
    transliterated,
    known_variant,
    typo_and_other_order,
]
