"""The number words of English, German, Swiss German, French, Italian and Spanish, each with its part in a numeral."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from memory.facts.letters import any_of


class Word(NamedTuple):
    part: str  # One letter of the grammar in `numbers`.
    value: Decimal


def quick_any_of(phrases: Iterable[str]) -> str:
    """Return what `any_of` does, for a long list: only the phrases with the right initial are tried."""
    endings = defaultdict(list)
    for phrase in phrases:
        endings[phrase[0]].append(phrase[1:])
    branches = [re.escape(initial) + any_of(rest) for initial, rest in endings.items()]
    return f"(?:{'|'.join(branches)})"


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

OTHERS = {
    ("z", "0"): "zero, nought, oh, null, cero",
    (".", "0"): "point, komma, virgule, virgola, coma",
    ("n", "1"): "eins, eis",
    ("n", "1.5"): "anderthalb, eineinhalb, anderhalb, anderthalbi",
    ("n", "71"): "soixante et onze",
    ("n", "80"): "quatre vingt, quatre vingts",
    ("a", "1"): "one, ein, eine, einer, einem, einen, ei, un, une, uno, una",
    ("i", "1"): "a, ere, enere, vonere",
    ("f", "0.5"): "half, half a, a half, halbe, eine halbe, einer halben, halbi, e halbi, ere halbe, demi, un demi, "
    "mezzo, medio",
    ("f", "0.25"): "quarter of a, a quarter of a, a quarter, viertel, eine viertel, einer viertel, un quart de, "
    "un quarto di",
    ("f", "0.75"): "three quarters of a, dreiviertel, eine dreiviertel, trois quarts de, tre quarti di",
    ("p", "0.5"): "and a half, einhalb, undeinhalb, ehalb, et demi, et demie, e mezzo, e mezza, y medio, y media, ½",
    ("p", "0.25"): "and a quarter, ¼",
    ("&", "0"): "and, und",
    ("e", "0"): "e",
    ("h", "100"): "hundred, hundert, hundart, cent, cents, cento, cien, ciento, cientos, cientas",
    ("c", "300"): "trecento",  # or the Spanish "trece" would be read
    ("c", "500"): "quinientos, quinientas",
    ("c", "700"): "setecientos, setecientas",
    ("T", "1000"): "thousand, tausend, tuusig, tusig, tuusend, tausig, dausig, duusig, mille, mila",
    ("M", "1000000"): "million, millions, millionen, millione, millioone, millioon, milione, milioni, millon, millones",
    ("B", "1000000000"): "billion, billions, milliarde, milliarden, milliard, milliards, miliardo, miliardi, "
    "mil millones",
    ("k", "1000"): "k, tsd, grand, thou",
    ("k", "1000000"): "m, mn, mio, mios, mln, mil, mill",
    ("k", "1000000000"): "bn, bln, mrd, mia, mld, md, mds",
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
SPANISH_ONLY = {"dos", "tres", "siete", "once", "quince", "coma"}
SPANISH_SIGNS = (
    r"\b(?:para|por|muy|hasta|antes|tengo|tenemos|un[oa]s|anos?|al mes|usted|gracias|dolares|francos|pesos|reais"
    r"|millon(?:es)?|cero|\w{0,6}ient[oa]s|ciento?|cien"
    rf"|(?:{'|'.join(' '.join(SPANISH).split())}|veinti\w+) (?:mil|euros|coma))\b"
)

# A number is complete if its clause ends, or goes on with a little word. A noun would make it a count.
CLAUSE_ENDS = r" ?(?:[,.;:!?)\n](?!\d)|- |\Z)"
NOTHING_COUNTED = (
    rf"(?:{CLAUSE_ENDS}| (?:in|on|at|for|from|with|and|or|but|so|if|then|now|i|we|it|that|is|was|the|maybe|roughly"
    r"|um|uh|yes|no|please|im|am|auf|fur|bei|mit|und|oder|aber|also|ich|wir|das|ist|isch|sind|wird|etwa"
    r"|ah|ja|nein|bitte|en|a|au|dans|pour|sur|chez|avec|et|ou|mais|donc|je|j|nous|c|est|environ|euh|oui|non|peut"
    r"|per|con|su|sul|presso|e|o|ma|che|piu|circa|ehm|si|y|para|por)\b)"
)


def numbers_of(language: tuple[str, str]) -> dict[str, int]:
    """Return the numbers below twenty and the tens of a language, in all their spellings."""
    small, tens = language
    values = [*range(1, 20), *range(20, 100, 10)]
    numbers = {}
    for value, spellings in zip(values, f"{small} {tens}".split(), strict=True):
        for word in spellings.replace("-", " ").split("/"):
            numbers[word] = value
    return numbers


def below_a_hundred(language: tuple[str, str], *compounds: str) -> dict[str, int]:
    """Return every number below a hundred. The compounds say how the language joins a ten and a unit."""
    numbers = numbers_of(language)
    units = [word for word in numbers if numbers[word] < 10]
    tens = [word for word in numbers if numbers[word] >= 20]
    for ten, unit, form in product(tens, units, compounds):
        word = form.format(ten=ten, stem=ten[:-1], unit=unit)
        numbers[word] = numbers[ten] + numbers[unit]
    return numbers


def _swiss_german() -> dict[str, int]:
    numbers = below_a_hundred(SWISS_GERMAN, "{unit}e{ten}")
    for word, value in list(numbers.items()):
        if value > 80:
            numbers[word.replace("each", "enach")] = value  # füfenachtzg
    return numbers


def _italian() -> dict[str, int]:
    numbers = below_a_hundred(ITALIAN, "{ten}{unit}", "{stem}{unit}")
    for word, value in list(numbers.items()):
        if word.startswith("ottant"):
            numbers[word[1:]] = value  # cento + ottanta is centottanta
    return numbers


def _french() -> dict[str, int]:
    numbers = below_a_hundred(FRENCH, "{ten} {unit}", "{ten} et {unit}")
    for word, value in numbers_of(FRENCH).items():
        if value < 20:
            numbers[f"soixante {word}"] = 60 + value
            numbers[f"quatre vingt {word}"] = 80 + value
    return numbers


def _spanish() -> dict[str, int]:
    numbers = below_a_hundred(SPANISH, "{ten} y {unit}")
    for value, unit in enumerate(SPANISH[0].split()[:9], 21):
        numbers[f"veinti{unit}"] = value
    return numbers


def spellings_of(word: str) -> set[str]:
    """Return the word as it is typed with and without German letters."""
    return {word, word.replace("funf", "fuenf").replace("zwolf", "zwoelf"), word.replace("ssig", "ßig")}


NUMBERS = {
    "en": below_a_hundred(ENGLISH, "{ten} {unit}"),
    "de": below_a_hundred(GERMAN, "{unit}und{ten}"),
    "gsw": _swiss_german(),
    "fr": _french(),
    "it": _italian(),
    "es": _spanish(),
}


def _words() -> Iterator[tuple[str, Word]]:
    for numbers in NUMBERS.values():
        for word, value in numbers.items():
            for spelling in spellings_of(word):
                yield spelling, Word("n", Decimal(value))
    for (part, figure), words in OTHERS.items():
        for word in words.split(", "):
            yield word, Word(part, Decimal(figure))


WORDS = dict(_words())
