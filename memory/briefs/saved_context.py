"""Records when and for what a brief was made. With that and the memory's history, it can be made again."""

import datetime as dt
import re
from contextlib import suppress
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import NotFound
from memory.facts.currency_conversion import Rate
from memory.facts.fact import Fact, Value
from memory.models import Briefing, Client, Run
from memory.queries.appointments import appointments_of
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import facts_of
from memory.queries.runs import latest_run
from memory.queries.table_access import unsaved_rows_of
from policies.rulebook import Rulebook

STAMP = "%Y%m%dT%H%M%S"  # the time in a brief's id, in UTC
BRIEF_ID = re.compile(r"r(?P<revision>\d{1,9})-(?P<stamp>2\d{7}T\d{6})")  # such as r12-20260309T081500
UNSAVED_PART = -1  # marks a fact from the chat, which is in no file of the client's folder


class LiveRead(NamedTuple):
    """This says how it went when the core systems were read for one client, just now."""

    supplied: bool
    problems: tuple[str, ...]
    reached: bool = False  # some of it could be read

    @property
    def succeeded(self) -> bool:
        return self.supplied and not self.problems


class WordedLine(Value):
    """This is what a language model wrote in place of one line of "What matters"."""

    text: str
    fact_ids: tuple[str, ...]


class BriefContext(Value):
    """The context of a brief is its revision, its meeting and its sources. It is stored under these field names."""

    revision: int
    at: dt.datetime
    # The rest is unknown if only the brief's id is left.
    meeting: str = ""
    live: bool | None = None
    partly_live: bool = False
    synced: dict[str, dt.date] = {}  # by export
    rates: tuple[Rate, ...] = ()  # the bank keeps only its latest ones
    used: tuple[str, ...] = ()
    not_used: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()  # the ids of the facts from the chat whose cards were open
    lead: tuple[WordedLine, ...] = ()

    @property
    def id(self) -> str:
        return f"r{self.revision}-{self.at.astimezone(dt.UTC):{STAMP}}"

    @property
    def day(self) -> dt.date:
        return timezone.localdate(self.at)


def new_brief_context(user: User, client: Client, live: LiveRead, rules: Rulebook) -> BriefContext:
    """Return the context of a brief that is made now."""
    synced = {}
    for name, day in client.synced.items():
        export = name.partition("/")[0]
        if export in rules.briefs.read_live:
            synced[name] = day
    used, not_used = _sources_of(latest_run(client.advisor, ended=True))
    return BriefContext(
        revision=client.revision,
        at=timezone.now().replace(microsecond=0),
        meeting=_next_meeting_in_words(user, client),
        live=live.succeeded,
        partly_live=live.reached and not live.succeeded,
        synced=synced,
        rates=bank_rates().quoted,
        used=used,
        not_used=not_used,
        typed=tuple(fact.id for fact in _typed_facts(client)),
    )


def save_brief_context(client: Client, context: BriefContext) -> None:
    """Store the context, so that the brief's id finds it."""
    data = context.model_dump(mode="json")
    Briefing.objects.update_or_create(client=client, name=context.id, defaults={"data": data})


def facts_behind(client: Client, context: BriefContext) -> list[Fact]:
    """Return the client's facts at the brief's revision, and those from the chat that then awaited an answer.

    One from the chat that has been discarded since is gone, as a forgotten one is.
    """
    facts = facts_of(client, context.revision, part=0)
    if not context.typed:
        return facts
    typed = {fact.id: fact for fact in facts_of(client, fact_id__in=context.typed)}
    typed |= {fact.id: fact for fact in _typed_facts(client)}
    for fact_id in context.typed:
        if fact_id in typed:
            facts.append(typed[fact_id].but(status="held", part=UNSAVED_PART))
    return facts


def _typed_facts(client: Client) -> list[Fact]:
    """Return the facts of the client's open chat cards. One that contradicts a stored fact names it."""
    facts = []
    for card in unsaved_rows_of([client]).order_by("pk"):
        if card.question.kind in ("conflict", "core"):
            facts.append(card.fact.but(challenges=card.question.stored, disputed=True))
        else:
            facts.append(card.fact)
    return facts


def _next_meeting_in_words(user: User, client: Client) -> str:
    """Return the subject and time of the client's first meeting from today on, or an empty string."""
    meeting = appointments_of(user).filter(client=client, ends__date__gte=timezone.localdate()).first()
    if meeting is None:
        return ""
    starts = timezone.localtime(meeting.starts)
    return f"{starts:%A} {starts.day} {starts:%B, %H:%M} · {meeting.subject}"


def _sources_of(run: Run | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return in words the sources that a refresh read and those that it could not, apart from the core systems."""
    if run is None:
        return (), ()
    statuses = {}
    for source in run.sources:
        if source["supplied"] and source["name"] != "core":
            statuses[source["name"].replace("teams", "Teams")] = source["status"]

    read = []
    unavailable = []
    for name, status in statuses.items():
        if status == "ok":
            read.append(name)
        elif status == "unavailable":
            unavailable.append(name)
        else:
            read.append(f"{name} in part")
    if not read:
        return (), tuple(unavailable)
    started = timezone.localtime(run.started_at)
    used = f"{', '.join(read)}, on {started.day} {started:%b at %H:%M}"
    return (used,), tuple(unavailable)


def load_brief_context(client: Client, brief_id: str) -> BriefContext:
    """Return the context of an earlier brief. If it is no longer stored, return as much as its id tells."""
    row = Briefing.objects.filter(client=client, name=brief_id).first()
    if row:
        return BriefContext.model_validate(row.data)
    found = BRIEF_ID.fullmatch(brief_id)
    if found and 0 < int(found["revision"]) <= client.revision:
        with suppress(ValueError):  # the digits are no time
            at = dt.datetime.strptime(found["stamp"], STAMP).replace(tzinfo=dt.UTC)
            return BriefContext(revision=int(found["revision"]), at=at)
    raise NotFound(f"There is no brief {brief_id}.")
