"""Lists the number words of English, German, Swiss German, French, Italian and Spanish, with their kinds and values."""

from decimal import Decimal
from enum import StrEnum
from itertools import product
from typing import NamedTuple

FACTOR_BY_PREFIX = {"t": 1000, "k": 1000, "m": 1_000_000}  # TCHF 500


class Kind(StrEnum):
    """Names the role of a part in a numeral. Each is one letter, so that the grammar can be a regular expression."""

    FIGURE = "d"  # "12", "1'200.50"
    SMALL = "n"  # a word for a number below a hundred
    ONE = "a"  # "one", "eine", "un", which may also be a pronoun or an article
    ARTICLE = "i"  # "a", which is a number only before a scale
    FRACTION = "f"  # "half a"
    PLUS_FRACTION = "p"  # "and a half", or decimals
    ZERO = "z"
    POINT = "."
    AND = "&"
    ITALIAN_AND = "e"
    HUNDRED = "h"
    HUNDREDS = "c"  # "quinientos", which is five hundred in one word
    THOUSAND = "T"
    MILLION = "M"
    BILLION = "B"
    SHORT_SCALE = "k"  # "k", "Mio.", "bn"


class NumberWord(NamedTuple):
    """Holds what a number word means."""

    kind: Kind
    value: Decimal


