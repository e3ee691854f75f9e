"""Chooses the follow-up mail's language, and how its readers are addressed."""

from dataclasses import dataclass
from typing import get_args

from django.http import QueryDict

from memory.facts.titles_and_forms_of_address import Gender, gender_of, is_familiar
from memory.text.digests_and_ids import digest
from policies.rules.meetings import Form
from remy.meetings.follow_up_mail.recipients import Recipient, names_of
from remy.meetings.note import MeetingNote


@dataclass(frozen=True)
class Manner:
    """To whom the mail goes, and how they are addressed."""

    recipients: list[Recipient]
    genders: dict[str, Gender]  # by a person's name
    language: str  # its code
    is_familiar: bool

    @property
    def readers(self) -> list[str]:
        """Return the name of each person or company who is greeted. Ladies come first."""
        return sorted(names_of(self.recipients), key=lambda name: self.genders.get(name) != "woman")

    @property
    def form(self) -> Form:
        if not self.is_familiar:
            return "formal"
        if len(self.readers) > 1:
            return "familiar_to_several"
        return "familiar"


def manner_for(recipients: list[Recipient], note: MeetingNote, choices: QueryDict) -> Manner:
    """Return the language and form of address that the advisor has chosen, or else those on file."""
    genders: dict[str, Gender] = {}
    for name in names_of(recipients):
        genders[name] = gender_of(name, note.facts)
        for gender in get_args(Gender):
            if choices.get(title_input(name)) == gender:
                genders[name] = gender
    languages = note.rules.meetings.languages
    language = choices.get("language", note.known.language.code)
    if language not in languages:
        language = next(iter(languages))
    familiar = is_familiar([*genders, note.client.name], note.facts, note.client.advisor.get_full_name())
    if "form" in choices:
        familiar = choices["form"] == "familiar"
    return Manner(recipients, genders, language, familiar)


def title_input(name: str) -> str:
    """Return the name of the input for a person's title. It goes into an address, so it does not spell theirs."""
    return f"title-{digest(name)[:6]}"
