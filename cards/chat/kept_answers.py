"""Lets the browser keep the earlier answers of a chat for as long as nothing behind them has changed.

An answer's id on the page is a digest of what it depends on. The next message sends these ids along, and an answer
whose id is still the same is not run again. The server keeps no words for this.
"""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from cards.chat.showing_answers import WordedAnswer, show_answer
from cards.chat.stored_reply import ChatReply, StoredAnswer
from cards.models import Message
from memory.access import clients_of
from memory.queries.typed.result import QueryResult
from memory.text.strings import digest
from policies.loading import rulebook

FROM_THE_CALENDAR = ("meetings", "last-contact")  # these kinds of rows can change without a client's revision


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
