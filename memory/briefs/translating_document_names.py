"""Puts the name that the register gives a document into the language of a letter."""

import re

from babel import Locale, UnknownLocaleError

from memory.text.countries import country_called
from memory.text.plain_spelling import flatten
from policies.rulebook import Rulebook
from policies.rules.briefs import Language

LINKING_WORDS = ("of", "von", "de", "di")  # as in "Passport of Anna Keller"


def document_name(name: str, language: Language, rules: Rulebook) -> str:
    """Translate the kind of document, and put its country, holder or number in brackets after it.

    "Swiss passport" becomes "passeport (Suisse)". A name of no known kind stays as it is.
    """
    found = _find_kind(name, rules)
    if found is None:
        return name
    kind, match = found
    translation = language.translations.get(kind, kind)
    if flatten(translation) == match[0]:
        return name  # it is in this language already

    details = []
    for rest in (name[: match.start()], name[match.end() :]):
        details += _details_in(rest, language)
    if not details:
        return translation
    if len(details) == 1 and len(details[0]) == 1:
        return f"{translation} {details[0]}"  # a class, as in "Permit C"
    return f"{translation} ({', '.join(details)})"


def _find_kind(name: str, rules: Rulebook) -> tuple[str, re.Match[str]] | None:
    """Return the kind whose spelling covers most of the name, with its place there."""
    spellings = []
    for language in rules.briefs.languages:
        for kind, translation in language.translations.items():
            spellings += [(kind, kind), (translation, kind)]
    for entry in rules.doc_expiry.copies.names:
        spellings += [(spelling.strip("*"), entry.document) for spelling in entry.also_named]

    for spelling, kind in sorted(spellings, key=lambda pair: -len(pair[0])):
        match = re.search(rf"\b{re.escape(flatten(spelling))}\b", flatten(name))
        if match:
            return kind, match
    return None


def _details_in(words: str, language: Language) -> list[str]:
    """Return what stands beside the kind. A country, by name or adjective, is named in the letter's language."""
    details = []
    for part in re.split(r"[,;:()]| [-–] ", words):
        first, _, rest = part.strip(" -").partition(" ")
        if first in LINKING_WORDS:
            first, rest = rest, ""
        whole = f"{first} {rest}".strip()
        if _country(whole, language):
            details.append(_country(whole, language))
        elif _country(first, language):
            details += [_country(first, language), rest]
        elif whole:
            details.append(whole)
    return details


def _country(words: str, language: Language) -> str:
    code = country_called(words) if words else None
    if code is None:
        return ""
    try:
        return str(Locale.parse(language.code).territories.get(code, words))
    except (UnknownLocaleError, ValueError):  # a bank may head a language's section with any word
        return words
