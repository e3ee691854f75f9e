"""Tells by its words and their shape whether a sentence may give away a password, a PIN or a payment card."""

import re

from memory.text.finding_amounts import find_amounts
from memory.text.plain_spelling import flatten

# In English, German, French and Italian. "Code" alone is left out: most are sort codes and post codes.
LOCK = re.compile(
    r"\b(?:log(?:ging)?[ -]?[io]n|sign[ -]in|pass(?:word|wort|code|phrase)|pin\b|e-?banking|(?:the|my|our) safe\b"
    r"|combination|key ?(?:box|pad|safe)|alarm|wallet|(?:twelve|12|24) words|einlogg|kennwort|tresor\b|zugangscode"
    r"|code (?:\w+ ){1,2}(?:karte|chart|card|carte)|mot de passe|coffre|digicode|connecter|cassaforte|per entrare)"
)
# What takes a PIN, and the words for typing one in. They say too little by themselves.
TAKES_A_PIN = re.compile(
    r"\b(?:card\b|atm\b|cash machine|gate\b|door\b|locker|unlock|opens? with|\w*karte\b|ban[ck]omat|schliessfach|tipp"
    r"|carte\b|distributeur|ouvre avec|tape[rz]?\b|carta\b|apre con|digit[oa])"
)
# A word that runs into digits, as in "Marmot77" or "rigi_1965", and is no part of an address or a file's name.
PASSWORD = re.compile(r"(?<![\w@./-])[^\W\d_]{3,}[a-zß-ÿ][!#$%&*_]?\d{1,8}(?![\w@/-]|\.\w)")
# Four to six digits that are no year, and no part of a longer number.
PIN = re.compile(r"(?<![\w.,'’/-])(?<!\d )(?!(?:19|20)\d\d\b)\d{4,6}[A-Z#*]?(?![\w/-]|[ .,'’]\d)")

# 13 to 19 digits that start as a payment card's do, and that do not continue an IBAN or another number.
CARD_NUMBER = re.compile(r"(?<![\w-])(?<![A-Z\d]{4} )[3-6]\d{3}(?:[ -]?\d){9,15}(?![\d-])")


def names_a_lock(sentence: str) -> bool:
    return bool(LOCK.search(flatten(sentence)))


def has_the_shape_of_a_secret(sentence: str) -> bool:
    """Return whether a word looks like a password, or a bare number stands near something that takes a PIN."""
    if PASSWORD.search(sentence):
        return True
    if not (names_a_lock(sentence) or TAKES_A_PIN.search(flatten(sentence))):
        return False
    sums = [found for found in find_amounts(sentence) if found.value.currency]
    for number in PIN.finditer(sentence):
        if not any(found.start <= number.start() < found.end for found in sums):
            return True
    return False


def has_card_number(text: str) -> bool:
    """Return whether a long number passes the Luhn check, which tells a payment card from most others."""
    for number in CARD_NUMBER.finditer(text):
        digits = [int(digit) for digit in reversed(number[0]) if digit.isdigit()]
        checksum = sum(digits[::2])
        for digit in digits[1::2]:
            tens, ones = divmod(2 * digit, 10)
            checksum += tens + ones
        if checksum % 10 == 0:
            return True
    return False
