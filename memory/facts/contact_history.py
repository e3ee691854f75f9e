"""Works out from the registers when the bank and a client were in touch."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from memory.facts.fact import Fact
from memory.text.contact_channels import TALKS, Channel, channel_named
from memory.text.folding import search_words

MEETINGS = "meetings"
DEBRIEF = "debrief "  # how the source of a typed debrief begins
WITHOUT_THE_CLIENT = "without the client"  # the channel of a talk about them, which is no contact
RECORDS_OF_TALKS = ("transcript", "document", "note")  # kinds of source
INTERACTIONS = "interaction-log"
CONTACT_FIELDS = (INTERACTIONS, MEETINGS)
# What mail programs and CRMs put before a subject: "Re:", "AW: WG:", "Email:".
BEFORE_A_SUBJECT = re.compile(r"^(?:\s*(?:re|r|aw|fwd?|wg|tr|i|e-?mail|mail)\s*:)+", re.IGNORECASE)
# What a file's name has beside its subject: a suffix, or a date.
FILE_NAME_PARTS = re.compile(r"\.\w{2,4}$|(?<!\d)(?:\d{4}[-_.]?\d\d[-_.]?\d\d|\d\d?\.\d\d?\.\d{2,4})(?!\d)|_")


@dataclass(frozen=True)
class Contact:
    """One meeting, call, mail or message."""

    day: date
    channel: Channel
    subject: str
    fact: Fact | None = None  # its row in a register; a meeting that ended since the last refresh has none yet
    has_note: bool = False  # a transcript or a debrief tells of it

    @classmethod
    def of(cls, row: Fact) -> "Contact":
        """Return the contact for which a row of a register stands."""
        subject = row.text
        if row.source.kind in ("transcript", "document"):
            subject = " ".join(FILE_NAME_PARTS.sub(" ", subject).split()).strip(" -")
        return cls(row.date, channel_named(row.cells.get("channel", "")), subject, row, tells_of_a_talk(row))

    @property
    def is_talk(self) -> bool:
        """Return whether people met or spoke."""
        return self.channel in TALKS


def tells_of_a_talk(row: Fact) -> bool:
    """Return whether the row stands for a transcript or a debrief, and not merely for a day on which people met."""
    source = row.source
    return row.field == MEETINGS and (source.kind in RECORDS_OF_TALKS or source.ref.startswith(DEBRIEF))


def is_same_mail(first: Fact, second: Fact) -> bool:
    """Return whether one row is the CRM's and the other the mailbox's, of a mail with one day and subject."""
    crm_row, mailbox_row = sorted((first, second), key=lambda row: row.origin != "core-sync")
    if crm_row.origin != "core-sync" or mailbox_row.source.kind != "email" or first.date != second.date:
        return False
    channel = crm_row.cells.get("channel")
    if channel and channel_named(channel) != "mail":
        return False
    return _bare_subject(first) == _bare_subject(second)


def _bare_subject(row: Fact) -> list[str]:
    return list(search_words(BEFORE_A_SUBJECT.sub("", row.text)))


def contacts_among(facts: Iterable[Fact], today: date, unrecorded: Iterable[Contact] = ()) -> list[Contact]:
    """Return a client's contacts up to today, the latest first.

    A calendar, the CRM and a note may each tell of the same talk, so the talks of one day count as one.
    """
    contacts = list(unrecorded)
    for fact in facts:
        is_a_contact = fact.field in CONTACT_FIELDS and fact.cells.get("channel") != WITHOUT_THE_CLIENT
        if is_a_contact and fact.status == "current" and fact.date <= today:
            contacts.append(Contact.of(fact))

    talks: dict[date, Contact] = {}
    others = []
    # A calendar or the CRM has a better subject than a file's name, and a note knows the channel better.
    for contact in sorted(contacts, key=lambda contact: contact.has_note):
        if not contact.is_talk:
            others.append(contact)
        elif contact.day not in talks:
            talks[contact.day] = contact
        elif contact.has_note:
            talks[contact.day] = replace(contact, subject=talks[contact.day].subject)
    return sorted([*talks.values(), *others], key=lambda contact: contact.day, reverse=True)
