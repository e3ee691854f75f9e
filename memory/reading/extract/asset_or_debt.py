"""Tells by plain words on which side of the client's books a sum stands, where the tagger confuses the sides."""

import re

from memory.check.slots import DEBTS, HOLDINGS, PROCEEDS
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import flatten

OUTFLOWS = "planned-outflows"
INCOME = "stated-income"
# Each pattern is in English, German, French and Italian.
DEPOSIT = re.compile(r"\b(?:cash|savings|deposit|festgeld|guthaben|\w*konto|compte|epargne|conto|liquidita)\b")
DEBT = re.compile(
    r"mortg|loan|debt|\bowe|overdra|borrow|guarant|lombard|leas|hypo|kredit|darlehen|schuld|burg|minus|uberzog"
    r"|\bpret|dette|emprunt|decouvert|caution|mutuo|debit|ipotec|prestit|scoperto|credit (?:card|line|facility)"
)
LENT = re.compile(
    r"\b(?:(?:i|we)(?:'ve| have)? lent|lent to|loans? (?:granted|made)|gewahrte darlehen"
    r"|darlehen an|prets? accordes?"
    r"|(?:ai|avons) prete|(?:ho|abbiamo) prestato|prestiti concessi)\b"
)
INVESTED = re.compile(
    r"\b(?:(?:i|we)(?:'ve| have)? (?:put in|invested)|(?:ai|avons) investi|(?:ho|abbiamo) investito)\b"
)
# Somebody else pays a sum for something: "my niece pays 3m for the firm".
BUYER_PAYS = re.compile(r"\D*\b(?:pays|is paying|zahlt|paie|paiera|paga|paghera) (?:\w+ ){0,2}\d[\d'.,]*+(?! ?%)")


def side_of(field: str, text: str, *, is_clients_own_word: bool) -> str:
    """Return the field for a statement with a sum. It is the given one, unless the words plainly call for another."""
    flat = flatten(text)
    if field == DEBTS and DEPOSIT.search(flat) and not DEBT.search(flat):
        return HOLDINGS
    if field in (DEBTS, OUTFLOWS) and LENT.search(flat):
        return HOLDINGS
    if field == INCOME and INVESTED.search(flat) and len(find_numerals(text)) == 1:
        return HOLDINGS
    if field == HOLDINGS and is_clients_own_word and BUYER_PAYS.match(flat):
        return PROCEEDS
    return field
