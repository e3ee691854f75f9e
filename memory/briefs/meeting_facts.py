"""Sorts a client's facts at one revision by what they mean for a meeting."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property

from memory.briefs.confidential_facts import Secrets
from memory.briefs.later_changes import LaterChanges
from memory.facts.contact_history import contacts_among
from memory.facts.derived_fields import is_open
from memory.facts.earlier_values import was_current
from memory.facts.expiring_documents import reminder_text, to_renew
from memory.facts.fact import COPY_RECEIVED, IN_FORCE, Fact
from memory.facts.fraud_warnings import warnings_among
from memory.text.folding import fold
from memory.text.person_and_company_names import holders_of
from memory.text.plain_spelling import language_at
from policies.rulebook import Rulebook
from policies.rules.briefs import Language
from policies.rules.schema import UNVERIFIED_MAIL
from policies.rules.screening import FINDINGS

PAYMENTS = "payment-instructions"


class MeetingFacts:
    """Holds a client's facts as of one day, and picks out the news, the disputes and the expiring documents."""

    def __init__(self, facts: list[Fact], client_name: str, day: date, rules: Rulebook) -> None:
        self.day = day
        self.rules = rules
        self.client_name = client_name
        self.by_id: dict[str, Fact] = {}
        self.replaced: dict[str, Fact] = {}  # each earlier value, by the id of its successor
        self.under_review: list[Fact] = []  # the screening findings that are not settled
        self.facts: list[Fact] = []  # those that are in force and may be printed

        unverified_mails = []
        for fact in facts:
            if fact.field not in rules.schema.fields:
                continue
            self.by_id[fact.id] = fact
            if fact.status == "history" and was_current(fact):
                self.replaced[fact.successor] = fact
            if fact.field == FINDINGS and fact.status == "held":
                self.under_review.append(fact)
            if not self._may_be_printed(fact):
                continue
            if fact.field == UNVERIFIED_MAIL:
                unverified_mails.append(fact)
            else:
                self.facts.append(fact)
        self.warnings = warnings_among(unverified_mails, day)

    @cached_property
    def secrets(self) -> Secrets:
        """What must not be brought up, and with whom."""
        return Secrets(self)

    @cached_property
    def changes(self) -> LaterChanges:
        """What later statements may have changed."""
        return LaterChanges(self)

    def _may_be_printed(self, fact: Fact) -> bool:
        if fact.status not in IN_FORCE or (fact.expires and fact.expires < self.day):
            return False
        return fact.field != FINDINGS and fact.field not in self.rules.briefs.never_printed

    @cached_property
    def statements(self) -> list[Fact]:
        """The facts that the brief may tell as they stand: no row of a register, and nothing from a likely fraud."""
        doubted_items = {mail.source.item for mail in self.warnings}
        statements = []
        for fact in self.facts:
            if fact.is_unverified or fact.source.item in doubted_items:
                continue
            if fact.field == PAYMENTS and fact.source.is_suspect:
                continue
            is_remys_rival = fact.challenges in self.by_id and (fact.basis == "firm-inferred" or fact.monitor)
            if not is_remys_rival and not self.rules.schema.fields[fact.field].registers:
                statements.append(fact)
        return statements

    @cached_property
    def settled(self) -> list[Fact]:
        """The statements without the challengers, each of which stands with the fact that it contradicts."""
        return [fact for fact in self.statements if fact.challenges not in self.by_id]

    @cached_property
    def statements_by_item(self) -> dict[str, list[Fact]]:
        """The statements by the mail, note or talk that gave them."""
        by_item = defaultdict(list)
        for fact in self.statements:
            by_item[fact.source.item].append(fact)
        return by_item

    def in_fields(self, fields: Collection[str]) -> list[Fact]:
        """Return the settled facts of these fields, field by field and the newest first."""
        facts = []
        for field in fields:
            facts += self._by_field.get(field, [])
        return facts

    @cached_property
    def _by_field(self) -> dict[str, list[Fact]]:
        by_field = defaultdict(list)
        for fact in reversed(self.settled):
            by_field[fact.field].append(fact)
        return by_field

    @cached_property
    def challengers(self) -> dict[str, Fact]:
        """The latest statement that contradicts each disputed fact, by the id of the disputed one."""
        challengers = {}
        for fact in sorted(self.statements, key=lambda fact: fact.last_heard):
            if fact.challenges in self.by_id:
                challengers[fact.challenges] = fact
        return challengers

    def is_in_dispute(self, fact: Fact) -> bool:
        """Return whether somebody's words stand against the fact. A monitor's second thoughts do not count."""
        return fact.id in self.challengers or fact.challenges in self.challengers

    def is_holder(self, name: str) -> bool:
        """Return whether this is the name of the client, or of one of the holders of a joint account."""
        words = set(fold(name).split())
        is_a_full_name = len(words) > 1
        return is_a_full_name and any(words <= set(fold(holder).split()) for holder in holders_of(self.client_name))

    def short_name(self, name: str) -> str:
        """Return a joint holder's given name, another's name with their role, or nothing for the client."""
        if name == self.client_name:
            return ""
        if self.is_holder(name):
            is_joint = len(holders_of(self.client_name)) > 1
            return name.split()[0] if is_joint else ""
        for member in self.in_fields(["household"]):
            if member.text == name and member.cells.get("role"):
                return f"{name} ({member.cells['role']})"
        return name

    @cached_property
    def last_met(self) -> date | None:
        """The day of the last meeting or call, before this day."""
        for contact in contacts_among(self.facts, self.day - timedelta(days=1)):
            if contact.is_talk:
                return contact.day
        return None

    @cached_property
    def news(self) -> list[Fact]:
        """What was said at the last meeting or since, and what the core systems changed. The newest lead."""
        news = filter(self._is_news, self.statements)
        return sorted(news, key=lambda fact: (-fact.date.toordinal(), not fact.amount, fact.text))

    def _is_news(self, fact: Fact) -> bool:
        since = self.last_met or self.day - timedelta(days=self.rules.briefs.matters.recent_days)
        if fact.date < since or fact.field in self.rules.schema.open_item_fields:
            return False
        if fact.due and fact.due.last_day < self.day:
            return False
        was_said = fact.origin != "core-sync" and not fact.monitor
        has_changed = fact.id in self.replaced and fact.field not in self.rules.briefs.portfolio
        return was_said or (has_changed and not fact.monitor)

    def is_stale(self, fact: Fact) -> bool:
        """Return whether the statement has not been heard for longer than the freshness policy allows."""
        if fact.status != "current" or fact.origin == "core-sync" or not is_open(fact, self.rules.schema):
            return False
        return self.rules.freshness.is_stale(fact.topic, fact.last_heard, self.day)

    @cached_property
    def expiring(self) -> list[Fact]:
        """The documents that have expired or soon will, and that no later one replaces."""
        return to_renew(self.facts, self.day, self.rules.doc_expiry)

    def copy_noted_on(self, document: Fact) -> date | None:
        """Return when a new copy of the document came by mail, if the monitor has noted one."""
        text = reminder_text(document, self.rules.doc_expiry)
        for reminder in self.facts:
            if reminder.monitor and reminder.due == document.due and reminder.text == text:
                for hint in reminder.hints:
                    if hint.note == COPY_RECEIVED:
                        return hint.date
        return None

    @cached_property
    def language(self) -> Language:
        """The client's language as the client master has it, or else the one in which they write most."""
        languages = [fact.text for fact in self.in_fields(["language"])]
        if not languages:
            for fact in self.facts:
                if fact.basis != "client-stated":
                    continue
                written_in = language_at(fact.source.quote, 0)
                if written_in:
                    languages.append(written_in)
        return self.rules.briefs.language(max(languages, key=languages.count, default=""))
