"""Turns the names of people and companies into words that can be compared."""

import re
from functools import lru_cache

from memory.text import grammar
from memory.text.folding import fold
from memory.text.look_alike_addresses import in_latin_letters

Name = tuple[str, ...]  # its words, in lower case and without accents
WORD = re.compile(r"[^\W_]+")
TITLES = grammar.words("dr prof mr mrs ms herr herrn frau m mme monsieur madame signor signora")
LEGAL_FORMS = grammar.words("ag sa sarl sagl gmbh kg ltd limited llc llp lp inc corp plc spa srl sl bv nv sas sci")
# Words that make a name a company's wherever they stand.
ENTITIES = grammar.words("holding holdings trust foundation stiftung fondation fondazione anstalt group gruppe")
LONGEST_NAME = 7  # words; a name that is looked for in a text has fewer

# The "and" between two holders, in English, German, French or Italian.
COUPLE = re.compile(r"\s+(?:&|and|und|et|e)\s+")


def name_of(text: str) -> Name:
    """Return the words of a name, given name first, without titles or a remark in brackets."""
    without_remarks = re.sub(r"\(.*?\)", "", in_latin_letters(text))
    surname, _, given = without_remarks.partition(",")
    return tuple(word for word in words_of(f"{given} {surname}") if word not in TITLES)


def words_of(text: str) -> Name:
    """Return the words of a text, in lower case and without accents."""
    return tuple(WORD.findall(fold(text)))


def is_company(name: str) -> bool:
    """Return whether a name ends in a legal form, or has a word such as "holding" or "trust"."""
    words = words_of(name.replace(".", ""))
    has_a_legal_form = len(words) > 1 and words[-1] in LEGAL_FORMS
    return has_a_legal_form or not ENTITIES.isdisjoint(words)


def name_spans(text: str) -> set[Name]:
    """Return each run of words in the text that could be a full name."""
    words = words_of(text)
    spans = set()
    for start in range(len(words)):
        for length in range(2, LONGEST_NAME):
            spans.add(words[start : start + length])
    return spans


@lru_cache(maxsize=20_000)  # Each chat message indexes the names of the whole book.
def spellings_of(name: str) -> tuple[Name, ...]:
    """Return a name and its short forms.

    "Anna & Peter Keller" is also "Anna Keller" and "Peter Keller". A long name goes by its first and last word too,
    and a company by its name without the legal form.
    """
    people = []
    for part in COUPLE.split(name):
        words = name_of(part)
        if words:
            people.append(words)
    spellings = []
    for words in (name_of(name), *people):
        if not words:
            continue
        if len(words) == 1 and len(people[-1]) > 1:
            shared_surname = people[-1][-1]
            words = (*words, shared_surname)
        spellings.append(words)
        if len(words) > 2:
            spellings.append((words[0], words[-1]))
            if words[-1] in LEGAL_FORMS:
                spellings.append(words[:-1])
    return tuple(spellings)


def everyday_names(name: str, addresses: str) -> list[Name]:
    """Return "Ana Soler" for Ana Soler Puig, if her address shows that she goes by the first of her two surnames."""
    if not addresses:
        return []
    words = name_of(name)
    if len(words) != 3:
        return []
    given_name, first_surname, second_surname = words
    in_address = words_of(addresses)
    if given_name in in_address and first_surname in in_address and second_surname not in in_address:
        return [(given_name, first_surname)]
    return []


def holders_of(name: str) -> list[str]:
    """Return each holder's full name: "Anna & Peter Keller" is Anna Keller and Peter Keller."""
    holders = [part.split() for part in COUPLE.split(name.strip())]
    shared_surname = holders[-1][-1:]
    for words in holders[:-1]:
        if len(words) < 2:
            words.extend(shared_surname)
    return [" ".join(words) for words in holders]
