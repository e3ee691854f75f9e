"""Recognises the languages in which a bank writes to its clients, by their codes and names."""

import re

from memory.text.plain_spelling import before, flatten, key_by_word

# Each language by its English name, with its ISO codes and its names in other languages.
NAMES = {
    "English": "en eng english englisch anglais inglese ingles",
    "German": "de deu ger german deutsch allemand tedesco aleman",
    "French": "fr fra fre french franzosisch francais francese frances",
    "Italian": "it ita italian italienisch italien italiano",
    "Spanish": "es spa spanish spanisch espagnol spagnolo espanol",
    "Portuguese": "pt por portuguese portugiesisch portugais portoghese",
    "Dutch": "nl nld dutch niederlandisch neerlandais olandese",
    "Russian": "ru rus russian russisch russe russo",
}
LANGUAGE_BY_NAME = key_by_word(NAMES)
# What stands before a language that is no longer wanted: "instead of German", "plus en français".
GIVEN_UP = (
    r"\b(?:not|no more|instead of|rather than|from|statt|nicht(?: mehr)?|plus|pas|non|que|invece (?:che|di))"
    r"(?: \w\w\w?)? "
)
LONGEST_CODE = 3  # In a sentence, "it", "de" and "por" are words and no codes.


def language_called(value: str) -> str:
    """Return the English name of the language that a cell such as `DE`, `de-CH` or `Deutsch` stands for."""
    first_word = re.split(r"[-_ ]", flatten(value.strip()))[0]
    return LANGUAGE_BY_NAME.get(first_word, "")


def language_wished(text: str) -> str:
    """Return the first language that a sentence names without giving it up, or "" if there is none."""
    flat = flatten(text)
    for match in re.finditer(r"\w+", flat):
        word = match[0]
        names_a_language = len(word) > LONGEST_CODE and word in LANGUAGE_BY_NAME
        if names_a_language and not before(GIVEN_UP, flat, match.start()):
            return LANGUAGE_BY_NAME[word]
    return ""
