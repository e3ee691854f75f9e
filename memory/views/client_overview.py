"""Gathers the overview of a client: what matters, the people, the wealth, the goals, the tasks and the contacts."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from memory.briefs.line_wording import BriefLine, FactWording
from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.timeline import MOST_STOPS, plans_ahead, stops_for
from memory.briefs.what_matters import what_matters
from memory.facts.contact_history import Contact, contacts_among
from memory.facts.currency_conversion import Rates, Total, add_up
from memory.facts.derived_fields import in_order
from memory.facts.fact import Fact
from memory.facts.wealth_totals import MANAGED, currency_of, current_in
from memory.facts.who_may_be_told import DISCLOSURE, POWERS, Person, people_in
from memory.models import Client
from memory.queries.facts import live_rows
from memory.queries.last_contacts import latest_contacts
from memory.queries.tasks import Task, payments_among, tasks_among
from memory.views.client_list.columns import ListColumns

MOST_LINES = 5  # of tasks, contacts or further goals
MOST_ACCOUNTS = 6  # of a group, shown with what matters in them
MATTERS_OF_AN_ACCOUNT = 2


@dataclass(frozen=True)
class Account:
    """An account is another client of the same group. Its facts stay in its own folder."""

    client: Client
    managed: Fact | None
    matters: list[BriefLine]


class Portrait:
    """Holds the parts of the overview, from a client's facts as of one day."""

    def __init__(self, client: Client, facts: list[Fact], known: MeetingFacts, *, is_past: bool) -> None:
        self._client = client
        self._facts = facts
        self._known = known
        self._is_past = is_past
        self._wording = FactWording(known)
        self.day: date = known.day

    @cached_property
    def matters(self) -> list[BriefLine]:
        return what_matters(self._known, self._client)

    @cached_property
    def _ids_that_matter(self) -> set[str]:
        return {fact.id for line in self.matters for fact in line.facts}

    @cached_property
    def people(self) -> list[Person]:
        return people_in(self._known.settled, self._client.name)

    @cached_property
    def other_rules(self) -> list[BriefLine]:
        """The rules, powers of attorney and confidential matters that name nobody, and what outsiders wish for."""
        placed: set[str] = set()
        for person in self.people:
            placed.update(fact.id for fact in [*person.rules, *person.powers, *person.secrets])
        known = self._known
        cautions = filter(self._is_a_caution, known.statements)
        facts = {fact.id: fact for fact in [*known.in_fields([DISCLOSURE, POWERS]), *cautions]}
        return [self._wording.line(fact) for fact in facts.values() if fact.id not in placed]

    def _is_a_caution(self, fact: Fact) -> bool:
        return self._known.secrets.is_confidential(fact) or self._known.secrets.is_an_outsiders_wish(fact)

    @cached_property
    def stops(self) -> list[BriefLine]:
        """The next goals and dated sums, in the order of time."""
        owed = {task.fact.id for task in self.tasks}
        plans = [fact for fact in plans_ahead(self._known) if fact.id not in owed]
        return stops_for(plans[:MOST_STOPS], self._wording)

    @cached_property
    def further_goals(self) -> list[BriefLine]:
        """The newest goals that have no date, or no room on the line. One whose date has passed is left out."""
        told = self._ids_that_matter | {stop.fact.id for stop in self.stops}
        lines = []
        for goal in self._known.in_fields(self._known.rules.briefs.goals):
            if self._known.rules.schema.fields[goal.field].holds == "events":
                continue  # such as advice, which the brief lists with the goals
            has_passed = goal.has_ended or (goal.due is not None and goal.due.last_day < self.day)
            if not (
                goal.id in told or has_passed or self._is_a_caution(goal) or self._known.changes.is_overtaken(goal)
            ):
                lines.append(self._wording.line(goal))
            if len(lines) == MOST_LINES:
                break
        return lines

    @cached_property
    def tasks(self) -> list[Task]:
        """The open tasks by date. Those that may long be done come last, with the latest of them first."""
        known = self._known
        tasks = tasks_among(self._client, known.settled)
        tasks += payments_among(self._client, known.settled, self.day, known.rules.briefs.matters.deadline_within_days)
        known_open = [task for task in tasks if not task.may_be_done]
        old = [task for task in tasks if task.may_be_done]
        known_open.sort(key=lambda task: task.due or date.max)
        old.sort(key=lambda task: task.fact.happens, reverse=True)
        return known_open + old

    @cached_property
    def task_lines(self) -> list[tuple[Task, BriefLine, bool]]:
        """The first few tasks, each with its words and whether it is overdue."""
        lines = []
        for task in self.tasks[:MOST_LINES]:
            line = self._wording.task_line(task.fact, with_background=task.fact.id not in self._ids_that_matter)
            lines.append((task, line, task.is_overdue(self.day)))
        return lines

    @cached_property
    def contacts(self) -> list[Contact]:
        if self._is_past:
            return contacts_among(self._facts, self.day)[:MOST_LINES]
        return latest_contacts(self._client, MOST_LINES)


@dataclass(frozen=True)
class Group:
    """A group is the other accounts that the user may see, and what the bank manages in them and this one together."""

    accounts: list[Account]
    further: list[Client]  # those for which there is no room
    managed: Total


def group_of(others: list[Client], own_facts: list[Fact], known: MeetingFacts, rates: Rates) -> Group:
    """Return the group of the client who has these facts. The others must have come through `memory.access`."""
    shown = others[:MOST_ACCOUNTS]
    facts_by_client = defaultdict(list)
    for row in live_rows(shown).filter(part=0):
        facts_by_client[row.client_id].append(row.fact)
    accounts = []
    for other in shown:
        facts = in_order(facts_by_client[other.id])
        matters = what_matters(MeetingFacts(facts, other.name, known.day, known.rules), other)
        accounts.append(Account(other, current_in(facts, MANAGED), matters[:MATTERS_OF_AN_ACCOUNT]))

    amounts = list(ListColumns(others).managed.values())
    own = current_in(own_facts, MANAGED)
    if own and own.amount:
        amounts.append(own.amount)
    return Group(accounts, others[MOST_ACCOUNTS:], add_up(amounts, rates, currency_of(own_facts)))
