"""The one write that a tool can make."""

import re
from collections.abc import Sequence

from memory import service
from memory.access import Refused
from memory.check.evaluation import Match, can_be_stated
from memory.check.question import UNSETTLED
from memory.facts.fact import BY_ASSISTANT, BY_TOOL, Fact
from memory.models import Client
from memory.queries.rows import question_rows_of
from memory.reading.reader import NAME_PARTS, Reader
from policies.loading import rulebook
from remy.api.candidate import Candidate, cells_of
from remy.api.operations import Id, open_client
from remy.api.results import FieldList, OpenField, Outcome
from remy.api.tokens import Caller

KNOWN = "The memory already says the same."


class RepeatAware(Reader):
    """The matcher knows a repeat by its quote, but a candidate need not have one, and two can share one."""

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        if repeated := [Match("same", fact) for fact in known if fact.value == new.value]:
            return repeated
        siblings = {fact.id: fact for fact in known if _is_from_the_same_quote(fact, new)}
        matches = super().compare(new, [fact for fact in known if fact.id not in siblings])
        if siblings:
            by_text = super().compare(_unquoted(new), [_unquoted(fact) for fact in siblings.values()])
            matches += [Match(match.relation, siblings[match.fact.id]) for match in by_text]
        return matches


def _is_from_the_same_quote(known: Fact, new: Fact) -> bool:
    """Return whether a tool has worded both from one quote. What the advisor has reworded is known by its quote."""
    is_a_tools = known.source.kind in (BY_TOOL, BY_ASSISTANT) and known.origin != "advisor-entered"
    return is_a_tools and bool(new.source.quote) and known.source.quote == new.source.quote


def _unquoted(fact: Fact) -> Fact:
    return fact.but(sources=(fact.source.but(quote=""),))


def list_fields(caller: Caller) -> FieldList:
    """The fields in which a fact can be proposed."""
    fields = filter(can_be_stated, rulebook().schema.fields.values())
    items = [OpenField.model_validate(dict(field) | {"cells": cells_of(field)}) for field in fields]
    return FieldList(items=items, total=len(items), next_offset=None)


def propose_fact(caller: Caller, client_id: Id, candidate: Candidate) -> Outcome:
    """Puts one fact through the bank's check, which may raise a card for the advisor. It is safe to repeat."""
    client, rules = open_client(caller, client_id, "proposal"), rulebook()  # the outcome tells what the memory holds
    fact = candidate.as_fact(caller, rules.schema.fields)
    reader = RepeatAware(rules)
    if client.archived:
        raise Refused(f"Client {client.id} is archived, so its memory is read-only.")
    if excluded := _excluded_in(candidate, reader):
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
            return _about(client, result.match.fact, Outcome(outcome="corroborate", reason=KNOWN))
        return _about(client, result.match.fact, Outcome(outcome="not stored", reason=KNOWN))
    if check.outcome in ("add", "ask advisor"):
        return _about(client, fact, Outcome(outcome=check.outcome, reason=check.reason))
    return Outcome(outcome="not stored", reason=check.reason)


def _excluded_in(candidate: Candidate, reader: Reader) -> list[str]:
    """The write service screens prose. A tool can put words anywhere, even run together in an id."""
    prose = {"text": candidate.text, "quote": candidate.quote, "said_by": candidate.said_by}
    prose |= {f"cells.{name}": value for name, value in candidate.cells.items()}
    spaced = " ".join(re.findall(NAME_PARTS, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", candidate.source_ref)))
    in_ref = any(reader.redact_title(words) != words for words in (candidate.source_ref, spaced))
    return [name for name, words in prose.items() if reader.redact(words) != words] + ["source_ref"] * in_ref


def _about(client: Client, fact: Fact, outcome: Outcome) -> Outcome:
    unsettled = question_rows_of([client]).filter(state__in=UNSETTLED)
    card = next((row.id for row in unsettled if row.question.new == fact.id), None)
    return outcome.model_copy(update={"fact": fact.id, "card": card})
