"""`briefs-and-letters.md`: what a brief draws on, and the phrases of each language."""

import re
from typing import Annotated

from pydantic import Field, PositiveInt

from policies.markdown import PolicyError, Rules, Section
from policies.setting_types import AnyCase, Commas, Names, Words


class Language(Rules):
    code: str
    also_named: Names = ()
    confirm: str
    conflict: str
    stale: str
    date: str
    months: Annotated[tuple[str, ...], Field(min_length=12, max_length=12), Commas]
    documents: Words = ()
    subject: str
    greeting: str
    expires: str
    expired: str
    request: str
    closing: str

    def translate(self, document: str) -> str:
        for name, _, translation in (entry.partition("=") for entry in self.documents):
            if document.lower().startswith(name.strip().lower()):
                return translation.strip() + document[len(name.strip()) :]
        return document


class _Line(Rules):
    field: Annotated[str, AnyCase]
    line: str


class BriefPolicy(Rules):
    read_live: Names = ()
    manner: Names = ()
    portfolio: Names = ()
    goals: Names = ()
    personal: Names = ()
    never_printed: Names = ()
    lines_per_section: PositiveInt
    lines: dict[str, str]
    languages: tuple[Language, ...]

    def language(self, name: str) -> Language:
        """By a code such as `de-CH`, or by name."""
        words = set(re.findall(r"[^\W_]+", name.lower()))
        return next((one for one in self.languages if words & {one.code, *one.also_named}), self.languages[0])


def read_brief_policy(document: Section) -> BriefPolicy:
    section = document["Languages"]
    if not (languages := tuple(one.settings().read(Language, code=one.title.lower()) for one in section.children)):
        raise PolicyError(section.number, "there must be at least one language")
    lines = {line.field: line.line for line in (row.read(_Line) for row in document["Lines"].rows())}
    return document["The brief"].settings().read(BriefPolicy, lines=lines, languages=languages)
