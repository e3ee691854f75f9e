"""How a bank's records may differ from a list. Each gives None for a name that it does not apply to."""

import re
from random import Random
from string import ascii_lowercase

CUSTOMS = [
    {"sh": "sch", "ch": "tsch", "kh": "ch", "zh": "sch", "j": "dsch", "v": "w", "y": "j", "ou": "u"},  # German
    {"sh": "ch", "ch": "tch", "u": "ou", "j": "dj", "y": "i", "w": "ou", "q": "k"},  # French
    {"i": "ee", "u": "oo", "q": "k", "ai": "ay", "ei": "ey"},  # South Asian
    {"u": "o", "i": "e", "q": "gh", "w": "v", "dh": "z", "th": "s"},  # Persian
]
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
    return f"{words[-1].upper()}{random.choice([',', ''])} {' '.join(words[:-1])}"


def shuffled(words: list[str], random: Random) -> str:
    return " ".join(random.sample(words, len(words)))


def with_title(words: list[str], random: Random) -> str:
    return " ".join([random.choice(["Mr", "Dr.", "Prof. Dr.", "Herr", "Sheikh"]), *words])


def with_accents(words: list[str], random: Random) -> str:
    return "".join(random.choice(ACCENTS.get(c, c)) if random.random() < 0.3 else c for c in " ".join(words))


def hyphens_and_spaces(words: list[str], random: Random) -> str:
    name = " ".join(words)
    gap = random.choice(list(re.finditer("[ -]", name)))
    return name[: gap.start()] + random.choice(["", "-" if gap[0] == " " else " "]) + name[gap.end() :]


def one_middle_name_less(words: list[str], random: Random) -> str | None:
    if len(words) < 3:
        return None
    at = random.randrange(1, len(words) - 1)
    return " ".join(words[:at] + words[at + 1 :])


def first_and_last_only(words: list[str], random: Random) -> str | None:
    return f"{words[0]} {words[-1]}" if len(words) > 2 else None


def extra_middle_name(words: list[str], random: Random) -> str:
    return " ".join([words[0], random.choice(["Karim", "Joseph", "Maria", "Ivanovich", "Nabil", "Paul"]), *words[1:]])


def middle_initial(words: list[str], random: Random) -> str | None:
    return " ".join([words[0], f"{words[1][0]}.", *words[2:]]) if len(words) > 2 else None


def typo(words: list[str], random: Random) -> str:
    name = " ".join(words)
    at = random.choice([match.start() for match in re.finditer(r"\w(?=\w)", name)])
    one, other, stray = name[at], name[at + 1], random.choice(ascii_lowercase)
    slips = [other + one, one, other, one + stray, stray + other, one + stray + other]
    return name[:at] + random.choice(slips) + name[at + 2 :]


def transliterated(words: list[str], random: Random) -> str | None:
    name, custom = " ".join(words).lower(), random.choice(CUSTOMS)
    respelt = re.sub("|".join(sorted(custom, key=len, reverse=True)), lambda match: custom[match[0]], name)
    return respelt.title() if respelt != name else None


def known_variant(words: list[str], random: Random) -> str | None:
    others = {one: [other for other in row.split() if other != one] for row in VARIANTS for one in row.split()}
    respelt = [random.choice(others.get(word, [word])) for word in words]
    return " ".join(respelt) if respelt != words else None


def typo_and_other_order(words: list[str], random: Random) -> str:
    return family_name_first(typo(words, random).split(), random)


DISTORTIONS = [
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
