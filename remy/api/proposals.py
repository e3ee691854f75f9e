"""Lets a tool propose a fact, which is the one write that it can make.

The docstrings of `list_fields` and `propose_fact` are published: they are what OpenAPI and an assistant are told.
"""

import re
from collections.abc import Sequence

from memory import service
from memory.access import Refused
from memory.check.question import UNSETTLED
from memory.check.six_questions import Match, can_be_stated
from memory.facts.fact import BY_ASSISTANT, BY_TOOL, Fact
from memory.models import Client
from memory.queries.table_access import question_rows_of
from memory.reading.reader import NAME_PARTS, Reader
from policies.loading import rulebook
from remy.api.reads import Id, open_client
from remy.api.response_schemas import FieldList, OpenField, Outcome
from remy.api.submitted_fact import Candidate, cells_of
from remy.api.tokens import Caller

KNOWN = "The memory already says the same."
# The place between a small letter and a capital, as in "clientNote".
CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")


class CandidateReader(Reader):
    """A reader that knows when a tool repeats a candidate.

    The usual matcher knows a repeat by its quote, but a candidate need not have one, and two can share one.
    """

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Match by value first. Facts from the same quote are compared by their text alone."""
        repeats = [Match("same", fact) for fact in known if fact.value == new.value]
        if repeats:
            return repeats
        siblings = {}
        others = []
        for fact in known:
            if _is_from_the_same_quote(fact, new):
                siblings[fact.id] = fact
            else:
                others.append(fact)
        matches = super().compare(new, others)
        if siblings:
            siblings_without_quote = [fact.without_quote() for fact in siblings.values()]
            for match in super().compare(new.without_quote(), siblings_without_quote):
                matches.append(Match(match.relation, siblings[match.fact.id]))
        return matches


def _is_from_the_same_quote(known: Fact, new: Fact) -> bool:
    """Return whether a tool has worded both from one quote. What the advisor has reworded is known by its quote."""
    is_a_tools = known.source.kind in (BY_TOOL, BY_ASSISTANT) and known.origin != "advisor-entered"
    return is_a_tools and bool(new.source.quote) and known.source.quote == new.source.quote


def list_fields(caller: Caller) -> FieldList:
    """The fields in which a fact can be proposed."""
    fields = filter(can_be_stated, rulebook().schema.fields.values())
    items = [OpenField.model_validate(dict(field) | {"cells": cells_of(field)}) for field in fields]
    return FieldList(items=items, total=len(items), next_offset=None)


def propose_fact(caller: Caller, client_id: Id, candidate: Candidate) -> Outcome:
    """Puts one fact through the bank's check, which may raise a card for the advisor. It is safe to repeat."""
    client = open_client(caller, client_id, "proposal")  # logged as a read: the outcome tells what the memory holds
    rules = rulebook()
    fact = candidate.as_fact(caller, rules.schema.fields)
    reader = CandidateReader(rules)
    if client.archived:
        raise Refused(f"Client {client.id} is archived, so its memory is read-only.")
    excluded = _excluded_arguments(candidate, reader)
    if excluded:
        source = fact.source.but(ref=str(caller.token), quote="")
        service.record_facts(client.id, [], judge=reader, user=caller.user, dropped=[source])
        return Outcome(outcome="not stored", reason=f"The exclusion policy forbids what is in: {', '.join(excluded)}.")

    may_corroborate = caller.channel != "mcp"  # An assistant may only have read the fact here.
    recorded = service.record_facts(client.id, [fact], judge=reader, user=caller.user, may_corroborate=may_corroborate)
    [result] = recorded.results
    if result is None:
        return Outcome(outcome="not stored", reason="Nothing more is taken from this source.")
    check = result.evaluation
    if check.outcome == "corroborate" and result.match:
        if may_corroborate:
            return _with_fact_and_card(client, result.match.fact, Outcome(outcome="corroborate", reason=KNOWN))
        return _with_fact_and_card(client, result.match.fact, Outcome(outcome="not stored", reason=KNOWN))
    if check.outcome in ("add", "ask advisor"):
        return _with_fact_and_card(client, fact, Outcome(outcome=check.outcome, reason=check.reason))
    return Outcome(outcome="not stored", reason=check.reason)


def _excluded_arguments(candidate: Candidate, reader: Reader) -> list[str]:
    """Return the names of the arguments that hold excluded words.

    The write service screens only prose. A tool can put words anywhere, even run together in an id.
    """
    prose = {"text": candidate.text, "quote": candidate.quote, "said_by": candidate.said_by}
    for column, value in candidate.cells.items():
        prose[f"cells.{column}"] = value
    excluded = [name for name, words in prose.items() if reader.redact(words) != words]

    ref = candidate.source_ref
    ref_as_words = " ".join(re.findall(NAME_PARTS, CAMEL_CASE_BREAK.sub(" ", ref)))
    if reader.redact_title(ref) != ref or reader.redact_title(ref_as_words) != ref_as_words:
        excluded.append("source_ref")
    return excluded


def _with_fact_and_card(client: Client, fact: Fact, outcome: Outcome) -> Outcome:
    """Return the outcome with the ids of the fact, and of the card that asks about it if there is one."""
    card_id = None
    for row in question_rows_of([client]).filter(state__in=UNSETTLED):
        if row.question.new == fact.id:
            card_id = row.id
            break
    return outcome.model_copy(update={"fact": fact.id, "card": card_id})
