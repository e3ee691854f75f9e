"""Finds the words of a question that name somebody or something, however carelessly they are typed."""

import re

from memory.reading.ordinary_words import german_nouns, ordinary_words
from memory.text import grammar
from memory.text.countries import country_code
from memory.text.currency_words import CURRENCIES
from memory.text.dates.calendar_words import MONTHS, WEEKDAYS
from memory.text.plain_spelling import before, flatten
from memory.text.question_words import NO_SUBJECT, TITLE, speaks_of_somebody

# After these, a question has its subject: "when does Müller retire".
AUXILIARY = r"\b(?:does|did|is|has|was|will|can|hat|ist|est-ce que) "
# German has a capital on every noun, so there a name follows one of these, or else a verb.
GERMAN_POINTER = r"\b(?:hat|ist|will|wird|war|von|mit|ich|wir) "
GERMAN_ASKING = grammar.words(
    "wer wen wem wann wo woher wohin wie er sie ihr ist für welche welcher welches warum hat gibt und mit ich wir der "
    "wird werden sind haben noch schon nicht eine einen das dem kann soll muss geht steht stehen"
)
GERMAN_NOUN = r"(?:ungen|ung|heit|keit|schaft(?:en)?|ionen|ion|kinder|geld|schulden|vermogen)$"


def names_in_question(text: str) -> list[re.Match[str]]:
    """Return the words that are surely names. An answer must mention each, unless it is the client's own."""
    flat = flatten(text)
    is_german = not GERMAN_ASKING.isdisjoint(grammar.words_in(text))
    names: list[re.Match[str]] = []
    for word in grammar.WORD.finditer(text):
        plain = flatten(word[0]).removesuffix("'s")
        if not _may_be_a_name(plain):
            continue
        follows_a_name = bool(names) and text[names[-1].end() : word.start()] == " " and word[0][0].isupper()
        is_a_name = _is_a_german_name if is_german else _is_a_name
        if before(TITLE, flat, word.start()) or (follows_a_name and not is_german) or is_a_name(word, text):
            names.append(word)
    return names


def with_german_capitals(text: str) -> str:
    """Return a question in small letters with a capital on each German noun. The encoder misreads them without."""
    words = grammar.words_in(text)
    is_german = not GERMAN_ASKING.isdisjoint(words) or not grammar.GERMAN.isdisjoint(words)

    def capitalised(word: re.Match[str]) -> str:
        plain = flatten(word[0])
        is_a_noun = plain in german_nouns() and (is_german or plain not in ordinary_words())
        if not is_a_noun or plain in NO_SUBJECT or not word[0].islower():
            return word[0]
        return word[0].capitalize()

    return grammar.WORD.sub(capitalised, text)


def _may_be_a_name(plain: str) -> bool:
    if len(plain) < 3 or not plain.replace("-", "").isalpha() or re.fullmatch(TITLE, f"{plain} "):
        return False
    is_a_date_or_money = plain in MONTHS or plain in WEEKDAYS or plain in CURRENCIES
    return not (plain in NO_SUBJECT or is_a_date_or_money or country_code(plain.split("-")[0]))


def _is_a_name(word: re.Match[str], text: str) -> bool:
    flat = flatten(text)
    plain = flatten(word[0]).removesuffix("'s")
    is_possessive = plain != flatten(word[0])
    is_unusual = not all(part in ordinary_words() or part in german_nouns() for part in plain.split("-"))
    has_a_capital = word[0][0].isupper() and word.start() > 0
    if word[0].isupper():  # "at UBS" is a name, and "an ETF" is none
        return is_unusual and bool(before(r"\b(?:at|chez|presso) ", flat, word.start()))
    if is_unusual and (has_a_capital or is_possessive):
        return True
    if speaks_of_somebody(text):
        return False
    if has_a_capital:  # That says nothing of an ordinary word where all have one, as in "Stand Darlehen?".
        return not text.istitle() and not before(r"[.?!:] ", flat, word.start())
    return is_unusual and bool(before(AUXILIARY, flat, word.start()))


def _is_a_german_name(word: re.Match[str], text: str) -> bool:
    """Return whether a capitalised word stands where the subject would, in a question that has no pronoun for one."""
    flat = flatten(text)
    if not word[0][0].isupper() or word[0].isupper() or speaks_of_somebody(text):
        return False
    if re.search(GERMAN_NOUN, flatten(word[0])) or (re.match(r"wer\b", flat) and before(r"\bhat ", flat, word.start())):
        return False
    follows_a_verb = before(r"^(?:wann|wo|was|wie viel|wie|warum) [a-z]+t ", flat, word.start())
    return bool(follows_a_verb or before(GERMAN_POINTER, flat, word.start()))
