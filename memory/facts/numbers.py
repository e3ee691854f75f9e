"""Numbers in prose, in figures or in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from memory.facts.letters import after, any_of, before, flatten, language_at, spaced
from memory.facts.money_words import CURRENCY, PERCENT
from memory.facts.number_words import FALSE_FRIENDS, WORDS
from memory.facts.values import Found

FIGURE = re.compile(
    r"(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[' .,])\d{3}(?:(?P=mark)\d{3}){0,4})|\d{1,15})"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d{1,8}))?(?![.,:/']?\d)"
)
WORD = re.compile(rf"[\s-]?({any_of(WORDS)})")
START = re.compile(
    r"(?P<idiom>(?<![\d.,'])(?<!\d )(?:\+\d\d ?|\b0[1-9]|\b00[1-9])(?:[ ()/-]{0,2}\d){7,13}"  # telephone
    r"|\b[a-z]{2}\d\d(?: ?\d{4}){3,7}(?: ?\d{1,3})?"  # IBAN
    r"|\b(?:p(?:er|our)[ -]cento?|grazie mille|mille (?:grazie|mercis?|fois)|thanks a million|tausend dank)\b)"
    r"|(?<!\d[.,:/'])(?<!\d)\d|\b[^\W\d]"
)

# A numeral is a run of parts: d figure, n word below a hundred, a "one" or an article, i English "a", f "half a",
# p "and a half", & "and", h hundred, T thousand, M million, B billion, k an abbreviated scale.
GROUP = "(?:[nai]?h(?:&?[na](?!h))?|n)"
COUNT = f"(?:[nda]p|{GROUP}|[daf])"
GRAMMAR = re.compile(
    f"(?:{COUNT}|i)(?:B(?:p|{GROUP}M)?|M(?:p|{GROUP}T{GROUP}?)?)"
    f"|(?:{COUNT}|i)?T(?:&?{GROUP}(?![hTM]))?|{COUNT}k|[nda]p|{GROUP}|d|a"
)
LONGEST = 14  # parts
COUNTED_BY_ONE = rf" ?(?:{PERCENT}|(?:week|month|year|child|son|daughter|grandchild)\b)"
VAGUE = r"\b(?:few|several|some|many|couple(?: of)?|paar|einige|mehrere|quelques|plusieurs)(?: hundred| hundert)? "
# "Il 15 mio marito", "2 grand-children", "le 3 m'arrange", "200 m²".
NO_SCALE = r"(?:mi[oa] (?!di\b|de\b|in\b|al\b|all')[a-z]|grand[ -]?(?:child|kid|son|daughter|p[ai])|m['²³])"


@dataclass(frozen=True, slots=True)
class Numeral:
    """A number, with what its spelling says about whether it is money."""

    value: Decimal
    start: int
    end: int
    scale: int
    grouped: bool


class Part(NamedTuple):
    kind: str
    value: Decimal
    end: int


def find_numbers(text: str) -> list[Found[Decimal]]:
    return [Found(numeral.value, numeral.start, numeral.end) for numeral in find_numerals(text)]


@lru_cache(maxsize=256)  # a passage is searched for amounts, dates and numbers, and several times for each
def find_numerals(text: str) -> tuple[Numeral, ...]:
    return tuple(_numerals(text))


def _numerals(text: str) -> Iterator[Numeral]:
    flat, position = flatten(text), 0
    while start := START.search(flat, position):
        numeral = None if start["idiom"] else _numeral(text, flat, start.start())
        position = numeral.end if numeral else start.end()
        if numeral:
            yield numeral


def _numeral(text: str, flat: str, start: int) -> Numeral | None:
    if not (flat[start].isdigit() or WORD.match(flat, start)):
        return None
    if before(r"[^\W\d]", flat, start) and not before(rf"\b[tkm]?{CURRENCY}", flat, start):
        return None  # Q2, A380
    figure = FIGURE.match(flat, start)
    parts = list(_words(text, flat, figure.end() if figure else start))
    if figure:
        scaled = bool(parts) and parts[0].kind in "MBk"
        parts.insert(0, Part("d", _figure_value(figure, text, scaled=scaled), figure.end()))
    if not (parts := _grammatical(parts, flat)):
        return None
    end = parts[-1].end
    if parts[0].kind in "hT" and before(VAGUE, flat, start):
        return None
    if parts[-1].kind == "a" and len(parts) == 1 and not after(COUNTED_BY_ONE, flat, end):
        return None
    if flat[start:end] in FALSE_FRIENDS and not (language_at(text, start) and text[start].islower()):
        return None
    if parts[-1].kind == "k" and before("mio|mia|mrd|tsd", flat, end) and after(r"\.", flat, end):
        end += 1
    scale = max((int(part.value) for part in parts if part.kind in "TMBk"), default=1)
    return Numeral(_total(parts), start, end, scale, grouped=bool(figure and figure["grouped"]))


def _words(text: str, flat: str, position: int) -> Iterator[Part]:
    for _ in range(LONGEST):
        if not (match := WORD.match(flat, position)):
            return
        word, position = spaced(match[1]), match.end()
        if word in FALSE_FRIENDS and language_at(text, position) not in ("", FALSE_FRIENDS[word]):
            return
        if _only_looks_like_a_scale(text, flat, match.start(1)):
            return
        yield Part(*WORDS[word], position)


def _only_looks_like_a_scale(text: str, flat: str, start: int) -> bool:
    if not after(NO_SCALE, flat, start):
        return False
    if after("mi[oa] ", flat, start):
        italian = language_at(text, start) == "it" or before(r"\buna? ", flat, start)
        return bool(italian) and not after(rf"... {CURRENCY}\b", flat, start)
    return True


def _grammatical(parts: list[Part], flat: str) -> list[Part]:
    """The longest beginning that is a numeral and does not stop inside a word."""
    while parts and after(rf"(?!{CURRENCY}\b)[^\W½¼]", flat, parts[-1].end):
        parts = parts[:-1]
    match = GRAMMAR.match("".join(part.kind for part in parts))
    parts = parts[: match.end()] if match else []
    return [] if parts and after(rf"(?!{CURRENCY}\b)\w", flat, parts[-1].end) else parts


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
    for kind, value, _ in parts:
        if kind == "h":
            count = (count or 1) * value
        elif kind in "TMBk":
            total += (1 if parts[0].kind == kind else count) * value
            count, scale = Decimal(0), value
        else:
            count += value * scale if kind == "p" else value
    total += count
    return Decimal(int(total)) if total == int(total) else total
