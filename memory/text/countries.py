"""Finds countries by their names, their towns and their adjectives, and gives them as ISO 3166 alpha-2 codes."""

import re
from functools import cache
from itertools import product

from memory.text import grammar
from memory.text.plain_spelling import after, before, flatten
from memory.text.values import Found

LANGUAGES = ("en", "de", "fr", "it")  # those in which official names are known
NO_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}  # codes that Babel has for unions and placeholders
WORD = re.compile(r"[^\W\d_]+")  # a run of letters
SHORT_NAMES = {"uk": "GB", "britain": "GB", "us": "US", "usa": "US", "uae": "AE", "hong kong": "HK"}
SHOWN_AS = {"HK": "Hong Kong", "MO": "Macao"}  # Babel adds "SAR China" to these.
LONGEST_NAME = 6  # words

# Each country by its ISO code, with its other names, regions and towns.
PLACES = {
    "CH": "Aargau, Argovie, Appenzell, Basel, Bâle, Basilea, Baselland, Bern, Berne, Berna, Fribourg, Friburgo, "
    "Geneva, Genf, Genève, Ginevra, Glarus, Graubünden, Grisons, Grigioni, Jura, Lucerne, Luzern, Lucerna, Neuchâtel, "
    "Neuenburg, Nidwalden, Obwalden, Schaffhausen, Schwyz, Solothurn, St Gallen, Sankt Gallen, Saint Gall, San Gallo, "
    "Thurgau, Thurgovie, Ticino, Tessin, Uri, Valais, Wallis, Vallese, Vaud, Waadt, Zug, Zoug, Zugo, Zurich, Zuerich, "
    "Zurigo, Lausanne, Losanna, Lugano, Locarno, Ascona, Bellinzona, Winterthur, Biel, Bienne, Thun, Chur, Aarau, "
    "Montreux, Vevey, Nyon, Cologny, Küsnacht, Zollikon, Herrliberg, Wollerau, Freienbach, Baar, Davos, Klosters, "
    "Gstaad, Verbier, Zermatt, St Moritz, Crans Montana, Sion, Engadin, Engadine",
    "GB": "UK, U.K., Britain, Great Britain, England, Scotland, Wales, Northern Ireland, Grossbritannien, Schottland, "
    "Angleterre, Écosse, Grande Bretagne, Inghilterra, Scozia, Gran Bretagna, London, Londres, Londra, Edinburgh, "
    "Manchester, Oxford",
    "US": "US, U.S., USA, U.S.A., United States of America, Vereinigten Staaten, America, Amerika, New York, "
    "New Jersey, New Mexico, New England, Washington, Boston, Miami, Chicago, San Francisco, Los Angeles, California, "
    "Kalifornien, Florida, Texas",
    "AE": "UAE, VAE, Emirates, Emirate, Emiraten, Émirats, Emirati, Dubai, Abu Dhabi",
    "DE": "Berlin, Berlino, Munich, München, Monaco di Baviera, Frankfurt, Francfort, Hamburg, Stuttgart, Düsseldorf, "
    "Cologne, Köln, Bavaria, Bayern",
    "FR": "Paris, Parigi, Lyon, Nice, Nizza, Cannes, Marseille, Annecy, Provence, Côte d'Azur, St Tropez, "
    "Saint Tropez",
    "IT": "Rome, Rom, Roma, Milan, Milano, Mailand, Turin, Torino, Florence, Florenz, Firenze, Venice, Venedig, "
    "Venezia, Como, Tuscany, Toskana, Toscane, Toscana, Sardinia, Sardinien, Sardegna, Sicily, Sicilia",
    "ES": "España, Madrid, Barcelona, Barcelone, Marbella, Mallorca, Majorca, Majorque, Ibiza, Valencia",
    "PT": "Lisbon, Lissabon, Lisbonne, Lisbona, Lisboa, Porto, Cascais, Algarve, Madeira",
    "AT": "Oesterreich, Vienna, Wien, Vienne, Salzburg, Kitzbühel",
    "NL": "Holland, Hollande, Olanda, Niederlanden, Amsterdam",
    "BE": "Brussels, Brüssel, Bruxelles", "LI": "Vaduz", "MC": "Monte Carlo, Montecarlo", "IE": "Dublin",
    "GR": "Athens, Athen, Athènes, Atene", "SE": "Stockholm", "NO": "Oslo", "DK": "Copenhagen, Kopenhagen",
    "FI": "Helsinki", "PL": "Warsaw, Warschau", "CZ": "Czech Republic, Prague, Prag", "HU": "Budapest",
    "CY": "Nicosia, Limassol", "MT": "Valletta", "TR": "Turkey, Istanbul, Ankara", "RU": "Moscow, Moskau, Moscou",
    "UA": "Kyiv, Kiev", "IL": "Tel Aviv", "SA": "Riyadh", "QA": "Doha", "HK": "Hong Kong, Hongkong",
    "MO": "Macau, Macao",
    "CN": "Beijing, Peking, Shanghai", "JP": "Tokyo, Tokio", "KR": "Seoul", "TH": "Bangkok, Phuket",
    "IN": "Delhi, Mumbai", "AU": "Sydney, Melbourne, Canberra", "NZ": "Auckland", "BS": "Nassau",
    "CA": "Toronto, Vancouver, Montreal, Ottawa", "BR": "São Paulo, Rio de Janeiro", "AR": "Buenos Aires",
    "ZA": "Cape Town, Kapstadt, Johannesburg", "CI": "Ivory Coast", "MM": "Myanmar, Burma", "KY": "Cayman, Caymans",
}  # fmt: skip