# Each language has the numbers from one to nineteen, then the tens. A slash parts the spellings of one number.
ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen",
    "twenty thirty forty fifty sixty seventy eighty ninety",
)
GERMAN = (
    "ein zwei/zwo drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn funfzehn sechzehn siebzehn "
    "achtzehn neunzehn",
    "zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig",
)
SWISS_GERMAN = (
    "ein zwei/zwoi/zwai dru/druu/drei vier fuf/foif/feuf/funf sachs/sechs sibe/siben acht nun/nuun/nyn zah/zaa elf/olf "
    "zwolf/zwelf drizah/dryzah vierzah fufzah/foifzah sachzah/sechzah sibzah/sibezah achtzah/achzah nunzah/nuunzah",
    "zwanzg/zwanzig drissg/driissg/dryssg/drissig vierzg/vierzig fufzg/foifzg/fuffzg/fuffzig sachzg/sechzg "
    "sibzg/sibezg/sibzig achtzg/achzg nunzg/nuunzg/nynzig",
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
SPANISH = (
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete "
    "dieciocho diecinueve",
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
)

# All other number words, by their kind and value.
OTHERS = {
    (Kind.ZERO, "0"): "zero, nought, oh, null, cero",
    (Kind.POINT, "0"): "point, komma, virgule, virgola, coma",
    (Kind.SMALL, "1"): "eins, eis",
    (Kind.SMALL, "1.5"): "anderthalb, eineinhalb, anderhalb, anderthalbi",
    (Kind.SMALL, "71"): "soixante et onze",
    (Kind.SMALL, "80"): "quatre vingt, quatre vingts",
    (Kind.ONE, "1"): "one, ein, eine, einer, einem, einen, ei, un, une, uno, una",
    (Kind.ARTICLE, "1"): "a, ere, enere, vonere",
    (Kind.FRACTION, "0.5"): "half, half a, a half, halbe, eine halbe, einer halben, halbi, e halbi, ere halbe, "
    "demi, un demi, mezzo, medio",
    (Kind.FRACTION, "0.25"): "quarter of a, a quarter of a, a quarter, viertel, eine viertel, einer viertel, "
    "un quart de, un quarto di",
    (Kind.FRACTION, "0.75"): "three quarters of a, dreiviertel, eine dreiviertel, trois quarts de, tre quarti di",
    (Kind.PLUS_FRACTION, "0.5"): "and a half, einhalb, undeinhalb, ehalb, et demi, et demie, "
    "e mezzo, e mezza, y medio, y media, ½",
    (Kind.PLUS_FRACTION, "0.25"): "and a quarter, ¼",
    (Kind.AND, "0"): "and, und",
    (Kind.ITALIAN_AND, "0"): "e",
    (Kind.HUNDRED, "100"): "hundred, hundert, hundart, cent, cents, cento, cien, ciento, cientos, cientas",
    (Kind.HUNDREDS, "300"): "trecento",  # or the Spanish "trece" would be read
    (Kind.HUNDREDS, "500"): "quinientos, quinientas",
    (Kind.HUNDREDS, "700"): "setecientos, setecientas",
    (Kind.THOUSAND, "1000"): "thousand, tausend, tuusig, tusig, tuusend, tausig, dausig, duusig, mille, mila",
    (Kind.MILLION, "1000000"): "million, millions, millionen, millione, millioone, millioon, "
    "milione, milioni, millon, millones",
    (Kind.BILLION, "1000000000"): "billion, billions, milliarde, milliarden, milliard, milliards, "
    "miliardo, miliardi, mil millones",
    (Kind.SHORT_SCALE, "1000"): "k, tsd, grand, thou",
    (Kind.SHORT_SCALE, "1000000"): "m, mn, mio, mios, mln, mil, mill",
    (Kind.SHORT_SCALE, "1000000000"): "bn, bln, mrd, mia, mld, md, mds",
}

# Words that are numbers in one language and something else in another.
FALSE_FRIENDS = (
    dict.fromkeys(["cent", "cents", "sept", "seize", "neuf"], "fr")
    | dict.fromkeys(["due", "sei", "otto", "venti"], "it")
    | {"elf": "de", "grand": "en", "thou": "en"}
)
# Without their umlaut these are "now", a bank and other words.
WITH_UMLAUT = {"nun": "nün", "sachs": "sächs", "zah": "zäh", "dru": "drü"}
# These are numbers only inside a longer numeral: alone they are ice, an egg and "tough".
NEVER_ALONE = {"eis", "ei", "zah"}
# These are numbers only near one of the `SPANISH_SIGNS`: elsewhere they are "once", "très" and other words.
SPANISH_ONLY = {"dos", "tres", "siete", "once", "quince", "coma"}
# Words that show a text to be Spanish, and Spanish numbers before "mil", "euros" or "coma".
SPANISH_SIGNS = (
    r"\b(?:para|por|muy|hasta|antes|tengo|tenemos|un[oa]s|anos?|al mes|usted|gracias|dolares|francos|pesos|reais"
    r"|millon(?:es)?|cero|\w{0,6}ient[oa]s|ciento?|cien"
    rf"|(?:{'|'.join(' '.join(SPANISH).split())}|veinti\w+) (?:mil|euros|coma))\b"
)

# The end of a clause or of the text. A mark between two digits is none.
CLAUSE_ENDS = r" ?(?:[,.;:!?)\n](?!\d)|- |\Z)"
# A number is complete if its clause ends, or goes on with a little word. A noun would make it a count.
NOTHING_COUNTED = (
    rf"(?:{CLAUSE_ENDS}| (?:in|on|at|for|from|with|and|or|but|so|if|then|now|i|we|it|that|is|was|the|maybe|roughly"
    r"|um|uh|yes|no|please|im|am|auf|fur|bei|mit|und|oder|aber|also|ich|wir|das|ist|isch|sind|wird|etwa"
    r"|ah|ja|nein|bitte|en|a|au|dans|pour|sur|chez|avec|et|ou|mais|donc|je|j|nous|c|est|environ|euh|oui|non|peut"
    r"|per|con|su|sul|presso|e|o|ma|che|piu|circa|ehm|si|y|para|por)\b)"
)


def _simple_numbers(language: tuple[str, str]) -> dict[str, int]:
    """Return the numbers below twenty and the tens of a language, in all their spellings."""
    below_twenty, tens = language
    values = [*range(1, 20), *range(20, 100, 10)]
    numbers = {}
    for value, spellings in zip(values, f"{below_twenty} {tens}".split(), strict=True):
        for word in spellings.replace("-", " ").split("/"):
            numbers[word] = value
    return numbers


def _below_a_hundred(language: tuple[str, str], *compounds: str) -> dict[str, int]:
    """Return every number below a hundred. The compounds say how the language joins a ten and a unit."""
    numbers = _simple_numbers(language)
    units = [word for word in numbers if numbers[word] < 10]
    tens = [word for word in numbers if numbers[word] >= 20]
    for ten, unit, compound in product(tens, units, compounds):
        word = compound.format(ten=ten, stem=ten[:-1], unit=unit)
        numbers[word] = numbers[ten] + numbers[unit]
    return numbers


def _swiss_german() -> dict[str, int]:
    """Return the Swiss German numbers below a hundred, with the "n" that joins a unit to eighty."""
    numbers = _below_a_hundred(SWISS_GERMAN, "{unit}e{ten}")
    for word, value in list(numbers.items()):
        if value > 80:
            numbers[word.replace("each", "enach")] = value  # füfenachtzg
    return numbers


def _italian() -> dict[str, int]:
    """Return the Italian numbers below a hundred, with the short form of eighty that follows "cento"."""
    numbers = _below_a_hundred(ITALIAN, "{ten}{unit}", "{stem}{unit}")
    for word, value in list(numbers.items()):
        if word.startswith("ottant"):
            numbers[word[1:]] = value  # cento + ottanta is centottanta
    return numbers


def _french() -> dict[str, int]:
    """Return the French numbers below a hundred, as they are said in Switzerland and in France."""
    numbers = _below_a_hundred(FRENCH, "{ten} {unit}", "{ten} et {unit}")
    for word, value in _simple_numbers(FRENCH).items():
        if value < 20:
            numbers[f"soixante {word}"] = 60 + value
            numbers[f"quatre vingt {word}"] = 80 + value
    return numbers


def _spanish() -> dict[str, int]:
    """Return the Spanish numbers below a hundred. Those from 21 to 29 are one word."""
    numbers = _below_a_hundred(SPANISH, "{ten} y {unit}")
    below_twenty, _ = SPANISH
    units = below_twenty.split()[:9]
    for value, unit in enumerate(units, 21):
        numbers[f"veinti{unit}"] = value
    return numbers


def spellings_of(word: str) -> set[str]:
    """Return the word as it is typed with and without German letters."""
    return {word, word.replace("funf", "fuenf").replace("zwolf", "zwoelf"), word.replace("ssig", "ßig")}


# The numbers below a hundred, by language.
NUMBERS = {
    "en": _below_a_hundred(ENGLISH, "{ten} {unit}"),
    "de": _below_a_hundred(GERMAN, "{unit}und{ten}"),
    "gsw": _swiss_german(),
    "fr": _french(),
    "it": _italian(),
    "es": _spanish(),
}


def _all_number_words() -> dict[str, NumberWord]:
    """Return the meaning of every number word. For a word in both tables, `OTHERS` wins."""
    meanings = {}
    for numbers in NUMBERS.values():
        for word, value in numbers.items():
            for spelling in spellings_of(word):
                meanings[spelling] = NumberWord(Kind.SMALL, Decimal(value))
    for (kind, figure), words in OTHERS.items():
        for word in words.split(", "):
            meanings[word] = NumberWord(kind, Decimal(figure))
    return meanings


WORDS = _all_number_words()
