"""Shows a chat's answers as they now stand. A claim goes once a fact that it cites is forgotten or replaced.

The browser keeps an answer for as long as nothing behind it has changed. An answer's id on the page is a digest of what
it depends on. The next message sends these ids along, and an answer whose id is still the same is not run again.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from cards.chat.stored_reply import ChatReply, Citation, StoredAnswer, Wording
from cards.models import Message
from memory.access import Refused, clients_of, note_read
from memory.models import Client
from memory.queries.disputes import with_both_sides
from memory.queries.exchange_rates import bank_rates
from memory.queries.search import Hit
from memory.queries.typed.lead_sentence import NO_DATA
from memory.queries.typed.result import QueryResult, ResultRow
from memory.queries.typed.running import run_query
from memory.queries.typed.totals import total_of
from memory.text.digests_and_ids import digest
from policies.loading import rulebook

MODEL_FAILED = "The language model gave no answer that could be used, so this is Remy's own."
CLAIM_DROPPED = "A sentence of the language model's was left out, since its sources do not bear it out."
CLAIM_OUTDATED = "Part of this answer rested on a fact that has changed since. Ask again."

FROM_THE_CALENDAR = ("meetings", "last-contact")  # these kinds of rows can change without a client's revision


@dataclass(frozen=True)
class ShownClaim:
    """A sentence, with the numbers of its sources."""

    text: str
    numbers: list[int]


@dataclass
class WordedAnswer:
    """The language model's sentences, above the numbered rows that they cite."""

    understood: list[str]
    claims: list[ShownClaim] = field(default_factory=list)
    rows: list[ResultRow] = field(default_factory=list)
    sentence: str = ""  # Remy's own: the total, or that nothing is on file
    notes: list[str] = field(default_factory=list)

    @property
    def facts(self) -> list[Hit]:
        """The facts that the answer rests on."""
        return [Hit(row.client, row.fact) for row in self.rows if row.fact]

    def lines(self) -> list[str]:
        """Return the answer as plain text."""
        lines = [f"Looked up: {line}" for line in self.understood]
        for claim in self.claims:
            lines.append(f"{claim.text} {claim.numbers}")
        if self.sentence:
            lines.append(self.sentence)
        for number, row in enumerate(self.rows, 1):
            caveats = f" ({', '.join(row.caveats)})" if row.caveats else ""
            fact_id = row.fact.id if row.fact else ""
            lines.append(f"  [{number}] {row.client.name}: {row.line}{caveats} [{row.source}] {fact_id}".rstrip())
        return lines + self.notes


def show_answer(user: User, stored: StoredAnswer) -> QueryResult | WordedAnswer:
    """Return the answer with what the user may see of it today, and log the read."""
    if stored.wording:
        return _worded_answer(user, stored.wording)
    if stored.query is None:
        return QueryResult(None, stored.sentence, not_understood=stored.not_understood)
    try:
        result = run_query(user, stored.query, only=stored.facts, not_understood=stored.not_understood, log_as="chat")
    except Refused:  # the client has moved to a colleague, or the field has left the schema
        return QueryResult(None, "This answer can no longer be shown.")
    if stored.model_failed:
        result.notes.append(MODEL_FAILED)
    return result


def _worded_answer(user: User, wording: Wording) -> WordedAnswer:
    citations = [citation for claim in wording.claims for citation in claim.citations]
    clients = clients_of(user).in_bulk({citation.client for citation in citations})
    rules = rulebook()
    rows_by_fact_id = {}
    for hit in with_both_sides([citation.fact for citation in citations], clients_of(user)):
        rows_by_fact_id[hit.fact.id] = ResultRow.of(hit.client, hit.fact, rules)

    answer = WordedAnswer(wording.understood, notes=list(wording.notes))
    for claim in wording.claims:
        rows = [_row_cited(citation, rows_by_fact_id, clients) for citation in claim.citations]
        numbers = [_number_of(row, answer.rows) for row in rows if row]
        if len(numbers) < len(rows):
            answer.notes.append(CLAIM_OUTDATED)
        elif claim.text:
            answer.claims.append(ShownClaim(claim.text, numbers))
        else:
            answer.notes.append(CLAIM_DROPPED)

    if not wording.claims:
        answer.sentence = NO_DATA
    elif wording.adds_up and CLAIM_OUTDATED not in answer.notes:
        total, notes = total_of(answer.rows, bank_rates())
        answer.sentence = f"{total} in all." if total else ""
        answer.notes += notes
    for row in rows_by_fact_id.values():  # the other side of each dispute
        _number_of(row, answer.rows)
    answer.notes = list(dict.fromkeys(answer.notes))
    note_read(user, "chat", [row.client for row in answer.rows])
    return answer


def _row_cited(
    citation: Citation, rows_by_fact_id: dict[str, ResultRow], clients: dict[str, Client]
) -> ResultRow | None:
    """Return the row that is cited, unless it is gone or its client is no longer the user's."""
    if citation.fact:
        return rows_by_fact_id.get(citation.fact)
    if citation.client not in clients:
        return None
    return ResultRow(clients[citation.client], citation.text, source=citation.source)


def _number_of(row: ResultRow, sources: list[ResultRow]) -> int:
    """Return the row's number among the sources, and add it to them if it is new."""
    if row not in sources:
        sources.append(row)
    return sources.index(row) + 1


class AnswerOnPage(NamedTuple):
    """This is an answer with its id on the page."""

    id: str  # empty if it can never be kept
    answer: QueryResult | WordedAnswer | None  # None if the browser keeps it


class AnswersOnPage:
    """Runs those stored answers that the browser lacks, or has in an outdated state."""

    def __init__(self, user: User, in_browser: Collection[str]) -> None:
        self._user = user
        self._in_browser = in_browser

    def of(self, message: Message, reply: ChatReply) -> list[AnswerOnPage]:
        """Return the answers to one message."""
        entries = []
        for place, stored in enumerate(reply.answers):
            if not _can_be_kept(stored):
                entries.append(AnswerOnPage("", show_answer(self._user, stored)))
                continue
            answer_id = f"answer-{digest(message.id, place, message.reply, self._state)[:16]}"
            answer = None if answer_id in self._in_browser else show_answer(self._user, stored)
            entries.append(AnswerOnPage(answer_id, answer))
        return entries

    @cached_property
    def _state(self) -> str:
        """A digest that changes with whom the user may see, with any write to those, with a policy and by the hour."""
        revisions = list(clients_of(self._user).order_by("pk").values_list("pk", "revision"))
        return digest(revisions, sorted(rulebook().versions.items()), f"{timezone.localtime():%F %H}")


def _can_be_kept(stored: StoredAnswer) -> bool:
    if stored.wording or stored.query is None:
        return False
    return not any(condition.kind in FROM_THE_CALENDAR for condition in stored.query.filters)
