"""The number words of English, German, French and Italian, each with its value and its part in a numeral."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from typing import NamedTuple


class Word(NamedTuple):
    part: str  # One letter of the grammar in `numbers`.
    value: Decimal


ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen",
    "twenty thirty forty fifty sixty seventy eighty ninety",
)
GERMAN = (
    "ein zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn funfzehn sechzehn siebzehn "
    "achtzehn neunzehn",
    "zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig",
)
FRENCH = (
    "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept dix-huit "
    "dix-neuf",
    "vingt trente quarante cinquante soixante septante huitante nonante",
)
ITALIAN = (
    "uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici "
    "diciassette diciotto diciannove",
    "venti trenta quaranta cinquanta sessanta settanta ottanta novanta",
)

OTHERS = {
    ("n", "1"): "eins",
    ("n", "1.5"): "anderthalb, eineinhalb",
    ("n", "71"): "soixante et onze",
    ("n", "80"): "quatre vingt, quatre vingts, ttanta",  # cento + ottanta is centottanta
    ("a", "1"): "one, ein, eine, einer, einem, einen, un, une, uno, una",
    ("i", "1"): "a",
    ("f", "0.5"): "half, half a, a half, halbe, eine halbe, einer halben, demi, un demi, mezzo",
    ("f", "0.25"): "quarter of a, a quarter of a, a quarter, viertel, eine viertel, einer viertel, un quart de, "
    "un quarto di",
    ("f", "0.75"): "three quarters of a, dreiviertel, eine dreiviertel, trois quarts de, tre quarti di",
    ("p", "0.5"): "and a half, einhalb, undeinhalb, et demi, et demie, e mezzo, e mezza, ½",
    ("p", "0.25"): "and a quarter, ¼",
    ("&", "0"): "and, und",
    ("h", "100"): "hundred, hundert, cent, cents, cento",
    ("T", "1000"): "thousand, tausend, mille, mila",
    ("M", "1000000"): "million, millions, millionen, milione, milioni",
    ("B", "1000000000"): "billion, billions, milliarde, milliarden, milliard, milliards, miliardo, miliardi",
    ("k", "1000"): "k, tsd, grand",
    ("k", "1000000"): "m, mn, mio, mios, mln, mil, mill",
    ("k", "1000000000"): "bn, bln, mrd, mia, mld, md, mds",
}

# Words that are numbers in one language and something else in another.
FALSE_FRIENDS = (
    dict.fromkeys(["cent", "cents", "sept", "seize", "neuf"], "fr")
    | dict.fromkeys(["due", "sei", "otto", "venti"], "it")
    | {"elf": "de", "grand": "en"}
)


def _regular() -> Iterator[tuple[str, Word]]:
    """Every number below a hundred, and "point one" to "point nine"."""
    for (small, tens), point, compounds in (
        (ENGLISH, "point", ["{ten} {unit}"]),
        (GERMAN, "komma", ["{unit}und{ten}"]),
        (FRENCH, "virgule", ["{ten} {unit}", "{ten} et {unit}"]),
        (ITALIAN, "virgola", ["{ten}{unit}", "{stem}{unit}"]),
    ):
        yield from ((word, Word("n", Decimal(value))) for value, word in enumerate(small.split(), 1))
        yield from ((word, Word("n", Decimal(10 * value))) for value, word in enumerate(tens.split(), 2))
        for digit, unit in enumerate(small.split()[:9], 1):
            yield f"{point} {unit}", Word("p", Decimal(digit) / 10)
            for (value, ten), form in product(enumerate(tens.split(), 2), compounds):
                yield form.format(ten=ten, stem=ten[:-1], unit=unit), Word("n", Decimal(10 * value + digit))
    for value, word in enumerate(FRENCH[0].split(), 1):
        yield f"soixante {word}", Word("n", Decimal(60 + value))
        yield f"quatre vingt {word}", Word("n", Decimal(80 + value))


def _spellings(word: str) -> set[str]:
    word = word.replace("-", " ")
    return {word, word.replace("funf", "fuenf").replace("zwolf", "zwoelf"), word.replace("ssig", "ßig")}


WORDS = {spelling: meaning for word, meaning in _regular() for spelling in _spellings(word)} | {
    word: Word(part, Decimal(value)) for (part, value), words in OTHERS.items() for word in words.split(", ")
}
