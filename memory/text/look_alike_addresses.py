"""Tells which mail addresses are made to be mistaken for another."""

import codecs
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from rapidfuzz.distance import OSA

from memory.text.mail_addresses import domain_of, is_at_a_provider

# Cyrillic and Greek letters that are drawn like Latin ones.
FOREIGN_TWINS = str.maketrans(
    "\u0430\u0441\u0435\u0456\u0458\u043e\u0440\u0455\u0445\u0443\u0501\u04bb\u04cf\u03bf\u03b1\u03bd\u03b9\u0131"
    "\u0410\u0412\u0421\u0415\u041d\u0406\u041a\u041c\u041e\u0420\u0405\u0422\u0425",
    "aceijopsxydhloaviiABCEHIKMOPSTX",
)
# Latin letters and digits that are easily taken for others, each with the shape that stands for both.
LATIN_TWINS = (("rn", "m"), ("vv", "w"), ("0", "o"), ("1", "l"), ("i", "l"), ("5", "s"))
# From these lengths on, one slip or two no longer make another word by chance.
ONE_SLIP_FROM = 5
TWO_SLIPS_FROM = 12
IDNA = codecs.lookup("idna")  # how a domain in other letters is written in ASCII


def in_latin_letters(text: str) -> str:
    """Return the text as it looks, without invisible characters or letters that only resemble Latin ones."""
    if text.isascii():
        return text
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return visible.translate(FOREIGN_TWINS)


def imitates_address(address: str, genuine: str) -> bool:
    """Return whether a reader could take the one address for the other."""
    if address == genuine:
        return False
    if OSA.distance(address, genuine, score_cutoff=1) <= 1:
        return True
    if domain_of(address) != domain_of(genuine) and not _are_domains_alike(domain_of(address), domain_of(genuine)):
        return False
    return _are_alike(address.rpartition("@")[0], genuine.rpartition("@")[0])


def imitates_domain(address: str, genuine: str) -> bool:
    """Return whether the address is at a copy of the firm's or family's own domain, whatever its first part."""
    if domain_of(address) == domain_of(genuine) or is_at_a_provider(address) or is_at_a_provider(genuine):
        return False
    return _are_domains_alike(domain_of(address), domain_of(genuine))


def _are_domains_alike(domain: str, genuine: str) -> bool:
    """Return whether the domain begins with the genuine one, or is spelt almost like it."""
    with suppress(UnicodeError):
        domain, _ = IDNA.decode(domain.encode("ascii"))
    if domain.endswith(f".{genuine}"):  # only the owner of a domain has its subdomains
        return False
    if domain.startswith((f"{genuine}.", f"{genuine}-", genuine.replace(".", "-"))):
        return True
    return _are_alike(_without_ending(domain), _without_ending(genuine))


def _without_ending(domain: str) -> str:
    """Return the domain without an ending such as `.ch` or `.co.uk`."""
    return re.sub(r"(?:\.(?:co|com|org))?\.[^.]+$", "", domain)


def _are_alike(word: str, genuine: str) -> bool:
    """Return whether two words look the same, but for as many slips as their length allows."""
    seen = _outline(word)
    wanted = _outline(genuine)
    slips = 0
    if len(wanted) >= TWO_SLIPS_FROM:
        slips = 2
    elif len(wanted) >= ONE_SLIP_FROM:
        slips = 1
    return OSA.distance(seen, wanted, score_cutoff=slips) <= slips


@lru_cache(maxsize=8192)
def _outline(word: str) -> str:
    """Return what is left of a word at a glance: no accents or punctuation, and one shape for similar letters."""
    letters = unicodedata.normalize("NFKD", in_latin_letters(word))
    outline = "".join(letter for letter in letters if letter.isalnum())
    for twin, shape in LATIN_TWINS:
        outline = outline.replace(twin, shape)
    return outline
