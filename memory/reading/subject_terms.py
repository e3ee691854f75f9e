"""Knows the terms of some hundred subjects of private life, such as that a gelding is a horse.

The topic encoder knows few such terms, and next to none outside English. They are listed in `subjects/`, under a
heading for each subject, with `*` for any letters and without their plural endings. A new subject, or a change
to the first terms of one, needs `remy fit`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from memory.text.word_list import WordList

FOLDER = Path(__file__).with_name("subjects")
INVESTMENTS = "Investments"
NAMED_FROM = 2  # the examples that must have one of a subject's terms
TERMS_IN_SUMMARY = 12  # The plainest terms stand first.
ENDINGS = ("s", "e", "n", "en", "es")
INFLECTED_FROM = 5  # letters; a shorter term takes only an "s", since "plan" and "plane" are two words


@dataclass(frozen=True)
class Subject:
    """Holds one subject's terms, in English, German, French and Italian."""

    title: str
    terms: tuple[str, ...]

    @cached_property
    def words(self) -> WordList:
        return word_list_of(self.terms)

    @property
    def summary(self) -> str:
        """Return a line from which the encoder can tell what the subject is."""
        plainest = ", ".join(self.terms[:TERMS_IN_SUMMARY])
        return f"{self.title}: {plainest}".replace("*", "")

    def terms_not_in(self, text: str) -> list[str]:
        return [term for term in self.terms if not word_list_of([term]).occur_in(text)]


@cache
def subjects() -> dict[str, Subject]:
    """Return all subjects by their titles."""
    by_title = {}
    for path in sorted(FOLDER.glob("*.txt")):
        for section in path.read_text(encoding="utf-8").split("\n## ")[1:]:
            title, _, listed = section.partition("\n")
            by_title[title] = Subject(title, tuple(term.strip() for term in listed.split(",")))
    return by_title


@lru_cache(maxsize=256)
def subjects_named_in(examples: tuple[str, ...]) -> Sequence[Subject]:
    """Return the subjects whose terms stand in several of a lesson's examples."""
    named = []
    for subject in subjects().values():
        if sum(map(subject.words.occur_in, examples)) >= NAMED_FROM:
            named.append(subject)
    return named


def speaks_of_investments(text: str) -> bool:
    return subjects()[INVESTMENTS].words.occur_in(text)


def word_list_of(terms: Iterable[str]) -> WordList:
    """Return a list that finds these terms, also in the plural."""
    entries = []
    for term in terms:
        entries.append(term)
        if not term.endswith("*"):
            endings = ENDINGS if len(term) >= INFLECTED_FROM else ENDINGS[:1]
            entries += [term + ending for ending in endings]
    return WordList(entries)
