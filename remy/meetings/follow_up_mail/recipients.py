"""Decides to whom the follow-up mail may go: only to an address on file, of somebody who may be told."""

import re
from dataclasses import dataclass

from memory.facts.fact import Fact
from memory.facts.who_may_be_told import Person, people_in, right_of
from memory.text.folding import fold
from memory.text.person_and_company_names import holders_of, is_company
from remy.meetings.note import MeetingNote

# One plain address. Anything else in an export's cell could add a header or a recipient to the mail.
ADDRESS = re.compile(r"[A-Za-z0-9._%+'-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
NO_ADDRESS = "has no mail address on file"
NOT_TO_BE_TOLD = "may not be told everything"
HAS_SECRETS = "must not hear of a confidential matter"
NO_RIGHT = "holds no account, and is not known to have been there"


@dataclass(frozen=True)
class Recipient:
    """The client or a member of their household, with the reason why the mail cannot go to them, if there is one."""

    id: str  # of the fact that gives the address
    name: str  # of one person, of a couple who share the address, or of a company
    address: str
    is_holder: bool
    was_there: bool
    barred_because: str


def recipients_of(note: MeetingNote) -> list[Recipient]:
    """Return the client and the household, the holders first. Each address stands once."""
    people = people_in(note.facts, note.client.name)
    recipients = []
    for person in people:
        if person.member:
            recipients.append(_member_as_recipient(person, person.member, people, note))
    for fact in note.facts:
        if fact.field == "email" and fact.status == "current":
            recipients = _with_client(fact, recipients, people, note)
    return sorted(_one_for_each_address(recipients), key=lambda recipient: (not recipient.is_holder, recipient.name))


def usual_recipients(recipients: list[Recipient]) -> list[Recipient]:
    """Return the holders who were there, or all holders if none is known to have been."""
    holders = [recipient for recipient in recipients if recipient.is_holder]
    present = [recipient for recipient in holders if recipient.was_there]
    return [recipient for recipient in present or holders if not recipient.barred_because]


def names_of(recipients: list[Recipient]) -> list[str]:
    """Return the name of each person or company behind the addresses."""
    names = []
    for recipient in recipients:
        if is_company(recipient.name):
            names.append(recipient.name)
        else:
            names += holders_of(recipient.name)
    return list(dict.fromkeys(names))


def is_among(name: str, names: list[str]) -> bool:
    """Return whether the name is one of these, in any case and with or without accents."""
    return fold(name) in map(fold, names)


def _member_as_recipient(person: Person, row: Fact, people: list[Person], note: MeetingNote) -> Recipient:
    is_named_in_the_account = is_among(person.name, holders_of(note.client.name))
    is_holder = is_named_in_the_account or person.role.lower() in note.rules.meetings.follow_up.holders
    was_there = is_among(person.name, note.present)
    address = _plain_address(row.cells.get("email", ""))
    reason = _restriction_on(person, people)
    if not reason and not (is_holder or was_there or _may_be_told_everything(person)):
        reason = NO_RIGHT
    if not reason and not address:
        reason = NO_ADDRESS
    return Recipient(row.id, person.name, address, is_holder, was_there, reason)


def _with_client(email: Fact, members: list[Recipient], people: list[Person], note: MeetingNote) -> list[Recipient]:
    """Add the client's own address, unless it is that of a holder who is listed already."""
    address = _plain_address(email.text)
    if not address or any(member.is_holder and member.address == address for member in members):
        return members
    names = holders_of(note.client.name)
    reason = ""
    if len(names) > 1:  # either of a couple may read it
        for name in names:
            reason = reason or _restriction_on(Person(name), people)
    was_there = any(is_among(name, note.present) for name in names)
    client = Recipient(email.id, note.client.name, address, is_holder=True, was_there=was_there, barred_because=reason)
    return [client, *[member for member in members if member.address or member.name not in names]]


def _one_for_each_address(recipients: list[Recipient]) -> list[Recipient]:
    """Keep one of those who share an address. If something is kept from one of them, that bars the address."""

    def precedence(recipient: Recipient) -> tuple[bool, bool]:
        return recipient.barred_because not in (NOT_TO_BE_TOLD, HAS_SECRETS), not recipient.is_holder

    by_address: dict[str, Recipient] = {}
    for recipient in sorted(recipients, key=precedence):
        by_address.setdefault(recipient.address or recipient.id, recipient)
    return list(by_address.values())


def _restriction_on(person: Person, people: list[Person]) -> str:
    """Return why something is kept from the person. An unconfirmed rule counts, and so does one that may mean them."""
    for other in people:
        if not _may_mean(other, person):
            continue
        if any(right_of(rule) != "everything" for rule in other.rules):
            return NOT_TO_BE_TOLD
        if other.secrets:
            return HAS_SECRETS
    return ""


def _may_mean(named: Person, person: Person) -> bool:
    """Return whether a rule's name fits the person. "My wife" fits anybody but whoever said it."""
    if named.member:
        return named.name == person.name
    if person.is_called(named.name):
        return True
    is_a_relation = named.name[:1].islower()
    speakers = [fact.said_by for fact in (*named.rules, *named.secrets)]
    return is_a_relation and person.name not in speakers


def _may_be_told_everything(person: Person) -> bool:
    return any(rule.status == "current" and right_of(rule) == "everything" for rule in person.rules)


def _plain_address(written: str) -> str:
    """Return the address in lower case, or nothing unless the text is exactly one."""
    address = written.strip().lower()
    if ADDRESS.fullmatch(address):
        return address
    return ""
