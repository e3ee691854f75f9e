"""Numbers in prose, in figures or in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from memory.facts.date_words import YEAR_CUE
from memory.facts.letters import REACH, after, before, flatten, language_at, spaced
from memory.facts.money_words import COUNTED, CURRENCY, PERCENT, PERIOD, TRAILING_CURRENCY
from memory.facts.number_words import (
    CLAUSE_ENDS,
    FALSE_FRIENDS,
    NEVER_ALONE,
    NOTHING_COUNTED,
    NUMBERS,
    SPANISH_ONLY,
    SPANISH_SIGNS,
    WITH_UMLAUT,
    WORDS,
    quick_any_of,
)
from memory.facts.values import Found

FIGURE = re.compile(
    r"(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[' .,])\d{3}(?:(?P=mark)\d{3}){0,4})|\d{1,15})"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d{1,8}))?(?![.,:/']?\d)"
)
WORD = re.compile(rf"[\s-]?({quick_any_of(WORDS)})")
# Speech recognition ends a sentence where the speaker draws breath: "12. Million, euros."
STRAY_MARK = re.compile(
    r"[.,](?= (?:thousand|[mb]illion|tausend|millionen|mila|milioni|millones"
    r"|millions(?= d'euros| de (?:francs|dollars)))"
    rf"(?:{CLAUSE_ENDS}| (?:d[ei] |d')?{TRAILING_CURRENCY}\b))"
)
SAID_POINT = re.compile(r" (?:point|komma|virgule|virgola) ([0-9]{1,2})\b(?![.,:]\d)")  # "2 point 5"
START = re.compile(
    r"(?P<idiom>(?<![\d.,'])(?<!\d )(?:\+\d\d ?|\b0[1-9]|\b00[1-9])(?:[ ()/-]{0,2}\d){7,13}"  # telephone
    r"|\b[a-z]{2}\d\d(?: ?\d{4}){3,7}(?: ?\d{1,3})?"  # IBAN
    r"|\b(?:p(?:er|our)[ -]cento?|grazie mille|mille (?:grazie|mercis?|fois)|thanks a million|tausend dank"
    r"|tuu?sig dank|mil gracias|por ciento|at one point(?= \w+(?:ty|teen)\b))\b)"
    r"|(?<!\d[.,:/'])(?<!\d)\d|\b[^\W\d]"
)

# A numeral is a run of parts: d figure, n word below a hundred, a "one" or an article, i English "a", f "half a",
# p "and a half" or decimals, z zero, & "and", e Italian "e", h hundred, c "quinientos", T thousand, M million,
# B billion, k an abbreviated scale.
HUNDREDS = "(?:[nai]?h|c)(?:&?[na](?!h))?"
GROUP = f"(?:{HUNDREDS}|n)"
COUNT = f"(?:[ndaz]p|{GROUP}|[daf])"
GRAMMAR = re.compile(
    f"(?:{COUNT}|i)(?:B(?:p|e?{GROUP}M)?|M(?:p|e?{GROUP}T{GROUP}?)?)"
    f"|(?:{COUNT}|i)?T(?:[&e]?{HUNDREDS}(?![hTMk])|&?n(?![hTMkp]))?|{COUNT}k|[ndaz]p|{GROUP}|d|a"
)
# What speech leaves of the next lower place: "un million deux", "un milione e duecento".
TAIL = re.compile(f"e?(?:{HUNDREDS}|[na])(?![hTMBkp])")
LONGEST = 14  # parts
COUNTED_BY_ONE = rf" ?(?:{PERCENT}|(?:week|month|year|child|son|daughter|grandchild)\b)"
VAGUE = (
    r"\b(?:few|several|some|many|couple(?: of)?|paar|einige|mehrere|quelques|plusieurs|varios)(?: hundred| hundert)? "
)
# "Il 15 mio marito", "2 grand-children", "le 3 m'arrange", "200 m²".
NO_SCALE = r"(?:mi[oa] (?!(?:d[aei]|in|al|per|presso)\b|all')[a-z]|grand[ -]?(?:child|kid|son|daughter|p[ai])|m['²³])"
PRICED = rf" (?:d[ei] |d')?{TRAILING_CURRENCY}\b|{PERIOD}"
MEASURE = rf" ?{PERCENT}|[ -](?:{COUNTED}|(?:year|month|week|day|hour|second)s?\b)"
BETWEEN = r"\b(?:between|zwischen|entre|tra|fra) "
BEFORE_A_TIME = r"\b(?:at|by|until|till|before|after|(?:today|tomorrow|\w+day),?) (?:about |around )?"
AFTER_A_TIME = r" (?:[ap]\.?m\b|o'clock|in the (?:morning|afternoon|evening)|tomorrow|today|tonight|on \w+day)"
SPOKEN_YEARS = range(2001, 2050)


@dataclass(frozen=True, slots=True)
class Numeral:
    """A number, with what its spelling says about whether it is money."""

    value: Decimal
    start: int
    end: int
    scale: int
    grouped: bool
    spoken_year: bool = False


class Part(NamedTuple):
    kind: str
    value: Decimal
    end: int
    word: str = ""


class Ambiguous(Exception):
    """The words up to `end` are a number, but there are two ways to read them."""

    def __init__(self, end: int) -> None:
        self.end = end


def find_numbers(text: str) -> list[Found[Decimal]]:
    return [Found(numeral.value, numeral.start, numeral.end) for numeral in find_numerals(text)]


@lru_cache(maxsize=256)  # a passage is searched for amounts, dates and numbers, and several times for each
def find_numerals(text: str) -> tuple[Numeral, ...]:
    return tuple(_numerals(text))


def is_spanish(flat: str, position: int) -> bool:
    """Return whether words near the position are Spanish."""
    return bool(re.compile(SPANISH_SIGNS).search(flat, max(0, position - REACH), position + REACH))


def _numerals(text: str) -> Iterator[Numeral]:
    flat = flatten(text)
    position = 0
    while start := START.search(flat, position):
        position = start.end()
        if start["idiom"]:
            continue
        try:
            numeral = _numeral(text, flat, start.start())
        except Ambiguous as ambiguous:
            position = ambiguous.end
            continue
        if numeral:
            position = numeral.end
            yield numeral


def _numeral(text: str, flat: str, start: int) -> Numeral | None:
    figure = FIGURE.match(flat, start)
    said = _parts(text, flat, start, figure)
    if not said:
        return None
    if year := _year_in_pairs(said, flat, start):
        return year
    said = _with_unsaid_hundred(said, flat, start)
    parts = _grammatical(said, flat)
    if not parts or _is_no_number(parts, text, flat, start):
        return None
    parts = _with_unsaid_scale(parts, said[len(parts) :], flat, start)

    end = parts[-1].end
    if parts[-1].word in ("mio", "mia", "mrd", "tsd") and after(r"\.", flat, end):
        end += 1
    scale = max((int(part.value) for part in parts if part.kind in "TMBk"), default=1)
    value = _total(parts)
    spoken_year = not figure and int(value) in SPOKEN_YEARS and not after(PRICED, flat, end)
    return Numeral(value, start, end, scale, grouped=bool(figure and figure["grouped"]), spoken_year=spoken_year)


def _parts(text: str, flat: str, start: int, figure: re.Match[str] | None) -> list[Part]:
    """Return the figure and the number words that stand in a row, whether or not they make one numeral."""
    if not figure:
        return _with_decimals(_whole_words(list(_words(text, flat, start)), flat))
    if flat[start - 1 : start].isalpha() and not before(rf"\b[tkm]?{CURRENCY}", flat, start):
        return []  # Q2, A380
    position = figure.end()
    if _has_stray_mark(figure):
        position += 1
    words = _with_decimals(_whole_words(list(_words(text, flat, position)), flat))
    if figure[0].isdecimal() and (decimals := SAID_POINT.match(flat, position)):
        scale = _whole_words(list(_words(text, flat, decimals.end())), flat)
        words = [Part("p", Decimal(f"0.{decimals[1]}"), decimals.end()), *scale]
    scaled = bool(words) and words[0].kind in "MBk"
    return [Part("d", _figure_value(figure, text, scaled=scaled), figure.end()), *words]


def _has_stray_mark(figure: re.Match[str]) -> bool:
    """Return whether a mark parts the figure from its scale. A year has none, and "die 2. Million" is the second."""
    flat = figure.string
    if not STRAY_MARK.match(flat, figure.end()):
        return False
    is_small = figure["decimals"] or len(figure[0]) <= 3
    return bool(is_small) and not before(r"\b(?:die|der|zur) ", flat, figure.start())


def _words(text: str, flat: str, position: int) -> Iterator[Part]:
    for _ in range(LONGEST):
        match = WORD.match(flat, position)
        if not match:
            return
        word = spaced(match[1])
        position = match.end()
        if _means_something_else(word, text, flat, match.start(1)):
            return
        kind, value = WORDS[word]
        if word == "mil" and is_spanish(flat, position):
            kind, value = WORDS["thousand"]
        if word == "e" and after(r" (?:million|milliarde)\b", flat, position):
            kind, value = WORDS["a"]  # the Swiss article
        yield Part(kind, value, position, word)


def _means_something_else(word: str, text: str, flat: str, start: int) -> bool:
    end = start + len(word)
    if word in FALSE_FRIENDS and language_at(text, end) not in ("", FALSE_FRIENDS[word]):
        return True
    if word in WITH_UMLAUT:
        return text[start:end].lower() != WITH_UMLAUT[word]
    if word in SPANISH_ONLY:
        return not is_spanish(flat, start)
    return WORDS[word].part == "k" and _only_looks_like_a_scale(word, text, flat, start)


def _only_looks_like_a_scale(word: str, text: str, flat: str, start: int) -> bool:
    if flat[start - 1 : start].isalpha():
        return word != "mil"  # "trek" is not "tre k"
    if not after(NO_SCALE, flat, start):
        return False
    if word not in ("mio", "mia"):
        return True
    if before(rf"(?:\d[.,]\d{{1,2}}|\b{CURRENCY} ?\d+) ?", flat, start):
        return False
    italian = language_at(text, start) == "it" or before(r"\buna? ", flat, start)
    return bool(italian) and not after(rf"... {CURRENCY}\b", flat, start)


def _stops_inside_a_word(part: Part, flat: str) -> bool:
    following = flat[part.end : part.end + 1]
    return following not in "½¼" and bool(after(rf"(?=\w)(?!{CURRENCY}\b)", flat, part.end))


def _whole_words(parts: list[Part], flat: str) -> list[Part]:
    """Drop the parts at the end that only begin a word, as "ten" begins "tenant"."""
    while parts and _stops_inside_a_word(parts[-1], flat):
        parts = parts[:-1]
    return parts


def _with_decimals(parts: list[Part]) -> list[Part]:
    """Join "point" and the digits after it into one part: "point two five", "virgule vingt-cinq"."""
    kinds = "".join(part.kind for part in parts)
    decimals = re.search(r"\.[zna]{1,3}", kinds)
    if not decimals:
        return parts
    digits = ""
    last = decimals.start()
    for part in parts[decimals.start() + 1 : decimals.end()]:
        if part.value % 1 or (part.value > 9 and digits.strip("0")):
            break
        digits += str(part.value)
        last += 1
        if part.value > 9:
            break
    if not digits:
        return parts
    joined = Part("p", Decimal(f"0.{digits}"), parts[last].end)
    return [*parts[: decimals.start()], joined, *parts[last + 1 :]]


def _is_english_pair(parts: list[Part]) -> bool:
    """Return whether the parts begin as "nine fifty" and "twenty thirty-one" do."""
    english = NUMBERS["en"]
    return len(parts) > 1 and parts[0].word in english and english.get(parts[1].word, 0) >= 10


def _year_in_pairs(parts: list[Part], flat: str, start: int) -> Numeral | None:
    """Read "twenty twenty-eight" and "nineteen ninety"."""
    if not _is_english_pair(parts) or parts[0].value not in (19, 20):
        return None
    end = parts[1].end
    scaled = len(parts) > 2 and parts[2].kind in "hTMBkp"
    if scaled or after(f"{MEASURE}|{PRICED}", flat, end):
        return None
    value = 100 * parts[0].value + parts[1].value
    may_be_a_guess = value in (1920, 2025, 2030, 2040)  # "twenty, thirty"
    if value >= SPOKEN_YEARS.stop or (may_be_a_guess and not before(YEAR_CUE, flat, start)):
        return None
    return Numeral(value, start, end, scale=1, grouped=False, spoken_year=True)


def _with_unsaid_hundred(parts: list[Part], flat: str, start: int) -> list[Part]:
    """Read "four fifty" as "four hundred fifty"."""
    if not _is_english_pair(parts) or parts[0].value > 9:
        return parts
    end = parts[1].end
    following = "".join(part.kind for part in parts[2:3])
    if following in ("h", "p") or after(MEASURE, flat, end):
        return parts  # "two twenty-year loans"
    if following not in ("T", "M", "k"):
        timed = before(BEFORE_A_TIME, flat, start) or after(AFTER_A_TIME, flat, end)
        if timed and parts[1].value < 60:
            raise Ambiguous(end)
        if after(rf" {TRAILING_CURRENCY}\b", flat, end):
            raise Ambiguous(end)  # "Nine fifty francs" may be 9.50.
    return [parts[0], Part("h", Decimal(100), parts[0].end), *parts[1:]]


def _with_unsaid_scale(parts: list[Part], rest: list[Part], flat: str, start: int) -> list[Part]:
    """Read "un million deux" as 1,200,000 and "six mille cinq" as 6,500."""
    if parts[0].kind == "d":
        return parts
    if len(parts) > 1 and parts[-2].kind == "T" and parts[-1].value < 10 and parts[-1].kind == "n":
        rest = [parts[-1], *rest]
        parts = parts[:-1]
    scale = parts[-1]
    match = TAIL.match("".join(part.kind for part in rest))
    if scale.kind not in "TMB" or not match:
        return parts
    tail = rest[: match.end()]
    end = tail[-1].end
    count = _total(tail)
    if _total(parts) == 2000 and count < 10 and not after(PRICED, flat, end):
        if before(YEAR_CUE, flat, start):
            return [*parts, *tail]
        if _is_tail(tail, flat, scale.end):
            raise Ambiguous(end)  # "Deux mille cinq" is 2005 or 2,500.
    if not _is_tail(tail, flat, scale.end) or (tail[0].kind == "e" and before(BETWEEN, flat, start)):
        return parts
    if count < 10:
        return [*parts, Part("p", count / 10, end)]
    if count < 100:
        raise Ambiguous(end)  # "One million twenty-five" is 1.025 or 1.25 million.
    return [*parts, Part("p", count / 1000, end)]


def _is_tail(tail: list[Part], flat: str, start: int) -> bool:
    """Return whether the words belong to the scale before them, unlike those of "a million two years ago"."""
    end = tail[-1].end
    if flat[start].isalpha() or after(f"{CLAUSE_ENDS}|{PRICED}", flat, end):
        return True
    return tail[-1].kind != "a" and bool(after(NOTHING_COUNTED, flat, end))


def _grammatical(parts: list[Part], flat: str) -> list[Part]:
    """Return the longest beginning that is a numeral and does not stop inside a word."""
    while match := GRAMMAR.match("".join(part.kind for part in parts)):
        parts = parts[: match.end()]
        if not _stops_inside_a_word(parts[-1], flat):
            return parts
        parts = _whole_words(parts, flat)
    return []


def _is_no_number(parts: list[Part], text: str, flat: str, start: int) -> bool:
    """Return whether the words are vague, or are an article or another word that is spelled like a number."""
    first = parts[0]
    if first.kind in "hT" and before(VAGUE, flat, start):
        return True
    if len(parts) > 1:
        return False
    if first.kind == "a":
        return not after(COUNTED_BY_ONE, flat, first.end)
    if first.word in FALSE_FRIENDS:
        return not (language_at(text, start) and text[start].islower())
    return first.word in NEVER_ALONE


def _figure_value(figure: re.Match[str], text: str, *, scaled: bool) -> Decimal:
    mark, written = figure["mark"], figure[0]
    if mark in (".", ",") and written.count(mark) == 1 and not figure["decimals"]:
        # 1.250 is over a thousand, except in "1.250%" and "1.250 Mio.". English commas always group.
        groups = mark == "," and language_at(text, figure.start()) in ("en", "")
        if (scaled and not groups) or after(rf" ?{PERCENT}", figure.string, figure.end()):
            return Decimal(written.replace(",", "."))
    whole = re.sub(r"\D", "", figure["grouped"] or re.split("[.,]", written)[0])
    return Decimal(f"{whole}.{figure['decimals'] or ''}")


def _total(parts: list[Part]) -> Decimal:
    total = count = Decimal(0)
    scale = Decimal(1)
    for kind, value, *_ in parts:
        if kind == "h":
            count = (count or 1) * value
        elif kind in "TMBk":
            total += (1 if parts[0].kind == kind else count) * value
            count, scale = Decimal(0), value
        else:
            count += value * scale if kind == "p" else value
    total += count
    return Decimal(int(total)) if total == int(total) else total
