"""Finds numbers in prose, in figures or in words.

A numeral is read in three steps. The figure and the number words that stand in a row become parts, each of a `Kind`.
`GRAMMAR` says how many of those parts make one numeral. Their values are then added up.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from memory.text.counts_and_units import COUNTED, PERCENT
from memory.text.currency_words import CURRENCY, TRAILING_CURRENCY
from memory.text.dates.calendar_words import YEAR_CUE
from memory.text.number_and_scale_words import (
    CLAUSE_ENDS,
    FALSE_FRIENDS,
    NEVER_ALONE,
    NOTHING_COUNTED,
    NUMBERS,
    SPANISH_ONLY,
    SPANISH_SIGNS,
    WITH_UMLAUT,
    WORDS,
    Kind,
)
from memory.text.plain_spelling import REACH, after, before, flatten, language_at, quick_any_of, spaced
from memory.text.recurring_sums import PERIOD
from memory.text.values import Found

FIGURE = re.compile(
    # Digits in groups of three with the same mark between them, or plain digits.
    r"(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[' .,])\d{3}(?:(?P=mark)\d{3}){0,4})|\d{1,15})"
    # Decimals follow another mark than the groups have.
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d{1,8}))?"
    # If more digits follow, it is a date or a time.
    r"(?![.,:/']?\d)"
)
# The next number word. It needs no blank before it, because German and Italian write a numeral as one word.
NEXT_WORD = re.compile(rf"[\s-]?({quick_any_of(WORDS)})")
# Speech recognition ends a sentence where the speaker draws breath: "12. Million, euros."
STRAY_MARK = re.compile(
    r"[.,](?= (?:thousand|[mb]illion|tausend|millionen|mila|milioni|millones"
    r"|millions(?= d'euros| de (?:francs|dollars)))"
    rf"(?:{CLAUSE_ENDS}| (?:d[ei] |d')?{TRAILING_CURRENCY}\b))"
)
# Decimals in figures after a spoken point: "2 point 5".
SPOKEN_POINT = re.compile(r" (?:point|komma|virgule|virgola) ([0-9]{1,2})\b(?![.,:]\d)")

TELEPHONE = r"(?<![\d.,'])(?<!\d )(?:\+\d\d ?|\b0[1-9]|\b00[1-9])(?:[ ()/-]{0,2}\d){7,13}"
IBAN = r"\b[a-z]{2}\d\d(?: ?\d{4}){3,7}(?: ?\d{1,3})?"
IDIOM = (
    r"\b(?:p(?:er|our)[ -]cento?|grazie mille|mille (?:grazie|mercis?|fois)|thanks a million|tausend dank"
    r"|tuu?sig dank|mil gracias|por ciento|at one point(?= \w+(?:ty|teen)\b))\b"
)
# A spreadsheet writes 1.2E+06 for any number that rounds to it, so the sum itself is unknown.
EXPONENT = r"(?<![\d.,'])\d{1,15}(?:[.,]\d{1,20})?e[+-]?\d{1,3}(?!\d)"
# Something to skip, or a place where a numeral may start: the first digit of a figure or the first letter of a word.
START = re.compile(rf"(?P<skipped>{EXPONENT}|{TELEPHONE}|{IBAN}|{IDIOM})|(?<!\d[.,:/'])(?<!\d)\d|\b[^\W\d]")

# The patterns from here to `TAIL` match no text. They match the kinds of a row of parts, so each letter is a `Kind`:
# "two hundred and fifty thousand" is "nh&nT".
HUNDREDS = "(?:[nai]?h|c)(?:&?[na](?!h))?"  # "two hundred and fifty"
BELOW_A_THOUSAND = f"(?:{HUNDREDS}|n)"
WITH_FRACTION = "[ndaz]p"  # "two and a half", "nought point five"
MULTIPLIER = f"(?:{WITH_FRACTION}|{BELOW_A_THOUSAND}|[daf])"  # what can stand before a scale
BILLIONS = f"B(?:p|e?{BELOW_A_THOUSAND}M)?"  # "billion and a half", "billion two hundred million"
MILLIONS = f"M(?:p|e?{BELOW_A_THOUSAND}T{BELOW_A_THOUSAND}?)?"  # "million two hundred thousand"
THOUSANDS = f"T(?:[&e]?{HUNDREDS}(?![hTMk])|&?n(?![hTMkp]))?"  # "thousand and five", if no scale follows the five
GRAMMAR = re.compile(
    f"(?:{MULTIPLIER}|i)(?:{BILLIONS}|{MILLIONS})"
    f"|(?:{MULTIPLIER}|i)?{THOUSANDS}"
    f"|{MULTIPLIER}k"
    f"|{WITH_FRACTION}|{BELOW_A_THOUSAND}|d|a"
)
SPOKEN_DECIMALS = re.compile(r"\.[zna]{1,3}")  # "point two five"
# What speech leaves of the next lower place: "un million deux", "un milione e duecento".
TAIL = re.compile(f"e?(?:{HUNDREDS}|[na])(?![hTMBkp])")

SCALE_WORDS = {Kind.THOUSAND, Kind.MILLION, Kind.BILLION}
SCALES = {*SCALE_WORDS, Kind.SHORT_SCALE}
MOST_WORDS = 14  # in one numeral

# What follows "one" or "ein" where it is a number, and no pronoun or article.
COUNTED_BY_ONE = rf" ?(?:{PERCENT}|(?:week|month|year|child|son|daughter|grandchild)\b)"
# What stands before a scale that names no number: "a few hundred thousand".
VAGUE = (
    r"\b(?:few|several|some|many|couple(?: of)?|paar|einige|mehrere|quelques|plusieurs|varios)(?: hundred| hundert)? "
)
# What only looks like a short scale: "il 15 mio marito", "2 grand-children", "le 3 m'arrange", "200 m²".
NO_SCALE = r"(?:mi[oa] (?!(?:d[aei]|in|al|per|presso)\b|all')[a-z]|grand[ -]?(?:child|kid|son|daughter|p[ai])|m['²³])"
# What follows a sum of money: its currency or its period.
MONEY_FOLLOWS = rf" (?:d[ei] |d')?{TRAILING_CURRENCY}\b|{PERIOD}"
# What follows a percentage, a count or a length of time.
MEASURE_FOLLOWS = rf" ?{PERCENT}|[ -](?:{COUNTED}|(?:year|month|week|day|hour|second)s?\b)"
BETWEEN = r"\b(?:between|zwischen|entre|tra|fra) "
# The words around "nine thirty" that make it a time of day.
BEFORE_A_TIME = r"\b(?:at|by|until|till|before|after|(?:today|tomorrow|\w+day),?) (?:about |around )?"
AFTER_A_TIME = r" (?:[ap]\.?m\b|o'clock|in the (?:morning|afternoon|evening)|tomorrow|today|tonight|on \w+day)"
# One of these numbers in words is a year, unless a currency or a period follows.
SPOKEN_YEARS = range(2001, 2050)
# These years sound like a guess between two numbers: "twenty, thirty".
YEARS_LIKE_A_GUESS = (1920, 2025, 2030, 2040)


@dataclass(frozen=True, slots=True)
class Numeral:
    """Holds a number and its position, with what its spelling says about whether it is money."""

    value: Decimal
    start: int
    end: int
    scale: int  # 1,000 for "5k", and 1 if no scale is named
    grouped: bool  # whether marks part its thousands
    spoken_year: bool = False


class NumeralPart(NamedTuple):
    """Holds one figure or word of a numeral."""

    kind: Kind
    value: Decimal
    end: int
    word: str = ""


class Ambiguous(Exception):
    """The words up to `end` are a number, but there are two ways to read them."""

    def __init__(self, end: int) -> None:
        self.end = end


def find_numbers(text: str) -> list[Found[Decimal]]:
    """Return the value and position of each number in the text."""
    return [Found(numeral.value, numeral.start, numeral.end) for numeral in find_numerals(text)]


@lru_cache(maxsize=256)  # A passage is searched for amounts, dates and numbers, and several times for each.
def find_numerals(text: str) -> tuple[Numeral, ...]:
    """Return each numeral in the text. One that can be read in two ways is left out."""
    flat = flatten(text)
    numerals = []
    position = 0
    while candidate := START.search(flat, position):
        position = candidate.end()
        if candidate["skipped"]:
            continue
        try:
            numeral = _read_numeral(text, flat, candidate.start())
        except Ambiguous as ambiguous:
            position = ambiguous.end
            continue
        if numeral:
            numerals.append(numeral)
            position = numeral.end
    return tuple(numerals)


def _read_numeral(text: str, flat: str, start: int) -> Numeral | None:
    """Return the numeral that starts at the position, if one does."""
    figure = FIGURE.match(flat, start)
    row = _read_row(text, flat, start, figure)
    if not row:
        return None
    if year := _read_year_in_pairs(row, flat, start):
        return year

    row = _add_unsaid_hundred(row, flat, start)
    parts = _longest_numeral(row, flat)
    if not parts or _is_no_number(parts, text, flat, start):
        return None
    parts = _add_tail(parts, row[len(parts) :], flat, start)

    end = parts[-1].end
    if parts[-1].word in ("mio", "mia", "mrd", "tsd") and after(r"\.", flat, end):
        end += 1  # the stop of the abbreviation
    value = _add_up(parts)
    scale = max((int(part.value) for part in parts if part.kind in SCALES), default=1)
    if figure:
        return Numeral(value, start, end, scale, grouped=bool(figure["grouped"]))
    spoken_year = int(value) in SPOKEN_YEARS and not after(MONEY_FOLLOWS, flat, end)
    return Numeral(value, start, end, scale, grouped=False, spoken_year=spoken_year)


# Step 1: the parts that stand in a row, whether or not they make one numeral.


def _read_row(text: str, flat: str, start: int, figure: re.Match[str] | None) -> list[NumeralPart]:
    """Return the parts that stand in a row from the position, where a figure or a word begins."""
    if not figure:
        return _join_decimals(_read_words(text, flat, start))
    if _follows_a_letter(flat, start) and not before(rf"\b[tkm]?{CURRENCY}", flat, start):
        return []  # The figure is part of a name: "Q2", "A380".
    return _read_figure_and_words(text, flat, figure)


def _read_figure_and_words(text: str, flat: str, figure: re.Match[str]) -> list[NumeralPart]:
    """Return a figure and the number words after it."""
    position = figure.end()
    if _has_stray_mark(figure):
        position += 1

    point = SPOKEN_POINT.match(flat, position)
    if point and figure[0].isdecimal():
        decimals = NumeralPart(Kind.PLUS_FRACTION, Decimal(f"0.{point[1]}"), point.end())
        words = [decimals, *_read_words(text, flat, point.end())]
    else:
        words = _join_decimals(_read_words(text, flat, position))

    has_scale = bool(words) and words[0].kind in (Kind.MILLION, Kind.BILLION, Kind.SHORT_SCALE)
    value = _figure_value(figure, text, has_scale=has_scale)
    return [NumeralPart(Kind.FIGURE, value, figure.end()), *words]


def _follows_a_letter(flat: str, position: int) -> bool:
    return position > 0 and flat[position - 1].isalpha()


def _has_stray_mark(figure: re.Match[str]) -> bool:
    """Return whether a mark parts the figure from its scale. A year has none, and "die 2. Million" is the second."""
    flat = figure.string
    if not STRAY_MARK.match(flat, figure.end()):
        return False
    is_small = bool(figure["decimals"]) or len(figure[0]) <= 3
    return is_small and not before(r"\b(?:die|der|zur) ", flat, figure.start())


def _figure_value(figure: re.Match[str], text: str, *, has_scale: bool) -> Decimal:
    """Return the value of a figure, whichever marks it has for thousands and decimals."""
    written = figure[0]
    if _only_mark_is_decimal(figure, text, has_scale=has_scale):
        return Decimal(written.replace(",", "."))
    whole = figure["grouped"] or re.split("[.,]", written)[0]
    digits = re.sub(r"\D", "", whole)
    decimals = figure["decimals"] or ""
    return Decimal(f"{digits}.{decimals}")


def _only_mark_is_decimal(figure: re.Match[str], text: str, *, has_scale: bool) -> bool:
    """Return whether a figure like 1.250 is below two, as in "1.250%" and "1.250 Mio.". Elsewhere it is 1,250."""
    mark = figure["mark"]
    if mark not in (".", ",") or figure[0].count(mark) > 1 or figure["decimals"]:
        return False
    if after(rf" ?{PERCENT}", figure.string, figure.end()):
        return True
    if not has_scale:
        return False
    is_english_comma = mark == "," and language_at(text, figure.start()) in ("en", "")
    return not is_english_comma


def _read_words(text: str, flat: str, position: int) -> list[NumeralPart]:
    """Return the number words that stand in a row from the position."""
    parts: list[NumeralPart] = []
    while len(parts) < MOST_WORDS:
        match = NEXT_WORD.match(flat, position)
        if not match:
            break
        word = spaced(match[1])
        if _means_something_else(word, text, flat, match.start(1)):
            break
        position = match.end()
        meaning = WORDS[word]
        if word == "mil" and _is_spanish(flat, position):
            meaning = WORDS["thousand"]
        if word == "e" and after(r" (?:million|milliarde)\b", flat, position):
            meaning = WORDS["a"]  # the Swiss article
        parts.append(NumeralPart(meaning.kind, meaning.value, position, word))
    return _drop_word_beginnings(parts, flat)


def _is_spanish(flat: str, position: int) -> bool:
    """Return whether words near the position are Spanish."""
    return bool(re.compile(SPANISH_SIGNS).search(flat, max(0, position - REACH), position + REACH))


def _means_something_else(word: str, text: str, flat: str, start: int) -> bool:
    """Return whether a word that is spelled like a number word is another word here."""
    end = start + len(word)
    if word in FALSE_FRIENDS and language_at(text, end) not in ("", FALSE_FRIENDS[word]):
        return True
    if word in WITH_UMLAUT:
        return text[start:end].lower() != WITH_UMLAUT[word]
    if word in SPANISH_ONLY:
        return not _is_spanish(flat, start)
    return WORDS[word].kind is Kind.SHORT_SCALE and _only_looks_like_a_scale(word, text, flat, start)


def _only_looks_like_a_scale(word: str, text: str, flat: str, start: int) -> bool:
    """Return whether a short scale such as "k", "m" or "mio" is something else here."""
    if _follows_a_letter(flat, start):
        return word != "mil"  # "trek" is not "tre k"
    if not after(NO_SCALE, flat, start):
        return False
    if word not in ("mio", "mia"):
        return True
    # These two are also Italian for "my". Decimals or a currency show that they are a scale all the same.
    if before(rf"(?:\d[.,]\d{{1,2}}|\b{CURRENCY} ?\d+) ?", flat, start):
        return False
    if after(rf" {CURRENCY}\b", flat, start + len(word)):
        return False
    return language_at(text, start) == "it" or bool(before(r"\buna? ", flat, start))


def _drop_word_beginnings(parts: list[NumeralPart], flat: str) -> list[NumeralPart]:
    """Drop the parts at the end that only begin a word, as "ten" begins "tenant"."""
    while parts and _stops_inside_a_word(parts[-1], flat):
        parts = parts[:-1]
    return parts


def _stops_inside_a_word(part: NumeralPart, flat: str) -> bool:
    """Return whether letters or digits follow the part, other than a currency or a fraction sign."""
    if flat[part.end : part.end + 1] in ("", "½", "¼"):
        return False
    return bool(after(rf"(?=\w)(?!{CURRENCY}\b)", flat, part.end))


def _join_decimals(parts: list[NumeralPart]) -> list[NumeralPart]:
    """Join "point" and the digits after it into one part: "point two five", "virgule vingt-cinq"."""
    if not parts:
        return parts
    decimals = SPOKEN_DECIMALS.search(_kinds(parts))
    if not decimals:
        return parts
    point = decimals.start()
    last = point
    digits = ""
    for part in parts[point + 1 : decimals.end()]:
        is_whole = part.value % 1 == 0
        has_two_digits = part.value > 9
        # A word such as "twenty-five" gives all the decimals, so only zeros can come before it.
        if not is_whole or (has_two_digits and digits.strip("0")):
            break
        digits += str(part.value)
        last += 1
        if has_two_digits:
            break
    if not digits:
        return parts
    joined = NumeralPart(Kind.PLUS_FRACTION, Decimal(f"0.{digits}"), parts[last].end)
    return [*parts[:point], joined, *parts[last + 1 :]]


# Step 2: which of those parts make one numeral.


def _kinds(parts: list[NumeralPart]) -> str:
    """Return the parts as the grammar sees them, with one letter for each."""
    return "".join([part.kind for part in parts])


def _is_english_pair(parts: list[NumeralPart]) -> bool:
    """Return whether the parts begin as "nine fifty" and "twenty thirty-one" do."""
    english = NUMBERS["en"]
    return len(parts) > 1 and parts[0].word in english and english.get(parts[1].word, 0) >= 10


def _read_year_in_pairs(parts: list[NumeralPart], flat: str, start: int) -> Numeral | None:
    """Return the year of "twenty twenty-eight" or "nineteen ninety", if the parts begin with such a pair."""
    if not _is_english_pair(parts):
        return None
    century, year_in_century, *rest = parts
    if century.value not in (19, 20):
        return None
    if rest and rest[0].kind in (Kind.HUNDRED, Kind.PLUS_FRACTION, *SCALES):
        return None
    end = year_in_century.end
    if after(f"{MEASURE_FOLLOWS}|{MONEY_FOLLOWS}", flat, end):
        return None
    year = 100 * century.value + year_in_century.value
    if year >= SPOKEN_YEARS.stop:
        return None
    if year in YEARS_LIKE_A_GUESS and not before(YEAR_CUE, flat, start):
        return None
    return Numeral(year, start, end, scale=1, grouped=False, spoken_year=True)


def _add_unsaid_hundred(parts: list[NumeralPart], flat: str, start: int) -> list[NumeralPart]:
    """Turn "four fifty" into "four hundred fifty". Raise `Ambiguous` if it may be a time or a price."""
    if not _is_english_pair(parts):
        return parts
    first, second, *rest = parts
    if first.value > 9:
        return parts
    next_kind = _kinds(rest[:1])
    if next_kind in (Kind.HUNDRED, Kind.PLUS_FRACTION) or after(MEASURE_FOLLOWS, flat, second.end):
        return parts  # "two twenty-year loans"
    if next_kind not in (Kind.THOUSAND, Kind.MILLION, Kind.SHORT_SCALE):
        sounds_like_a_time = before(BEFORE_A_TIME, flat, start) or after(AFTER_A_TIME, flat, second.end)
        if sounds_like_a_time and second.value < 60:
            raise Ambiguous(second.end)
        if after(rf" {TRAILING_CURRENCY}\b", flat, second.end):
            raise Ambiguous(second.end)  # "Nine fifty francs" may be 9.50.
    hundred = NumeralPart(Kind.HUNDRED, Decimal(100), first.end)
    return [first, hundred, second, *rest]


def _longest_numeral(parts: list[NumeralPart], flat: str) -> list[NumeralPart]:
    """Return the longest beginning of the parts that is a numeral and does not stop inside a word."""
    while match := GRAMMAR.match(_kinds(parts)):
        parts = parts[: match.end()]
        if not _stops_inside_a_word(parts[-1], flat):
            return parts
        parts = _drop_word_beginnings(parts, flat)
    return []


def _is_no_number(parts: list[NumeralPart], text: str, flat: str, start: int) -> bool:
    """Return whether the words are vague, or are an article or another word that is spelled like a number."""
    first = parts[0]
    if first.kind in (Kind.HUNDRED, Kind.THOUSAND) and before(VAGUE, flat, start):
        return True
    if len(parts) > 1:
        return False
    if first.kind is Kind.ONE:
        return not after(COUNTED_BY_ONE, flat, first.end)
    if first.word in FALSE_FRIENDS:
        # Alone, it is a number only if the language is known, and if it has no capital as "Otto" has.
        return not language_at(text, start) or not text[start].islower()
    return first.word in NEVER_ALONE


def _add_tail(parts: list[NumeralPart], rest: list[NumeralPart], flat: str, start: int) -> list[NumeralPart]:
    """Add the words after a scale that leave their own scale unsaid. `rest` is what follows the parts in their row.

    "Un million deux" is 1,200,000 and "six mille cinq" is 6,500. Raise `Ambiguous` if there are two readings.
    """
    if parts[0].kind is Kind.FIGURE:
        return parts
    # The grammar has taken "six mille cinq" for 6,005. Look at the last word again.
    last = parts[-1]
    follows_thousand = len(parts) > 1 and parts[-2].kind is Kind.THOUSAND
    if follows_thousand and last.kind is Kind.SMALL and last.value < 10:
        rest = [last, *rest]
        parts = parts[:-1]

    scale = parts[-1]
    if scale.kind not in SCALE_WORDS:
        return parts
    match = TAIL.match(_kinds(rest))
    if not match:
        return parts
    tail = rest[: match.end()]
    end = tail[-1].end
    tail_value = _add_up(tail)

    may_be_a_year = _add_up(parts) == 2000 and tail_value < 10 and not after(MONEY_FOLLOWS, flat, end)
    if may_be_a_year and before(YEAR_CUE, flat, start):
        return [*parts, *tail]
    if not _belongs_to_scale(tail, flat, scale.end):
        return parts
    if may_be_a_year:
        raise Ambiguous(end)  # "Deux mille cinq" is 2005 or 2,500.
    if tail[0].kind is Kind.ITALIAN_AND and before(BETWEEN, flat, start):
        return parts  # "Tra un milione e due" is a range.
    if tail_value < 10:
        return [*parts, NumeralPart(Kind.PLUS_FRACTION, tail_value / 10, end)]
    if tail_value < 100:
        raise Ambiguous(end)  # "One million twenty-five" is 1.025 or 1.25 million.
    return [*parts, NumeralPart(Kind.PLUS_FRACTION, tail_value / 1000, end)]


def _belongs_to_scale(tail: list[NumeralPart], flat: str, scale_end: int) -> bool:
    """Return whether the words belong to the scale before them, unlike those of "a million two years ago"."""
    end = tail[-1].end
    is_same_word = flat[scale_end].isalpha()  # "ottomilatre"
    if is_same_word or after(f"{CLAUSE_ENDS}|{MONEY_FOLLOWS}", flat, end):
        return True
    return tail[-1].kind is not Kind.ONE and bool(after(NOTHING_COUNTED, flat, end))


# Step 3: the value.


def _add_up(parts: list[NumeralPart]) -> Decimal:
    """Return the value of the parts of one numeral."""
    total = Decimal(0)
    pending = Decimal(0)  # what has been counted since the last scale
    last_scale = Decimal(1)
    for part in parts:
        if part.kind in SCALES:
            if part.kind is parts[0].kind:
                pending = Decimal(1)  # "Mille" alone is one thousand.
            total += pending * part.value
            pending = Decimal(0)
            last_scale = part.value
        elif part.kind is Kind.HUNDRED:
            pending = (pending or 1) * part.value
        elif part.kind is Kind.PLUS_FRACTION:
            pending += part.value * last_scale  # "a million and a half"
        else:
            pending += part.value
    total += pending
    if total == int(total):
        return Decimal(int(total))  # without the zeros of "1200000.0"
    return total
