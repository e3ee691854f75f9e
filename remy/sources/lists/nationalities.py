"""Countries as the lists name them."""

from functools import lru_cache

from memory.facts.countries import country_code

OFFICIAL_NAMES = {
    "burma": "MM",
    "congo": "CG",
    "congo, democratic republic of the": "CD",
    "congo, republic of the": "CG",
    "democratic people's republic of korea": "KP",
    "democratic republic of the congo": "CD",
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
    name = country.partition("(")[0].strip()  # "Iran (Islamic Republic of)"
    return OFFICIAL_NAMES.get(name.lower()) or country_code(name)
