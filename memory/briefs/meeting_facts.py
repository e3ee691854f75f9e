"""Sorts a client's facts at one revision by what they mean for a meeting."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property

from memory.facts.derived import is_open, was_current
from memory.facts.documents import to_renew
from memory.facts.fact import IN_FORCE, UNVERIFIED, Fact
from memory.text.discretion import asks_for_discretion
from memory.text.grammar import proper_names_in
from memory.text.letters import language_at
from memory.text.strings import fold
from policies.rulebook import Rulebook
from policies.rules.briefs import Language
from policies.rules.schema import UNVERIFIED_MAIL
from policies.rules.screening import FINDINGS

IN_PERSON = ("calendar", "transcript", "meeting", "visit")  # the channels that count as having met
WARNING_LASTS = timedelta(days=180)  # once the advisor has answered that it is to be kept


class MeetingFacts:
    """Holds a client's facts as of one day, and picks out the news, the open items, what is stale and so on."""

    def __init__(self, facts: list[Fact], client_name: str, day: date, rules: Rulebook) -> None:
        self.day = day
        self.rules = rules
        self._client_name = client_name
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
        self.warnings = _warnings_among(unverified_mails, day)

    def _may_be_printed(self, fact: Fact) -> bool:
        if fact.status not in IN_FORCE or (fact.expires and fact.expires < self.day):
            return False
        return fact.field != FINDINGS and fact.field not in self.rules.briefs.never_printed

    def in_fields(self, fields: Collection[str]) -> list[Fact]:
        """Return the facts of these fields, field by field and the newest first."""
        by_field = defaultdict(list)
        for fact in reversed(self.facts):
            if fact.challenges in self.by_id:
                continue  # a challenger stands with the fact that it contradicts, and not by itself
            if UNVERIFIED in fact.caveats:
                continue  # an unverified sender's words are only ever a question, and never news or a task
            by_field[fact.field].append(fact)
        facts = []
        for field in fields:
            facts += by_field[field]
        return facts

    @cached_property
    def challengers(self) -> dict[str, Fact]:
        """The latest fact that contradicts each disputed one, by the id of the disputed one."""
        challengers = {}
        for fact in sorted(self.facts, key=lambda fact: fact.last_heard):
            if fact.challenges in self.by_id:
                challengers[fact.challenges] = fact
        return challengers

    @cached_property
    def last_met(self) -> date | None:
        """The day of the last meeting in person, before this day."""
        days = []
        for fact in self.facts:
            if fact.cells.get("channel", "").lower() in IN_PERSON and fact.date < self.day:
                days.append(fact.date)
        return max(days, default=None)

    @cached_property
    def news(self) -> list[Fact]:
        """What was said since the last meeting, and what the core systems changed. Sums of money lead."""
        fields = self.rules.schema.fields.keys() - self.rules.schema.open_item_fields
        news = [fact for fact in self.in_fields(fields) if self._is_news(fact)]
        return sorted(news, key=lambda fact: (not fact.amount, -fact.date.toordinal(), fact.text))

    def _is_news(self, fact: Fact) -> bool:
        if fact.date <= (self.last_met or date.min):
            return False
        is_in_a_register = self.rules.schema.fields[fact.field].registers
        was_said = fact.origin != "core-sync" and not fact.monitor and not is_in_a_register
        has_changed = fact.id in self.replaced and fact.field not in self.rules.briefs.portfolio
        return was_said or has_changed

    @cached_property
    def open_items(self) -> list[Fact]:
        """The promises, tasks and cases that are not done, the earliest due first."""
        schema = self.rules.schema
        items = [fact for fact in self.in_fields(schema.open_item_fields) if is_open(fact, schema)]
        # "~" sorts after every digit, so an item without a date comes last.
        return sorted(items, key=lambda fact: (str(fact.due or "~"), fact.text))

    @cached_property
    def stale(self) -> list[Fact]:
        """The current, undisputed statements that have not been heard for longer than the freshness policy allows."""
        stale = []
        for fact in self.facts:
            if fact.status != "current" or fact.origin == "core-sync" or fact.disputed:
                continue
            if is_open(fact, self.rules.schema) and self.rules.freshness.is_stale(
                fact.topic, fact.last_heard, self.day
            ):
                stale.append(fact)
        return stale

    @cached_property
    def expiring(self) -> list[Fact]:
        """The documents that have expired or soon will, and that no later one replaces."""
        return to_renew(self.facts, self.day, self.rules.doc_expiry)

    @cached_property
    def sensitive(self) -> list[Fact]:
        """What someone has asked not to be brought up."""
        sensitive = []
        for fact in self.facts:
            words = fact.cells.get("handling_rule") or f"{fact.text} {fact.source.quote}"
            if asks_for_discretion(words):
                sensitive.append(fact)
        return sensitive

    def is_sensitive(self, fact: Fact) -> bool:
        """Return whether the fact is confidential, or names someone or something that must not be mentioned."""
        if fact in self.sensitive:
            return True
        return not self._names_not_to_mention.isdisjoint(_words(f"{fact.text} {fact.source.quote}"))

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

    @cached_property
    def _names_not_to_mention(self) -> set[str]:
        """The folded words of the names in the sensitive facts, except those of the client's own household."""
        names: set[str] = set()
        for fact in self.sensitive:
            names |= _words(fact.cells.get("person") or " ".join(proper_names_in(f". {fact.text}")))
        names -= _words(self._client_name)
        for member in self.in_fields(["household"]):
            names -= _words(member.text)
        return names


def _warnings_among(unverified_mails: list[Fact], day: date) -> list[Fact]:
    """Return the mails that may be a fraud and are not yet answered, or whose warning was kept. The newest lead."""
    warnings = []
    for fact in reversed(unverified_mails):
        is_open_alarm = fact.status == "held" and fact.source.is_alarming
        is_kept = fact.status == "current" and day - fact.learned <= WARNING_LASTS
        if is_open_alarm or is_kept:
            warnings.append(fact)
    return warnings


def _words(text: str) -> set[str]:
    """Return a text's folded words of three letters or more."""
    return set(re.findall(r"\w{3,}", fold(text)))
