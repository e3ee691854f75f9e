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
    language: str
    subject: str
    paragraphs: list[str]
    checked: bool  # against the register, just now
    synced: date | None

    @property
    def standing(self) -> str:
        if self.checked:
            return f"Ready for you to send: the register was read just now, as it stood on {self.synced}."
        return f"Draft only: the register could not be checked. It rests on the sync of {self.synced}."

    @property
    def text(self) -> str:
        return "\n\n".join([*["DRAFT"] * (not self.checked), self.subject, *self.paragraphs])


def draft_letter(author: User, client: Client, live: LiveRead, rules: Rulebook) -> Letter:
    """One letter for all of the client's documents that have expired or soon will."""
    dossier = MeetingFacts(facts_of(client, part=0), client.name, timezone.localdate(), rules)
    if not dossier.expiring:
        raise Refused("The register has no document of this client that has expired or soon will. No letter is needed.")
    words, documents = dossier.language, []
    for document, day in ((words.translate(fact.text), fact.due.last_day) for fact in dossier.expiring if fact.due):
        spelled = fill(words.date, day=day.day, month=words.months[day.month - 1], year=day.year)
        documents.append(fill(words.expired if day < dossier.day else words.expires, document=document, date=spelled))
    paragraphs = [fill(words.greeting, name=client.name), *documents, words.request, words.closing]
    synced = last_sync(dossier.expiring[0], client, rules.schema)
    return Letter(words.code, words.subject, [*paragraphs, author.get_full_name()], live.succeeded, synced)
