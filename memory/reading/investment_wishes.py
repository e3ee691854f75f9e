"""Tells a plain wish on investments, such as "no weapons manufacturers for me", from a remark on the client's life."""

import re

from memory.reading.networks.labels import FIELDS
from memory.reading.networks.loading import Model
from memory.reading.subject_terms import speaks_of_investments
from memory.text.word_list import names_any

WISH_FIELDS = [FIELDS.index("investment-preferences"), FIELDS.index("stated-constraints")]
INVESTING = ("invest", "invests", "investing", "investment*")
WISH_FROM = 0.85  # how likely each phrase of a sentence must be to state a wish on investments, for it to be no more
# A wish that gives its reason, or opens with "as a gun owner", may tell of the client's own life.
REASON = re.compile(
    r"^(as|being|als|en tant|comme|da|come|in quanto)\b"
    r"|\b(because|since|given|due to|weil|wegen|denn|parce|puisque|vu|à cause|perché|poiché|a causa)\b",
    re.IGNORECASE,
)
# So may one that calls something their own, unless that is an investment: "despite my guns", but not "my portfolio".
OWNED = re.compile(
    r"\b(?:my|our|his|her|their|(?:mein|unser|sein|ihr)(?:e[mnrs]?)?|mon|ma|mes|notre|nos|son|sa|ses|leurs?"
    r"|mi[aoe]|miei|nostr[aeio]|su[aoe]|suoi|loro) (\w+)",
    re.IGNORECASE,
)
ACCOUNTS = ("account*", "mandat*", "money", "assets", "konto", "konten", "geld", "vermögen", "compte*", "conto")


def is_about_investing(text: str) -> bool:
    """Return whether the text names a kind of investment, or investing itself."""
    return speaks_of_investments(text) or names_any(text, INVESTING)


def names_something_private(sentence: str) -> bool:
    """Return whether the sentence calls something a person's own that is no investment or account."""
    for owned in OWNED.findall(sentence):
        if not (is_about_investing(owned) or names_any(owned, ACCOUNTS)):
            return True
    return False


def is_only_a_wish(sentence: str, model: Model) -> bool:
    """Return whether the sentence says what the client wants or rules out among investments, and nothing else.

    It is tagged alone, because after a wish the tagger takes a private reason for a part of that wish.
    """
    if REASON.search(sentence):
        return False
    [tagged] = model.tag_alone([sentence])
    by_phrase = tagged.fields[:, WISH_FIELDS].sum(axis=1)
    return bool(len(by_phrase) and by_phrase.min() >= WISH_FROM)
