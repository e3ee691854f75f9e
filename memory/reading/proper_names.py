"""Finds the words by which a statement names its subject: a person, a place, a firm or a product."""

import re

from memory.reading.ordinary_words import folded_ordinary_words
from memory.text import grammar
from memory.text.finding_amounts import currency_in
from memory.text.folding import fold
from memory.text.numbers import find_numerals
from memory.text.sentences import sentence_spans

SHORTEST_NAME = 4  # letters
SHORTEST_ACRONYM = 3  # two capitals are mostly the client's initials
# Words that stand beside any figure, and do not say what it is the figure of.
MEASURES = grammar.CAPITALISED_NON_NAMES | grammar.words(
    "chf eur usd gbp francs franchi franke euros pounds dollars thousand millions milioni year years month an anno "
    "mois mese value worth wert valeur valore about approx ca rund etwa environ circa"
)
ACRONYM = re.compile(r"\b[A-Z]+\b")
POSSESSIVE = re.compile(r"['’]s$")


def rare_words_in(text: str) -> set[str]:
    """Return the words that are no ordinary ones, folded. These are names, even in small letters, and German nouns."""
    rare = set()
    for written in grammar.WORD.findall(text):
        written = POSSESSIVE.sub("", written)
        word = fold(written)
        if not word.isalpha() or _is_ordinary(word):
            continue
        is_acronym = written.isupper() and len(word) >= SHORTEST_ACRONYM and not currency_in(written)
        if is_acronym or len(word) >= SHORTEST_NAME:
            rare.add(word)
    return rare


def named_in(text: str) -> set[str]:
    """Return the proper names, with one that opens a sentence or that speech recognition has left in small letters."""
    if text.islower():
        return {word for word in rare_words_in(text) if not find_numerals(word)}
    names: set[str] = set()
    for name in grammar.proper_names_in(text):
        names.update(fold(POSSESSIVE.sub("", word)) for word in name.split())
    names |= rare_words_in(" ".join(ACRONYM.findall(text)))
    for start, end in sentence_spans(text):
        names |= rare_words_in(text[start:end].partition(" ")[0])
    return {name for name in names if len(name) > 1}


def _is_ordinary(word: str) -> bool:
    return word in folded_ordinary_words() or word in grammar.LITTLE or word in MEASURES


def has_a_name_or_figure(text: str) -> bool:
    """Return whether the text has a name or a number, which makes it worth keeping however short it is."""
    return bool(find_numerals(text) or named_in(text))
