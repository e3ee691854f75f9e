"""Picks the few things that matter most about a client, in the order that the policy gives their kinds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from memory.briefs import sale_words, what_matters_words
from memory.briefs.later_changes import GOALS
from memory.briefs.line_wording import BriefLine, FactWording
from memory.briefs.meeting_facts import PAYMENTS, MeetingFacts
from memory.briefs.unnamed_subjects import lacks_its_subject, parts_of, subject_of
from memory.facts.fact import LOOKS_DONE, PERIOD, Fact
from memory.facts.fraud_warnings import warning_about
from memory.facts.task_wording import task_words
from memory.models import Client
from memory.queries.tasks import Task, tasks_among
from memory.text.grammar import words_in
from memory.text.values import When

AT_RISK = "Business at risk"
COMPLAINT = "Complaint"
THEIR_VIEW = "How they see us"
COMING_IN = "Money coming in"
GOING_OUT = "Money going out"
IN_PLAY = "Business in play"
IN_THEIR_LIFE = "In their life"
DEADLINE = "Deadline"
OVERDUE = "Overdue"
NEVER_LEFT_OUT = (AT_RISK, COMPLAINT, OVERDUE, DEADLINE)  # even if the words do not say who is meant
MONEY_LEADS = {
    "expected-inflows": COMING_IN,
    "planned-outflows": GOING_OUT,
    "future-outflows": GOING_OUT,
    "pipeline": IN_PLAY,
}
ABOUT_US = "relationship-health"
ABOUT_BUSINESS = (ABOUT_US, "pipeline")
ABOUT_LIFE = ("family", "career", "personal-details", "one-off-mentions", "stated-goals")
MAY_TELL_OF_A_SALE = ("held-away-assets", "stated-goals", "open-cases")
MOST_WARNINGS = 3
MOST_FACTS_IN_A_LINE = 3
MONEY_AHEAD = timedelta(days=3 * 365)  # a sum that is due later than this belongs with the goals


@dataclass
class Matter:
    """A matter is one thing that is at stake. It has the facts that one mail or talk gave about it."""

    lead: str
    facts: list[Fact]


def what_matters(known: MeetingFacts, client: Client) -> list[BriefLine]:
    """Return the warnings of fraud, and then the matters that rank highest."""
    return Ranking(known, tasks_among(client, known.settled), FactWording(known)).lines()


class Ranking:
    """Sorts one client's facts into matters."""

    def __init__(self, known: MeetingFacts, tasks: list[Task], wording: FactWording) -> None:
        self._known = known
        self._policy = known.rules.briefs.matters
        self._wording = wording
        self._tasks = {task.fact.id: task for task in tasks}
        self._large_from = self._least_large_sum()
        self.matters = self._find_matters()

    def lines(self) -> list[BriefLine]:
        """Return the warnings and the chosen matters. Each lead gets one line before any gets a second."""
        seen: Counter[str] = Counter()
        turns = []
        for place, matter in enumerate(self.matters):
            turns.append((seen[matter.lead], place))
            seen[matter.lead] += 1
        chosen = sorted(place for _, place in sorted(turns)[: self._policy.most_lines])
        return self._warnings() + [self._line_of(self.matters[place]) for place in chosen]

    def _warnings(self) -> list[BriefLine]:
        """Return each warning about a sender once, with the sum that the mail asked for."""
        lines: dict[str, BriefLine] = {}
        for mail in self._known.warnings:
            text = warning_about(mail.source)
            if text in lines:
                continue
            orders = [fact for fact in self._known.facts if fact.field == PAYMENTS and fact.cites(mail.source)]
            caveats = tuple(f"it asks for {order.amount}" for order in orders[:1] if order.amount)
            lines[text] = BriefLine(text, (mail,), "Warning", caveats)
        return list(lines.values())[:MOST_WARNINGS]

    def _find_matters(self) -> list[Matter]:
        """Return all matters by rank. A fact belongs to the first kind that takes it."""
        finders = {
            "leaving": self._risks_of_leaving,
            "complaint": self._complaints,
            "overdue": self._overdue_promises,
            "money": self._large_sums,
            "life event": self._life_events,
            "deadline": self._deadlines,
        }
        matters: dict[tuple[str, str], Matter] = {}
        untaken = {fact.id: fact for fact in reversed(self._known.statements) if self._is_live(fact)}
        for kind in self._policy.order:
            for lead, fact in finders[kind](list(untaken.values())):
                if lead not in NEVER_LEFT_OUT and self._is_a_riddle(fact):
                    continue
                stands_alone = bool(fact.key) or lead == DEADLINE
                matter = matters.setdefault((lead, fact.id if stands_alone else fact.source.item), Matter(lead, []))
                if fact.id in self._tasks and self._task_in(matter):  # A line can give only one task's date.
                    matter = matters.setdefault((lead, fact.id), Matter(lead, []))
                for told in self._with_what_belongs_to_it(fact):
                    if told.id in untaken and len(matter.facts) < MOST_FACTS_IN_A_LINE:
                        matter.facts.append(untaken.pop(told.id))
        return [matter for matter in matters.values() if matter.facts]

    def _with_what_belongs_to_it(self, fact: Fact) -> list[Fact]:
        """Return the fact, after the one that names its subject and before those that tell of parts of its sum."""
        subject = subject_of(fact, self._known)
        return [*filter(None, [subject]), fact, *parts_of(fact, self._known)]

    def _is_a_riddle(self, fact: Fact) -> bool:
        """Return whether the fact speaks of somebody whom nothing on file names."""
        return lacks_its_subject(fact, self._known) and subject_of(fact, self._known) is None

    def _task_in(self, matter: Matter) -> Task | None:
        for fact in matter.facts:
            if fact.id in self._tasks:
                return self._tasks[fact.id]
        return None

    def _is_live(self, fact: Fact) -> bool:
        """Return whether the fact can still be at stake, and has no place that it must keep."""
        known = self._known
        if fact.has_ended or fact.field in known.rules.briefs.careful or fact.id in known.challengers:
            return False
        if known.secrets.is_an_outsiders_wish(fact):
            return False
        if fact.field not in known.rules.schema.open_item_fields:
            return True
        task = self._tasks.get(fact.id)
        looks_done = any(hint.note == LOOKS_DONE for hint in fact.hints)
        if task is None or task.chased_on:  # The complaint that chased it is the matter.
            return False
        return not task.may_be_done and not looks_done

    def _is_recent(self, fact: Fact) -> bool:
        """Return whether somebody said it lately, and it may be spoken of."""
        if (self._known.day - fact.last_heard).days > self._policy.recent_days:
            return False
        return fact.origin != "core-sync" and not self._known.secrets.is_confidential(fact)

    def _risks_of_leaving(self, facts: list[Fact]) -> Iterator[tuple[str, Fact]]:
        for fact in sorted(filter(self._is_recent, facts), key=_size_of, reverse=True):
            is_about_business = fact.field in ABOUT_BUSINESS
            if what_matters_words.tells_of_leaving(
                fact.text, is_about_business=is_about_business, has_amount=bool(fact.amount)
            ):
                yield AT_RISK, fact

    def _complaints(self, facts: list[Fact]) -> Iterator[tuple[str, Fact]]:
        """Yield the complaints, and whatever else was said about the bank that is not plainly praise."""
        for fact in filter(self._is_recent, facts):
            if fact.field in self._known.rules.briefs.personal:
                continue
            is_about_us = fact.field == ABOUT_US
            if what_matters_words.tells_of_a_complaint(fact.text, is_about_us=is_about_us):
                yield COMPLAINT, fact
            elif is_about_us and not what_matters_words.is_content(fact.text) and not self._known.is_stale(fact):
                yield THEIR_VIEW, fact

    def _overdue_promises(self, facts: list[Fact]) -> Iterator[tuple[str, Fact]]:
        for fact in facts:
            task = self._tasks.get(fact.id)
            if task and task.is_ours and task.is_overdue(self._known.day) and self._is_recent(fact):
                yield OVERDUE, fact

    def _large_sums(self, facts: list[Fact]) -> Iterator[tuple[str, Fact]]:
        """Yield the large sums that are still to move, the largest first, each with the date that goes with it."""
        ahead = [fact for fact in facts if self._is_ahead(fact) and self._money_lead(fact)]
        dates: dict[tuple[str, str], Fact] = {}
        for fact in ahead:
            if fact.due and not fact.amount:
                dates[fact.source.item, fact.field] = fact
        for fact in sorted(ahead, key=_size_of, reverse=True):
            if _size_of(fact) < self._large_from:
                break
            lead = self._money_lead(fact)
            yield lead, fact
            if not fact.due and (fact.source.item, fact.field) in dates:
                yield lead, dates.pop((fact.source.item, fact.field))

    def _is_ahead(self, fact: Fact) -> bool:
        today = self._known.day
        if fact.due:
            return today <= fact.due.last_day and fact.due.first_day <= today + MONEY_AHEAD
        return (today - fact.last_heard).days <= self._policy.recent_days

    def _money_lead(self, fact: Fact) -> str:
        """Return the words for the way in which the fact's money moves, or nothing if it stays or is another's."""
        owner = fact.person or what_matters_words.recipient_in(fact.text)
        if owner and fact.field != "pipeline" and not self._is_in_the_clients_name(owner):
            return ""
        if fact.field in MONEY_LEADS:
            return MONEY_LEADS[fact.field]
        if fact.field not in MAY_TELL_OF_A_SALE or PERIOD in fact.cells or self._known.secrets.is_confidential(fact):
            return ""
        if sale_words.tells_of_selling(fact.text):
            return COMING_IN
        return ""

    def _is_in_the_clients_name(self, name: str) -> bool:
        """Return whether the name, such as "Herr Frei", has a word of the account's name."""
        return not set(words_in(name)).isdisjoint(words_in(self._known.client_name))

    def _least_large_sum(self) -> Decimal:
        """Return from which sum on money is large: the policy's, or its share of a small portfolio."""
        sums = [Decimal(self._policy.large_from)]
        for fact in self._known.in_fields(["managed-assets"]):
            if _size_of(fact):
                sums.append(_size_of(fact) * self._policy.large_from_percent / 100)
        return min(sums)

    def _life_events(self, facts: list[Fact]) -> Iterator[tuple[str, Fact]]:
        for fact in filter(self._is_recent, facts):
            is_on_the_timeline = fact.field in self._known.rules.briefs.goals and fact.due is not None
            if (
                fact.field in ABOUT_LIFE
                and not is_on_the_timeline
                and what_matters_words.tells_of_a_life_event(fact.text)
            ):
                yield IN_THEIR_LIFE, fact

    def _deadlines(self, facts: list[Fact]) -> Iterator[tuple[str, Fact]]:
        """Yield what the bank must do or pay out soon, the soonest first."""
        for fact in sorted(facts, key=self._last_day_of):
            task = self._tasks.get(fact.id)
            is_a_dated_sum = fact.field == GOALS and bool(fact.amount) and self._names_a_day(fact)
            is_ours = task.is_ours if task else is_a_dated_sum or MONEY_LEADS.get(fact.field) in (GOING_OUT, IN_PLAY)
            if is_ours and self._is_close(fact) and not self._known.secrets.is_confidential(fact):
                yield DEADLINE, fact

    def _line_of(self, matter: Matter) -> BriefLine:
        """Word a matter. The lead also gives a date that is close and, for a task, who owes it."""
        first = next((fact for fact in matter.facts if fact.due), matter.facts[0])
        first = first.but(due=self._due_of(first))
        task = self._task_in(matter)
        if task:
            owed = "you owe" if task.is_ours else "they owe"
            lead = f"{matter.lead}, {owed} {self._wording.time_limit(task.fact)}".strip()
            if len(matter.facts) == 1 and not task_words(task.fact).background:
                return self._wording.task_line(task.fact, lead=lead)
        elif matter.lead in (GOING_OUT, IN_PLAY, DEADLINE) and self._is_close(first):
            lead = f"{matter.lead}, {self._wording.time_limit(first)}"
        else:
            return self._wording.line(*matter.facts, lead=matter.lead)
        return self._wording.line(*matter.facts, lead=lead, with_date=len(matter.facts) > 1)

    def _is_close(self, fact: Fact) -> bool:
        today = self._known.day
        return today <= self._last_day_of(fact) <= today + timedelta(days=self._policy.deadline_within_days)

    def _due_of(self, fact: Fact) -> When | None:
        """Return the fact's date, or else the day that it keeps from the goal that it replaced."""
        return fact.due or self._known.changes.day_kept_by(fact)

    def _names_a_day(self, fact: Fact) -> bool:
        due = self._due_of(fact)
        return bool(due and due.day)

    def _last_day_of(self, fact: Fact) -> date:
        due = self._due_of(fact)
        if due is None:
            return date.max
        return due.last_day


def _size_of(fact: Fact) -> Decimal:
    if fact.amount is None:
        return Decimal()
    return abs(fact.amount.value)