# The stems of each country's adjective in English, German, French and Italian. A slash parts two stems of a language.
NATIONALITIES = {
    "CH": "Swiss schweizer/schweizerisch suisse svizzer",
    "DE": "German deutsch allemand tedesc/tedesch",
    "FR": "French französisch français frances",
    "IT": "Italian italienisch italien italian",
    "GB": "British britisch britannique britannic",
    "US": "American amerikanisch/amerikaner américain american/statunitens",
    "AT": "Austrian österreichisch/österreicher autrichien austriac",
    "ES": "Spanish spanisch espagnol spagnol",
    "PT": "Portuguese portugiesisch portugais portoghes",
    "NL": "Dutch niederländisch néerlandais olandes",
    "BE": "Belgian belgisch belge belg",
    "SE": "Swedish schwedisch suédois svedes",
    "NO": "Norwegian norwegisch norvégien norveges",
    "DK": "Danish dänisch danois danes",
    "IE": "Irish irisch irlandais irlandes",
    "GR": "Greek griechisch grec/grecque grec",
    "MT": "Maltese maltesisch maltais maltes",
    "CY": "Cypriot zyprisch chypriote cipriot",
    "MC": "Monegasque monegassisch monégasque monegasc",
    "RU": "Russian russisch russe russ",
    "TR": "Turkish türkisch turc/turque turc",
    "IL": "Israeli israelisch israélien israelian",
    "CN": "Chinese chinesisch chinois cines",
    "JP": "Japanese japanisch japonais giappones",
    "IN": "Indian indisch indien indian",
    "BR": "Brazilian brasilianisch brésilien brasilian",
    "CA": "Canadian kanadisch canadien canades",
    "AU": "Australian australisch australien australian",
    "SG": "Singaporean singapurisch singapourien singaporian",
    "AE": "Emirati emiratisch émirien emiratin",
}
# The endings that those stems take, in the same order of languages.
ENDINGS = (
    ("", "s"),
    ("", "e", "em", "en", "er", "es", "in"),
    ("", "e", "s", "es", "ne", "nes"),
    ("o", "a", "i", "e"),
)

# Each of these is also a person or an everyday word. It is a place only after a `PLACE_CUE`.
DOUBTFUL = grammar.words(
    "jordan georgia chad jersey island maurice dominique dominica reunion malte grenade nice florence milan sydney uri "
    "jura wallis porto como india israel hollande washington mali chili man russo greco"
)
# What stands before a place: "in", "canton of", "moving to".
PLACE_CUE = (
    r"\b(?:in|en|au|a|nach|aus|near|[kc]antone?(?: of| d[eiu])?"
    r"|(?:mov|relocat|emigrat|travel|fl|trip|go)\w* to) "
)
# After these words no country is meant: "Credit Suisse", "Latin America", "speaks French".
NOT_BEFORE = (
    r"\b(?:credit|south|latin|north|central"
    r"|speaks?|speaking|spoke|learn\w*|fluent|spr[ie]ch(?:t|en?)|parl\w+)[ -]"
)
# Before these words no country is meant: "US$", "Swiss francs", "Swiss Life", "French lessons".
NOT_AFTER = (
    r"[ -]?\$|[ -](?:francs?|franken|dollars?|pounds?|life|re|post|bank|airlines|airways|express|times|open"
    r"|speaking|lessons?|class|version|translation)\b"
)
# After these words an adjective is a language or part of a currency: "in German", "francs suisses".
LANGUAGE_CUE = r"\b(?:in|into|auf|en|francs|franchi|dollars|dollari) "
# After these words "Zug" is a train: "mit dem Zug".
TRAIN_CUE = r"\b(?:de[mnr]|im|vom|zum|am|per|mit|[mdsk]?eine?[mn]?|ihre?[mn]?|unsere?[mn]?|\w+sten?) "


