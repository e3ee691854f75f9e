"""Drafts the letter that asks for a renewed document. Remy never sends it."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import Refused
from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.salutation import genders_of_holders, salutation
from memory.briefs.saved_context import LiveRead
from memory.briefs.translating_document_names import document_name
from memory.fact_as_prose import spell
from memory.facts.fact import Fact
from memory.facts.titles_and_forms_of_address import Gender
from memory.mining.whose_document_copy import copies_by_mail
from memory.models import Client, Clue
from memory.queries.facts import facts_of, last_sync
from memory.text.person_and_company_names import holders_of, is_company
from memory.text.values import When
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
    received: list[str]  # a sentence on each document that is left out because its copy has come
    is_to_one_person: bool
    lacks_a_title: bool

    @property
    def standing(self) -> str:
        """The sentences that tell the advisor whether the letter can be sent, and what it leaves out."""
        synced = spell(When.of(self.synced)) if self.synced else "an unknown day"
        verdict = f"Draft only: the register could not be checked. The letter rests on its state of {synced}."
        if self.checked:
            verdict = f"Ready for you to send: the register was read just now, as it stood on {synced}."
        left_out = [f"{sentence} The letter does not ask for it." for sentence in self.received]
        if self.lacks_a_title:
            left_out.append("The greeting names nobody, since it is not on file who is Mr or Ms.")
        return " ".join([verdict, *left_out])

    @property
    def text(self) -> str:
        """The letter as plain text, marked as a draft unless the core system has just confirmed its documents."""
        blocks = [self.subject, *self.paragraphs]
        if not self.checked:
            blocks.insert(0, "DRAFT")
        return "\n\n".join(blocks)


def draft_letter(author: User, client: Client, live: LiveRead, rules: Rulebook, gender: Gender = "") -> Letter:
    """Draft one letter for the documents that have expired or soon will, and of which no new copy has come."""
    known = MeetingFacts(facts_of(client, part=0), client.name, timezone.localdate(), rules)
    if not known.expiring:
        raise Refused("The register has no document of this client that has expired or soon will. No letter is needed.")
    wanted = []
    received = []
    for document in known.expiring:
        came_on = _copy_came_on(document, client, known)
        if came_on:
            received.append(f"A new copy of “{document.text}” came by mail on {spell(When.of(came_on))}.")
        else:
            wanted.append(document)
    if not wanted:
        raise Refused(f"{' '.join(received)} No letter is needed: pass it on to be filed.")

    language = known.language
    paragraphs = [_greeting(known, gender)]
    for document in wanted:
        if not document.due:
            continue
        day = document.due.last_day
        template = language.expired if day < known.day else language.expires
        name = document_name(document.text, language, rules)
        paragraphs.append(fill(template, document=name, date=language.write_date(day)))
    request = language.request
    if len(wanted) > 1:
        request = language.request_for_several or request
    paragraphs += [request, language.closing, author.get_full_name()]
    is_personal = not (is_company(client.name) or language.greeting)
    return Letter(
        language=language.code,
        subject=language.subject,
        paragraphs=paragraphs,
        checked=live.succeeded,
        synced=last_sync(wanted[0], client, rules.schema),
        received=received,
        is_to_one_person=len(holders_of(client.name)) == 1 and not is_company(client.name),
        lacks_a_title=is_personal and not all(genders_of_holders(client.name, known.facts, gender).values()),
    )


def _copy_came_on(document: Fact, client: Client, known: MeetingFacts) -> date | None:
    """Return when a new copy came by mail, though the monitor may not have run since."""
    policy = known.rules.doc_expiry.copies
    first_day = known.day - timedelta(days=policy.look_back_days)
    mails = Clue.objects.filter(client=client, kind=Clue.Kind.COPY, date__gte=first_day).order_by("date")
    copies = copies_by_mail(document, client, known.in_fields(["household"]), list(mails), policy)
    if copies:
        return copies[-1].date
    return known.copy_noted_on(document)


def _greeting(known: MeetingFacts, gender: Gender) -> str:
    language = known.language
    if language.greeting:
        return fill(language.greeting, name=known.client_name)
    languages = known.rules.meetings.languages
    forms = languages.get(language.code) or next(iter(languages.values()))
    return salutation(known.client_name, known.facts, forms["formal"], gender)
