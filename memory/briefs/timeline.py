"""Puts a client's goals and dated sums on a line in time."""

from collections.abc import Iterable

from memory.briefs.later_changes import GOALS
from memory.briefs.line_wording import BriefLine, FactWording
from memory.briefs.meeting_facts import MeetingFacts
from memory.fact_as_prose import spell
from memory.facts.fact import Fact

MOST_STOPS = 4  # more do not fit side by side
DATED_SUMS = ("expected-inflows", "planned-outflows", "future-outflows", "stated-spending", "outside-liabilities")


def plans_ahead(known: MeetingFacts) -> list[Fact]:
    """Return the goals, and then the other sums, whose date is still to come. Within each, the soonest lead.

    A goal that is stale, or that a later one may have changed, is left out.
    """
    plans = []
    for fields in (known.rules.briefs.goals, DATED_SUMS):
        dated = []
        for fact in known.in_fields(fields):
            is_in_doubt = fact.field == GOALS and (known.is_stale(fact) or known.changes.later_word_on(fact))
            is_no_plan = fact.has_ended or is_declined(fact) or known.secrets.is_an_outsiders_wish(fact)
            if fact.due and fact.due.last_day >= known.day and not is_no_plan and not is_in_doubt:
                dated.append(fact)
        plans += sorted(dated, key=_time_of)
    return plans


def is_declined(fact: Fact) -> bool:
    """Return whether it is advice that the client has turned down, and so no plan of theirs."""
    return fact.cells.get("decision") == "declined"


def stops_for(facts: Iterable[Fact], wording: FactWording) -> list[BriefLine]:
    """Return a stop for each dated fact, in the order of time."""
    stops = []
    for fact in sorted(facts, key=_time_of):
        if fact.due:
            stops.append(wording.line(fact, lead=spell(fact.due), with_date=False))
    return stops


def _time_of(fact: Fact) -> str:
    """Return a key by which a year alone comes after the days and months in it."""
    return f"{fact.due}~"
