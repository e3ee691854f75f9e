"""Sorts a client's facts at one revision by what they mean for a meeting."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property
from itertools import filterfalse, islice

from rapidfuzz import fuzz

from memory.briefs import what_matters_words
from memory.facts import who_may_be_told
from memory.facts.contacts import contacts_among
from memory.facts.derived_fields import is_open
from memory.facts.earlier_values import latest_value_of, was_current
from memory.facts.expiring_documents import reminder_text, to_renew
from memory.facts.fact import COPY_RECEIVED, IN_FORCE, Fact
from memory.facts.fraud_warnings import warnings_among
from memory.text.dates.finding import find_dates
from memory.text.grammar import proper_names_in, words_in
from memory.text.person_and_company_names import holders_of
from memory.text.plain_spelling import language_at
from memory.text.requests_for_discretion import DO_NOT_MENTION, asks_for_discretion
from memory.text.strings import fold
from memory.text.values import When
from policies.rulebook import Rulebook
from policies.rules.briefs import Language
from policies.rules.schema import UNVERIFIED_MAIL
from policies.rules.screening import FINDINGS

GOALS = "stated-goals"
GOALS_COMPARED = 20  # the latest
SINGLE_PURPOSES = ("retirement", "business")  # a client seldom has two goals of one of these types
ALIKE_FROM = 82  # percent of two words' letters
TELLING_FROM = 9  # letters; two goals seldom share so long a word by chance
TELL_OF_SALES = (GOALS, "held-away-assets", "expected-inflows")
MOST_MATTERS_OF_A_BAN = 2
PAYMENTS = "payment-instructions"


class MeetingFacts:
    """Holds a client's facts as of one day, and picks out the news, the disputes, what is confidential and so on."""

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

    def later_word_on(self, fact: Fact) -> Fact | None:
        """Return a later statement that may have changed this goal or restriction."""
        if fact.disputed or fact.origin == "core-sync":
            return None
        if fact.field == GOALS:
            return self._later_goal(fact) or self._later_sale(fact)
        if fact.field in self.rules.briefs.careful:
            return self._later_sale(fact)
        return None

    def is_overtaken(self, goal: Fact) -> bool:
        """Return whether a later word may have changed the goal, and nobody has mentioned it for long."""
        return goal.field == GOALS and self.is_stale(goal) and self.later_word_on(goal) is not None

    def _later_sale(self, refusal: Fact) -> Fact | None:
        """Return a later word of the very sale that this fact rules out."""
        if not what_matters_words.speaks_of_a_sale(refusal.text):
            return None
        for later in self._sales:
            if later.date > refusal.last_heard and what_matters_words.refuses_the_sale(refusal.text, later.text):
                return later
        return None

    @cached_property
    def _sales(self) -> list[Fact]:
        sales = (fact for fact in self.in_fields(TELL_OF_SALES) if what_matters_words.tells_of_selling(fact.text))
        return list(islice(filterfalse(self.is_an_outsiders_wish, sales), GOALS_COMPARED))

    def _later_goal(self, goal: Fact) -> Fact | None:
        """Return a later goal that shares a telling word or a single purpose with this one."""
        purpose = goal.cells.get("type")
        last_heard = goal.last_heard
        telling = _telling_words(goal.text)
        for later, its_telling in self._latest_goals:
            if later.date <= last_heard:
                break
            has_same_purpose = purpose in SINGLE_PURPOSES and later.cells.get("type") == purpose
            if has_same_purpose or _share_a_word(telling, its_telling):
                return later
        return None

    @cached_property
    def _latest_goals(self) -> list[tuple[Fact, set[str]]]:
        """The latest goals, each with its telling words."""
        return [(goal, _telling_words(goal.text)) for goal in self.in_fields([GOALS])[:GOALS_COMPARED]]

    def dated_goal_before(self, goal: Fact) -> Fact | None:
        """Return the goal that this one replaced, if only that had a date. "A year later" says little without it."""
        earlier = self.replaced.get(goal.id)
        if goal.field != GOALS or goal.due or goal.has_ended or earlier is None:
            return None
        if not earlier.due or "handling_rule" in earlier.cells:
            return None
        return earlier

    def day_kept_by(self, goal: Fact) -> When | None:
        """Return the day of the goal that this one replaced, if nothing but its sum has changed."""
        earlier = self.dated_goal_before(goal)
        if earlier is None or not earlier.due or not earlier.due.day or find_dates(goal.text, today=goal.date):
            return None
        if not goal.amount or not earlier.amount or what_matters_words.tells_of_another_time(goal.text):
            return None
        return earlier.due

    def change_to_its_mail(self, task: Fact) -> Fact | None:
        """Return what has replaced a sum from the mail that gave the task. The task may have gone with that sum."""
        if task.source.kind != "email":
            return None
        for fact in self.settled:
            earlier = self.replaced.get(fact.id)
            if earlier and earlier.amount and earlier.amount != fact.amount and earlier.cites(task.source):
                return fact
        return None

    def is_an_outsiders_wish(self, fact: Fact) -> bool:
        """Return whether it was asked in the client's name by somebody from whom the client keeps things."""
        if fact.said_by not in self._names_not_to_tell:
            return False
        policy = self.rules.briefs
        return fact.field in (*policy.manner, *policy.careful, *policy.goals) or self.is_confidential(fact)

    @cached_property
    def _names_not_to_tell(self) -> set[str]:
        names = set()
        for person in who_may_be_told.people_in(self.settled, self.client_name):
            is_told_nothing = any(rule.cells.get("may_be_told") == "nothing" for rule in person.rules)
            speaks_for_the_client = person.role.lower() in self.rules.schema.spokespeople
            if (is_told_nothing or (person.secrets and not speaks_for_the_client)) and not self.is_holder(person.name):
                names.add(person.name)
        return names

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
    def sensitive(self) -> list[Fact]:
        """What someone has asked not to be brought up."""
        sensitive = []
        for fact in self.facts:
            words = fact.cells.get("handling_rule") or f"{fact.text} {fact.source.quote}"
            if asks_for_discretion(words):
                sensitive.append(fact)
        return sensitive

    @cached_property
    def _sensitive_ids(self) -> set[str]:
        return {fact.id for fact in self.sensitive}

    @cached_property
    def _secrets_by_occasion(self) -> dict[tuple[str, str], Fact]:
        """The confidential facts by their item and field. What one mail says in one field is likely one matter."""
        return {(fact.source.item, fact.field): fact for fact in self.sensitive}

    def _secret_that_covers(self, fact: Fact) -> Fact | None:
        """Return the confidential fact that came with this one, or with what this one has replaced.

        A ban that is filed as a way of contact has no matter of its own, and so covers all that its item gave.
        """
        for told in filter(None, (fact, self.replaced.get(fact.id))):
            for field in (told.field, *self.rules.briefs.manner):
                if (told.source.item, field) in self._secrets_by_occasion:
                    return self._secrets_by_occasion[told.source.item, field]
        return None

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
        for fact in self.by_id.values():
            came_with_it = fact.field == ban.field and fact.source.is_from_item_of(ban.source) and fact.id != ban.id
            if came_with_it and (fact.status in IN_FORCE or (fact.status == "history" and was_current(fact))):
                matters.append(latest_value_of(fact, self.by_id) or fact)
        return matters[:MOST_MATTERS_OF_A_BAN]

    def kept_from_in(self, text: str) -> list[str]:
        """Return the people from whom something is kept, whom the text names by their given name or their role."""
        words = set(words_in(text))
        names = []
        for person in who_may_be_told.people_in(self.settled, self.client_name):
            is_named = not words.isdisjoint([*words_in(person.name)[:1], *words_in(person.role)[:1]])
            if person.secrets and is_named:
                names.append(person.name)
        return names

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
        names -= _words(self.client_name)
        for member in self.in_fields(["household"]):
            names -= _words(member.text)
        return names


def _telling_words(text: str) -> set[str]:
    return {word for word in words_in(text) if len(word) >= TELLING_FROM and word[0].isalpha()}


def _share_a_word(words: set[str], others: set[str]) -> bool:
    """Return whether both have the same word, though it may be inflected or in a neighbouring language."""
    return any(fuzz.ratio(word, other) >= ALIKE_FROM for word in words for other in others)


def _words(text: str) -> set[str]:
    """Return a text's folded words of three letters or more."""
    return set(re.findall(r"\w{3,}", fold(text)))
