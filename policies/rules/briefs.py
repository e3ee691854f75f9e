"""Reads `briefs-and-letters.md`: what a brief draws on, and the phrases of each language."""

import datetime as dt
import re
from typing import Annotated, Literal, get_args

from pydantic import Field, PositiveInt

from policies.markdown import PolicyError, Rules, Section, fill
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Commas, Days, Names, Words

Kind = Literal["leaving", "complaint", "overdue", "money", "life event", "deadline"]
LISTS_OF_FIELDS = ("careful", "manner", "portfolio", "goals", "personal", "never_printed")
FIRST_OF_THE_MONTH = {"fr": "1er", "it": "1º"}  # these languages have an ordinal for that day alone


class Language(Rules):
    """Holds the phrases of briefs and letters in one language."""

    code: str
    also_named: Names = ()
    confirm: str
    conflict: str
    stale: str
    date: str
    months: Annotated[tuple[str, ...], Field(min_length=12, max_length=12), Commas]
    documents: Words = ()  # each as "name = translation"
    subject: str
    greeting: str = ""  # one for all; without it, a letter greets as the follow-up mail does
    expires: str
    expired: str
    request: str
    request_for_several: str = ""
    closing: str

    @property
    def translations(self) -> dict[str, str]:
        """The name of each kind of document in this language, by its English name in lower case."""
        translations = {}
        for entry in self.documents:
            kind, _, translation = entry.partition("=")
            translations[kind.strip().lower()] = translation.strip()
        return translations

    def write_date(self, day: dt.date) -> str:
        """Return the date as a letter gives it."""
        number = str(day.day)
        if day.day == 1:
            number = FIRST_OF_THE_MONTH.get(self.code, number)
        return fill(self.date, day=number, month=self.months[day.month - 1], year=day.year)


class _Line(Rules):
    field: Annotated[str, AnyCase]
    line: str


class Matters(Rules):
    """Says which kinds of thing lead a brief, and in which order."""

    order: Annotated[tuple[Kind, ...], Commas, AnyCase] = get_args(Kind)
    most_lines: PositiveInt = 6
    recent_days: Days = 365
    large_from: PositiveInt = 250_000
    large_from_percent: PositiveInt = 5
    deadline_within_days: Days = 45


class BriefPolicy(Rules):
    """Says which fields each section of a brief draws on, and how their lines are worded."""

    read_live: Names = ()
    careful: Names = ("disclosure", "powers-of-attorney", "constraints", "stated-constraints", "risk-attitude")
    manner: Names = ()
    portfolio: Names = ()
    goals: Names = ()
    personal: Names = ()
    never_printed: Names = ()
    lines_per_section: PositiveInt
    matters: Matters
    lines: dict[str, str]  # the wording, by field
    languages: tuple[Language, ...]

    def language(self, name: str) -> Language:
        """Return the language with this name, or a code such as `de-CH`. An unknown one gets the first language."""
        words = set(re.findall(r"[^\W_]+", name.lower()))  # runs of letters and digits
        for language in self.languages:
            if words & {language.code, *language.also_named}:
                return language
        return self.languages[0]


def read_brief_policy(document: Section, schema: Schema) -> BriefPolicy:
    """Read the policy, which must have at least one language."""
    section = document["Languages"]
    languages: list[Language] = []
    for child in section.subsections():
        if child.title.lower() in [language.code for language in languages]:
            section.pass_over(child.number, f"the language “{child.title}” is there twice")
        languages.append(child.settings().read(Language, code=child.title.lower()))
    if not languages:
        raise PolicyError(section.number, "there must be at least one language")
    lines = {}
    for row in document["Lines"].rows(_Line.model_fields, key=["field"]):
        wording = row.read(_Line)
        row.expect("field", [wording.field], "field", schema.fields)
        lines[wording.field] = wording.line
    matters = document.optional("What matters").settings().read(Matters)
    settings = document["The brief"].settings()
    policy = settings.read(BriefPolicy, lines=lines, matters=matters, languages=tuple(languages))
    for name in LISTS_OF_FIELDS:
        settings.expect(name, getattr(policy, name), "field", schema.fields)
    exports = sorted({field.export for field in schema.fields.values() if field.export})
    settings.expect("read_live", policy.read_live, "export", exports)
    return policy
