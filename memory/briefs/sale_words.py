"""Tells whether a text speaks of selling something, and whether another text rules out that very sale."""

from memory.briefs.what_matters_words import CLAUSE_END, any_beginning, subject_words_in
from memory.text.grammar import is_negation, words, words_in
from memory.text.plain_spelling import flatten

SALE = any_beginning(r"sell|sold|sale\b|ver[kc]h?auf|vend(?:re|u|s|ons|ere|o|iamo)|vente|vendita")
# These say that something is meant to happen, and not what.
INTENDING = words(
    "want wants plan plans planned intend intends intention won't don't doesn't yet will möchte plant geplant veux "
    "veut compte prévue vuole voglio intende"
)


def speaks_of_a_sale(text: str) -> bool:
    """Return whether the text has a word for selling, be it to deny it."""
    return bool(SALE.search(flatten(text)))


def tells_of_selling(text: str) -> bool:
    """Return whether the text speaks of a sale, whether done or planned, and denies nothing."""
    return speaks_of_a_sale(text) and not any(map(is_negation, words_in(text)))


def refuses_the_sale(text: str, sale: str) -> bool:
    """Return whether a clause of the text rules out selling, and names nothing but what `sale` tells of selling."""
    for clause in CLAUSE_END.split(text):
        if speaks_of_a_sale(clause) and not tells_of_selling(clause):
            named = {word for word in subject_words_in(clause) - INTENDING if not SALE.match(word)}
            if tells_of_selling(sale) and named <= subject_words_in(sale):
                return True
    return False
