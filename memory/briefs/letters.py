"""Drafts the letter that asks for a renewed document. Remy never sends it."""

from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import Refused
from memory.briefs.context import LiveRead
from memory.briefs.meeting_facts import MeetingFacts
from memory.models import Client
from memory.queries.facts import facts_of, last_sync
from policies.markdown import fill
from policies.rulebook import Rulebook


@dataclass(frozen=True)
class Letter:
    """A letter asks a client, in their language, for new copies of their documents."""

    language: str
    subject: str
    paragraphs: list[str]
    checked: bool  # the documents were read from the core system just now, and not from the last sync
    synced: date | None

    @property
    def standing(self) -> str:
        """A sentence that tells the advisor whether the letter can be sent."""
        if self.checked:
            return f"Ready for you to send: the register was read just now, as it stood on {self.synced}."
        return f"Draft only: the register could not be checked. It rests on the sync of {self.synced}."

    @property
    def text(self) -> str:
        """The letter as plain text, marked as a draft unless the core system has just confirmed its documents."""
        blocks = [self.subject, *self.paragraphs]
        if not self.checked:
            blocks.insert(0, "DRAFT")
        return "\n\n".join(blocks)


def draft_letter(author: User, client: Client, live: LiveRead, rules: Rulebook) -> Letter:
    """Draft one letter for all of the client's documents that have expired or soon will."""
    known = MeetingFacts(facts_of(client, part=0), client.name, timezone.localdate(), rules)
    if not known.expiring:
        raise Refused("The register has no document of this client that has expired or soon will. No letter is needed.")
    language = known.language
    paragraphs = [fill(language.greeting, name=client.name)]
    for document in known.expiring:
        if not document.due:
            continue
        day = document.due.last_day
        day_in_words = fill(language.date, day=day.day, month=language.months[day.month - 1], year=day.year)
        template = language.expired if day < known.day else language.expires
        paragraphs.append(fill(template, document=language.translate(document.text), date=day_in_words))
    paragraphs += [language.request, language.closing, author.get_full_name()]
    synced = last_sync(known.expiring[0], client, rules.schema)
    return Letter(language.code, language.subject, paragraphs, checked=live.succeeded, synced=synced)
