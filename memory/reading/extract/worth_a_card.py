"""Says when a statement is worth a card: how likely it must be, and what it needs to have in its field."""

import re

from memory.facts.fact import ENDED, HANDLING_RULE
from memory.reading.extract.values.cells import value_named
from memory.reading.looks_done.claims import find_done_claims
from memory.reading.proper_names import named_in
from memory.reading.statements import Statement
from memory.text import grammar
from memory.text.grammar import names_from_the_start
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import flatten
from memory.text.words_of_change import tells_of_a_change, tells_of_an_end, tells_that_it_is_done
from policies.rules.schema import Field

FACT_FROM = 0.56  # how likely a statement must be, to get a card
UNASKED_FROM = 0.9  # and to be saved without one, where the policy allows that
TENTATIVE_FROM = 0.3  # how likely a statement must be, to count if it repeats or contradicts a fact on file


TASKS = "next-steps"
PROMISES = "promises"
FEWEST_WORDS = 2  # that carry meaning
SHORTEST_CLAUSE = 3  # words
SHORTEST_SUBJECT = 6  # letters: a shorter word on its own is mostly "fine" or "sorry"
HEADER = re.compile(r"\b(?:Subject|Betreff|Objet|Oggetto|[Cc]c|Sent): ")  # left over from a forwarded mail
DELIVERS = re.compile(r"(?:please find|anbei|veuillez trouver|in allegato) [^.;]*\.?$")  # in one sentence
FRAGMENT = re.compile(r"^Which (?!.*\?)|(?:…|\b(?:and|because|und|weil|et|parce que|e|quindi|perché)\.)$")
# What tells a wish for letters in a language from lessons in it.
FOR_LETTERS = re.compile(
    r"\b(?:in|auf|en|to|nur|only)\b|writ|letter|correspond|korrespond|corrispond|prefer|schreib|ecri|scriv|escrib"
)
# How words for residence or citizenship begin, and words for a move or an address.
BELONGING = re.compile(r"resid|domicil|wohnsitz|ansassig|angemeldet|regist|citizen|burger|cittadin|naturali")
MOVING = re.compile(r"new|mov|neu|umgez|zugel|nouve|demenag|nuov|trasloc|ad{1,2}ress|indirizzo|anschrift")


def has_what_it_needs(statement: Statement, field: Field) -> bool:
    """Return whether the statement says something by itself, unlike a bare "Yes" or a letterhead."""
    quote = statement.quote
    words = grammar.words_in(quote)
    if not _says_enough(words) or HEADER.search(quote):
        return False
    if field.compare_as:
        return _gives_a_value(quote, field, words)
    if field.ownership == "mirror":
        if field.takes_amount:
            return bool(statement.amount or statement.cells)
        return _tells_of_a_move(statement, words)
    is_owed = field.topic == "actions" or field.id == PROMISES
    if is_owed and (DELIVERS.match(flatten(quote)) or _is_mostly_done(quote)):
        return False
    if field.id == TASKS and tells_that_it_is_done(quote):
        return False
    if field.needs == "name":
        return bool(names_from_the_start(quote) or (quote.islower() and named_in(quote)))
    return True


def is_a_detail_without_a_value(statement: Statement, field: Field) -> bool:
    """Return whether someone speaks of their own residence, nationality or language, but gives no new value for it.

    "My naturalisation is pending" cannot be set against the core system's value, and is still worth knowing.
    """
    words = grammar.personal_words_in(statement.quote)
    if not field.compare_as or _gives_a_value(statement.quote, field, words):
        return False
    return not grammar.SELF.isdisjoint(words) and not tells_of_an_end(statement.quote)


def says_little_alone(statement: Statement, field: Field) -> bool:
    """Return whether a statement about money has neither a name nor a figure, as in "all cancelled, I'm afraid"."""
    return field.type == "amount" and not (named_in(statement.text) or find_numerals(statement.text) or statement.due)


def has_weight(statement: Statement, field: Field) -> bool:
    """Return whether the statement has a figure, tells of a change, is a secret or a task, or is for a core value."""
    has_a_figure = statement.amount or statement.due or any(map(str.isdigit, statement.text))
    if has_a_figure or HANDLING_RULE in statement.cells or statement.doer or tells_of_a_change(statement.text):
        return True
    is_a_plain_ending = ENDED in statement.cells and tells_of_an_end(statement.text)
    return is_a_plain_ending or field.ownership == "mirror" or bool(field.examples)


def is_a_fragment(text: str) -> bool:
    """Return whether the words hang on to a sentence that is missing, or break off."""
    return bool(FRAGMENT.search(text))


def _says_enough(words: list[str]) -> bool:
    """Return whether enough words carry meaning. One does in a clause about oneself, such as "I am single"."""
    meaningful = [word for word in words if word[0].isalnum() and word not in grammar.LITTLE]
    if not any(map(str.isalpha, meaningful)):
        return False
    if len(meaningful) >= FEWEST_WORDS:
        return True
    is_about_oneself = not (grammar.SELF | grammar.US).isdisjoint(words) and grammar.STANDS_FOR.isdisjoint(words)
    return is_about_oneself and len(words) >= SHORTEST_CLAUSE and len(meaningful[0]) >= SHORTEST_SUBJECT


def _is_mostly_done(quote: str) -> bool:
    """Return whether more than half of the words say that something has been done, so that it is no task."""
    return sum(map(len, find_done_claims(quote))) > len(quote) / 2


def _gives_a_value(quote: str, field: Field, words: list[str]) -> bool:
    """Return whether the words wish for a language, or name a country or a move to a place that Remy does not know."""
    if field.compare_as == "language":
        return bool(value_named(field, quote) and FOR_LETTERS.search(flatten(quote)))
    if value_named(field, quote):
        return True
    return bool(names_from_the_start(quote)) and any(MOVING.match(word) or BELONGING.match(word) for word in words)


def _tells_of_a_move(statement: Statement, words: list[str]) -> bool:
    """Tell "we have moved to Bachgasse 7" from a letterhead, and from a plan with a budget."""
    is_personal = not (grammar.SELF | grammar.US | grammar.ANOTHER).isdisjoint(words) or any(map(MOVING.match, words))
    return is_personal and not statement.amount