def find_countries(text: str) -> list[Found[str]]:
    """Return the code of each country that the text names, with its position."""
    flat = flatten(text)
    words = list(WORD.finditer(flat))
    countries = []
    read_up_to = 0
    for index, word in enumerate(words):
        if word.start() < read_up_to or _key(word[0]) not in _first_words():
            continue
        country = _longest_name(flat, words[index : index + LONGEST_NAME])
        if country is None:
            continue
        read_up_to = country.end
        if _means_the_country(text, flat, country.start, country.end):
            countries.append(country)
    return countries


def countries_named_in(text: str) -> set[str]:
    """Return the code of each country that the text calls by its name or adjective, and not by a town in it."""
    named = [country_called(text[found.start : found.end]) for found in find_countries(text)]
    return {code for code in named if code}


def country_code(value: str) -> str | None:
    """Return the country that a whole cell names, by a code, a name or an adjective."""
    code = value.strip().upper()
    if code in _territories("en"):
        return code
    return _code_of_three_letters(code) or _look_up(value)


def country_called(name: str) -> str | None:
    """Return the country that has this name or adjective. A town in it does not count."""
    key = _key(name)
    return _official_names().get(key) or _adjectives().get(key) or SHORT_NAMES.get(key)


def country_name(code: str) -> str:
    """Return the English name of a country, or the code itself if it is no country's."""
    return SHOWN_AS.get(code.upper()) or _territories("en").get(code.upper(), code)


def _longest_name(flat: str, words: list[re.Match[str]]) -> Found[str] | None:
    """Return the country with the longest name that the words begin with: "New Jersey", and not "Jersey"."""
    start = words[0].start()
    for last_word in reversed(words):
        code = _look_up(flat[start : last_word.end()])
        if code:
            return Found(code, start, last_word.end())
    return None


def _means_the_country(text: str, flat: str, start: int, end: int) -> bool:
    """Return whether a country's name stands for the country here, and not for a person, a language or a firm."""
    # The signs rule out mail and web addresses.
    if before(rf"{NOT_BEFORE}|[@/]|\w\.", flat, start):
        return False
    if after(rf"{NOT_AFTER}|@", flat, end):
        return False

    key = _key(flat[start:end])
    has_capital = text[start].isupper()
    if key in DOUBTFUL:
        return has_capital and bool(before(PLACE_CUE, flat, start))
    if key in ("us", "usa"):
        return text[start:end].isupper()
    if key == "zug":
        return has_capital and not before(TRAIN_CUE, flat, start)
    if key in _places() and has_capital:
        return True
    if key == "suisse" and before(r"\ben ", flat, start):
        return True  # There is no Swiss language.
    if key in _adjectives():
        return not before(LANGUAGE_CUE, flat, start)
    return bool(before(PLACE_CUE, flat, start))  # "moving to portugal", but no "roast turkey"


def _code_of_three_letters(code: str) -> str | None:
    """Return the two-letter code for one such as `CHE`. A state that has since split into several has none."""
    from babel.core import get_global

    if len(code) != 3 or not code.isalpha():
        return None
    successors = get_global("territory_aliases").get(code, [])
    if len(successors) == 1 and successors[0] in _territories("en"):
        return str(successors[0])
    return None


def _look_up(name: str) -> str | None:
    """Return the country of a place or an adjective."""
    key = _key(name)
    return _places().get(key) or _adjectives().get(key)


def _key(name: str) -> str:
    """Return a name as it is looked up: plain words with one space between them."""
    plain = flatten(name).replace("ß", "ss").replace("&", "and")
    return " ".join(WORD.findall(plain))


@cache
def _territories(language: str) -> dict[str, str]:
    """Return each country's name in a language, by its code."""
    from babel import Locale

    names = {}
    for code, name in Locale(language).territories.items():
        if code.isalpha() and code not in NO_COUNTRIES:  # Continents have numbers.
            names[code] = name
    return names


@cache
def _official_names() -> dict[str, str]:
    """Return the code for each official name of a country."""
    codes = {}
    for language in LANGUAGES:
        for code, name in _territories(language).items():
            codes[_key(name)] = code
    return codes


@cache
def _places() -> dict[str, str]:
    """Return the code for each name of a country, a region or a town."""
    codes = dict(_official_names())
    for code, names in PLACES.items():
        for name in names.split(", "):
            codes[_key(name)] = code
    return codes


@cache
def _adjectives() -> dict[str, str]:
    """Return the code for each form of a country's adjective."""
    codes = {}
    for code, row in NATIONALITIES.items():
        for stems, endings in zip(row.split(), ENDINGS, strict=True):
            for stem, ending in product(stems.split("/"), endings):
                codes[_key(stem + ending)] = code
    return codes


@cache
def _first_words() -> set[str]:
    """Return the words with which a place or an adjective can begin."""
    return {key.split()[0] for key in _places() | _adjectives()}
