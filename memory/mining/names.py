"""The names of people and companies, as words that can be compared."""

import re
from collections.abc import Iterator

from memory.text import grammar
from memory.text.account_names import COUPLE
from memory.text.mail_addresses import in_latin_letters
from memory.text.strings import fold

Name = tuple[str, ...]
WORD = re.compile(r"[^\W_]+")
TITLES = grammar.words("dr prof mr mrs ms herr herrn frau m mme monsieur madame signor signora")
LEGAL_FORMS = grammar.words("ag sa sarl sagl gmbh kg ltd limited llc llp lp inc corp plc spa srl sl bv nv sas sci")
ENTITIES = grammar.words("holding holdings trust foundation stiftung fondation fondazione anstalt group gruppe")
LONGEST_NAME = 7  # words


def name_of(text: str) -> Name:
    """Return the words of a name, given name first, without titles or a remark in brackets."""
    surname, _, given = re.sub(r"\(.*?\)", "", in_latin_letters(text)).partition(",")
    return tuple(word for word in words_of(f"{given} {surname}") if word not in TITLES)


def words_of(text: str) -> Name:
    return tuple(WORD.findall(fold(text)))


def is_company(name: str) -> bool:
    words = words_of(name.replace(".", ""))
    return not LEGAL_FORMS.isdisjoint(words[1:][-1:]) or not ENTITIES.isdisjoint(words)


def name_spans(text: str) -> set[Name]:
    """Return each run of words in the text that could be a full name."""
    words = words_of(text)
    spans = set()
    for start in range(len(words)):
        for length in range(2, LONGEST_NAME):
            spans.add(words[start : start + length])
    return spans


def spellings_of(name: str) -> Iterator[Name]:
    """Yield a name and its short forms.

    "Anna & Peter Keller" is also "Anna Keller" and "Peter Keller". A long name goes by its first and last word too,
    and a company by its name without the legal form.
    """
    people = [words for part in COUPLE.split(name) if (words := name_of(part))]
    for words in filter(None, (name_of(name), *people)):
        full = words if len(words) > 1 else (*words, *people[-1][1:][-1:])
        yield full
        if len(full) > 2:
            yield full[0], full[-1]
        if len(full) > 2 and full[-1] in LEGAL_FORMS:
            yield full[:-1]


def everyday_names(name: str, addresses: str) -> list[Name]:
    """Return "Ana Soler" for Ana Soler Puig, if her address shows that she goes by the first of her two surnames."""
    words = name_of(name)
    in_address = [word in words_of(addresses) for word in words]
    return [words[:2]] if in_address == [True, True, False] else []
