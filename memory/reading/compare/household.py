"""Tells whether family news contradicts the household that the core system has, by names and a few words."""

import re

from memory.facts.fact import Fact
from memory.text.folding import search_words
from memory.text.plain_spelling import flatten

# PARTNER matches a role in the household. The others match the news, in English, German, French and Italian.
PARTNER = re.compile(r"spouse|wife|husband|partner|ehe|gatt|conjoint|epou|mari\b|coniuge|moglie|marito")
MY_PARTNER = r"(?:my|his|her) (?:wife|husband)|(?:mein|sein|ihr)e? (?:frau|mann)|ma femme|mon mari|moglie|marito"
PARTED = re.compile(r"divorc|divorz|separa|split(?:ting)? up|parted|moved out|scheid|geschieden|trenn|ausgezogen")
DIED = re.compile(r"\bdied|passed away|widow|gestorben|verstorben|\bstarb|witwe|deced|\bmort[oae]?\b|veu(?:f|ve)|vedov")
WED = re.compile(r"married|wedding|heirat|hochzeit|\bmariee?s?\b|mariage|\bspos|matrimonio")


def contradicts(news: str, member: Fact, *, is_marital: bool) -> bool:
    """Return whether the news cannot be true while the member stands in the household in their role.

    `is_marital` says that the news is of the client's own marriage, and not of a child's.
    """
    flat = flatten(news)
    role = flatten(member.cells.get("role", ""))
    is_partner = bool(PARTNER.search(role))
    if not is_marital:
        subject = re.escape(flatten(member.text.partition(" ")[0]))
        if is_partner:
            subject = f"{subject}|{MY_PARTNER}"
        return _is_subject_of(DIED, subject, flat)

    given_name = search_words(member.text)[:1]
    is_named = not set(given_name).isdisjoint(search_words(news))
    if PARTED.search(flat) or DIED.search(flat):
        return is_partner or (is_named and "joint" in role)
    is_spouse = is_partner and "partner" not in role
    if is_spouse and is_named:  # the wedding is the one that is on file
        return False
    return is_partner and bool(WED.search(flat))


def _is_subject_of(verb: re.Pattern[str], subject: str, flat: str) -> bool:
    """Return whether the verb follows the subject closely, as in "Lena has died" but not "Lena's teacher has died"."""
    return bool(re.search(rf"\b(?:{subject}),? (?:\w+ ){{0,4}}(?:{verb.pattern})", flat))
