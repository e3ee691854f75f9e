"""Finds the facts that must not be brought up, and the people from whom they are kept."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from memory.briefs import what_matters_words
from memory.facts import who_may_be_told
from memory.facts.earlier_values import latest_value_of, was_current
from memory.facts.fact import IN_FORCE, Fact
from memory.text.folding import fold
from memory.text.grammar import proper_names_in, words_in
from memory.text.requests_for_discretion import DO_NOT_MENTION, asks_for_discretion

if TYPE_CHECKING:
    from memory.briefs.meeting_facts import MeetingFacts


MOST_MATTERS_OF_A_BAN = 2


class Secrets:
    """Tells which of a client's facts are confidential, and how each is to be handled."""

    def __init__(self, known: "MeetingFacts") -> None:
        self._known = known

    @cached_property
    def sensitive(self) -> list[Fact]:
        """What someone has asked not to be brought up."""
        sensitive = []
        for fact in self._known.facts:
            words = fact.cells.get("handling_rule") or f"{fact.text} {fact.source.quote}"
            if asks_for_discretion(words):
                sensitive.append(fact)
        return sensitive

    @cached_property
    def _sensitive_ids(self) -> set[str]:
        return {fact.id for fact in self.sensitive}

    def is_confidential(self, fact: Fact) -> bool:
        """Return whether someone has asked that this very fact is not brought up."""
        return fact.id in self._sensitive_ids

    def is_sensitive(self, fact: Fact) -> bool:
        """Return whether the fact is confidential, came with one that is, or names what must not be mentioned."""
        if self._secret_that_covers(fact):
            return True
        if not self._names_not_to_mention:
            return False
        return not self._names_not_to_mention.isdisjoint(_words(f"{fact.text} {fact.source.quote}"))

    def handling_rule_of(self, fact: Fact) -> str:
        """Return how a sensitive fact is to be handled, such as "do not mention to Rita"."""
        if not self.is_confidential(fact):
            fact = self._secret_that_covers(fact) or fact
        return fact.cells.get("handling_rule") or DO_NOT_MENTION

    def matters_of_a_bare_ban(self, ban: Fact) -> list[Fact]:
        """Return what a ban such as "Don't tell Rita" came with, as it now stands, unless the ban says it itself."""
        if ban.amount or not what_matters_words.opens_with_a_ban(ban.text):
            return []
        matters = []
        for fact in self._known.by_id.values():
            came_with_it = fact.field == ban.field and fact.source.is_from_item_of(ban.source) and fact.id != ban.id
            if came_with_it and (fact.status in IN_FORCE or (fact.status == "history" and was_current(fact))):
                matters.append(latest_value_of(fact, self._known.by_id) or fact)
        return matters[:MOST_MATTERS_OF_A_BAN]

    def kept_from_in(self, text: str) -> list[str]:
        """Return the people from whom something is kept, whom the text names by their given name or their role."""
        words = set(words_in(text))
        names = []
        for person in who_may_be_told.people_in(self._known.settled, self._known.client_name):
            is_named = not words.isdisjoint([*words_in(person.name)[:1], *words_in(person.role)[:1]])
            if person.secrets and is_named:
                names.append(person.name)
        return names

    def is_an_outsiders_wish(self, fact: Fact) -> bool:
        """Return whether it was asked in the client's name by somebody from whom the client keeps things."""
        if fact.said_by not in self._names_not_to_tell:
            return False
        policy = self._known.rules.briefs
        return fact.field in (*policy.manner, *policy.careful, *policy.goals) or self.is_confidential(fact)

    @cached_property
    def _secrets_by_occasion(self) -> dict[tuple[str, str], Fact]:
        """The confidential facts by their item and field. What one mail says in one field is likely one matter."""
        return {(fact.source.item, fact.field): fact for fact in self.sensitive}

    def _secret_that_covers(self, fact: Fact) -> Fact | None:
        """Return the confidential fact that came with this one, or with what this one has replaced.

        A ban that is filed as a way of contact has no matter of its own, and so covers all that its item gave.
        """
        for told in filter(None, (fact, self._known.replaced.get(fact.id))):
            for field in (told.field, *self._known.rules.briefs.manner):
                if (told.source.item, field) in self._secrets_by_occasion:
                    return self._secrets_by_occasion[told.source.item, field]
        return None

    @cached_property
    def _names_not_to_tell(self) -> set[str]:
        names = set()
        for person in who_may_be_told.people_in(self._known.settled, self._known.client_name):
            is_told_nothing = any(rule.cells.get("may_be_told") == "nothing" for rule in person.rules)
            speaks_for_the_client = person.role.lower() in self._known.rules.schema.spokespeople
            if (is_told_nothing or (person.secrets and not speaks_for_the_client)) and not self._known.is_holder(
                person.name
            ):
                names.add(person.name)
        return names

    @cached_property
    def _names_not_to_mention(self) -> set[str]:
        """The folded words of the names in the sensitive facts, except those of the client's own household."""
        names: set[str] = set()
        for fact in self.sensitive:
            names |= _words(fact.cells.get("person") or " ".join(proper_names_in(f". {fact.text}")))
        names -= _words(self._known.client_name)
        for member in self._known.in_fields(["household"]):
            names -= _words(member.text)
        return names


def _words(text: str) -> set[str]:
    """Return a text's folded words of three letters or more."""
    return set(re.findall(r"\w{3,}", fold(text)))
