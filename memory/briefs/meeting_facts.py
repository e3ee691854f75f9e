"""A client's facts at one revision, sorted by what they mean for a meeting."""

import re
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

IN_PERSON = ("calendar", "transcript", "meeting", "visit")
WARNING_LASTS = timedelta(days=180)  # once the advisor has answered that it is to be kept


class MeetingFacts:
    def __init__(self, facts: list[Fact], client_name: str, day: date, rules: Rulebook) -> None:
        self.day, self.rules, self._client_name = day, rules, client_name
        known = [fact for fact in facts if fact.field in rules.schema.fields]
        self.by_id = {fact.id: fact for fact in known}
        self.replaced = {fact.successor: fact for fact in known if fact.status == "history" and was_current(fact)}
        live = (fact for fact in known if fact.status in IN_FORCE and not (fact.expires and fact.expires < day))
        self.facts = [fact for fact in live if fact.field not in (FINDINGS, *rules.briefs.never_printed)]
        self.warnings = _warnings_among(self.facts, day)
        self.facts = [fact for fact in self.facts if fact.field != UNVERIFIED_MAIL]
        self.under_review = [fact for fact in known if fact.field == FINDINGS and fact.status == "held"]

    def of(self, fields: Collection[str]) -> list[Fact]:
        """By field, the newest first. A challenger stands with the fact that it contradicts, and not by itself."""
        newest = [fact for fact in reversed(self.facts) if fact.challenges not in self.by_id]
        # An unverified sender's words are only ever a question, and never news or a task.
        newest = [fact for fact in newest if UNVERIFIED not in fact.caveats]
        return [fact for field in fields for fact in newest if fact.field == field]

    @cached_property
    def challengers(self) -> dict[str, Fact]:
        """By the id of what is disputed, the latest word against it."""
        contesting = sorted((fact for fact in self.facts if fact.challenges in self.by_id), key=lambda f: f.last_heard)
        return {fact.challenges: fact for fact in contesting}

    @cached_property
    def last_met(self) -> date | None:
        met = (fact.date for fact in self.facts if fact.cells.get("channel", "").lower() in IN_PERSON)
        return max((day for day in met if day < self.day), default=None)

    @cached_property
    def news(self) -> list[Fact]:
        """What was said since the last meeting, and what the core systems changed. Sums of money lead."""

        def is_news(fact: Fact) -> bool:
            is_said = (
                fact.origin != "core-sync" and not fact.monitor and not self.rules.schema.fields[fact.field].registers
            )
            is_changed = fact.id in self.replaced and fact.field not in self.rules.briefs.portfolio
            return (is_said or is_changed) and fact.date > (self.last_met or date.min)

        fields = self.rules.schema.fields.keys() - self.rules.schema.open_item_fields
        return sorted(filter(is_news, self.of(fields)), key=lambda f: (not f.amount, -f.date.toordinal(), f.text))

    @cached_property
    def open_items(self) -> list[Fact]:
        items = (fact for fact in self.of(self.rules.schema.open_item_fields) if is_open(fact, self.rules.schema))
        return sorted(items, key=lambda fact: (str(fact.due or "~"), fact.text))

    @cached_property
    def stale(self) -> list[Fact]:
        said = (fact for fact in self.facts if fact.status == "current" and fact.origin != "core-sync")
        lasting = (fact for fact in said if not fact.disputed and is_open(fact, self.rules.schema))
        return [fact for fact in lasting if self.rules.freshness.is_stale(fact.topic, fact.last_heard, self.day)]

    @cached_property
    def expiring(self) -> list[Fact]:
        return to_renew(self.facts, self.day, self.rules.doc_expiry)

    @cached_property
    def sensitive(self) -> list[Fact]:
        """What someone has asked not to be brought up."""
        return [
            f for f in self.facts if asks_for_discretion(f.cells.get("handling_rule") or f"{f.text} {f.source.quote}")
        ]

    def is_sensitive(self, fact: Fact) -> bool:
        """It is, or it names someone or something that is."""
        return fact in self.sensitive or not self._hushed.isdisjoint(_words(f"{fact.text} {fact.source.quote}"))

    @cached_property
    def language(self) -> Language:
        """As the client master has it, or else as the client writes."""
        stated = [fact.text for fact in self.of(["language"])]
        written = (language_at(fact.source.quote, 0) for fact in self.facts if fact.basis == "client-stated")
        languages = stated or list(filter(None, written))
        return self.rules.briefs.language(max(languages, key=languages.count, default=""))

    @cached_property
    def _hushed(self) -> set[str]:
        names = (fact.cells.get("person") or " ".join(proper_names_in(f". {fact.text}")) for fact in self.sensitive)
        household = " ".join([self._client_name, *(fact.text for fact in self.of(["household"]))])
        return _words(" ".join(names)) - _words(household)


def _warnings_among(facts: list[Fact], day: date) -> list[Fact]:
    """Return the mails that may be a fraud and are not yet answered, or whose warning was kept. The newest lead."""
    warnings = []
    for fact in reversed(facts):
        is_open_alarm = fact.status == "held" and fact.source.is_alarming
        is_kept = fact.status == "current" and day - fact.learned <= WARNING_LASTS
        if fact.field == UNVERIFIED_MAIL and (is_open_alarm or is_kept):
            warnings.append(fact)
    return warnings


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", fold(text)))
