"""The languages in which a bank writes to its clients, by their names in each other."""

import re

from memory.facts.letters import before, flatten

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
BY_NAME = {name: language for language, names in NAMES.items() for name in names.split()}
GIVEN_UP = (
    r"\b(?:not|no more|instead of|rather than|from|statt|nicht(?: mehr)?|plus|pas|non|que|invece (?:che|di))"
    r"(?: \w\w\w?)? "
)
LONGEST_CODE = 3


def language_called(value: str) -> str:
    """Return the English name of the language that a cell such as `DE`, `de-CH` or `Deutsch` stands for."""
    return BY_NAME.get(re.split(r"[-_ ]", flatten(value.strip()))[0], "")


def language_wished(text: str) -> str:
    """Return the first language that a sentence names without giving it up."""
    flat = flatten(text)
    for word in re.finditer(r"\w+", flat):
        if len(word[0]) > LONGEST_CODE and word[0] in BY_NAME and not before(GIVEN_UP, flat, word.start()):
            return BY_NAME[word[0]]
    return ""
