"""Tells which country a sanctions list means by a nationality."""

from functools import lru_cache

from memory.text.countries import country_code

# Countries by the names that lists have for them and everyday speech does not.
OFFICIAL_NAMES = {
    "burma": "MM",
    "congo": "CG",
    "congo (democratic republic)": "CD",
    "congo, democratic republic of the": "CD",
    "congo, republic of the": "CG",
    "democratic people's republic of korea": "KP",
    "democratic republic of the congo": "CD",
    "dprk": "KP",
    "korea, north": "KP",
    "korea, south": "KR",
    "lao people's democratic republic": "LA",
    "north macedonia, the republic of": "MK",
    "palestinian": "PS",
    "republic of korea": "KR",
    "republic of moldova": "MD",
    "russian federation": "RU",
    "state of palestine": "PS",
    "syrian arab republic": "SY",
    "the gambia": "GM",
    "united kingdom of great britain and northern ireland": "GB",
    "united republic of tanzania": "TZ",
    "viet nam": "VN",
}


@lru_cache(maxsize=2048)
def nationality_code(country: str) -> str | None:
    """Return the code of a country as a list names it."""
    name = country.partition("(")[0].strip()  # "Iran (Islamic Republic of)"
    return OFFICIAL_NAMES.get(country.strip().lower()) or OFFICIAL_NAMES.get(name.lower()) or country_code(name)
