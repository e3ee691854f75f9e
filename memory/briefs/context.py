"""When and why a brief was made. With that and the memory's history, it can be made again."""

import datetime as dt
import re
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import NotFound
from memory.facts.fact import Value
from memory.models import Briefing, Client
from memory.queries.facts import appointments_of
from memory.queries.runs import latest_run
from policies.rulebook import Rulebook

STAMP = "%Y%m%dT%H%M%S"


class LiveRead(NamedTuple):
    supplied: bool
    problems: tuple[str, ...]
    reached: bool = False  # some of it could be read

    @property
    def succeeded(self) -> bool:
        return self.supplied and not self.problems


class BriefContext(Value):
    revision: int
    at: dt.datetime
    # The rest is unknown if only the brief's id is left.
    meeting: str = ""
    live: bool | None = None
    partly_live: bool = False
    synced: dict[str, dt.date] = {}  # by export
    used: tuple[str, ...] = ()
    not_used: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"r{self.revision}-{self.at.astimezone(dt.UTC):{STAMP}}"

    @property
    def day(self) -> dt.date:
        return timezone.localdate(self.at)


def save_brief_context(user: User, client: Client, live: LiveRead, rules: Rulebook) -> BriefContext:
    now, run = timezone.now().replace(microsecond=0), latest_run(client.advisor, ended=True)
    meeting = appointments_of(user).filter(client=client, ends__date__gte=timezone.localdate()).first()
    starts = meeting and timezone.localtime(meeting.starts)
    read = {s["name"]: s["status"] for s in (run.sources if run else ()) if s["supplied"] and s["name"] != "core"}
    night = f" (run of {timezone.localtime(run.started_at):%Y-%m-%d %H:%M})" if run else ""
    usable = [name if state == "ok" else f"{name} in part" for name, state in read.items() if state != "unavailable"]
    occasion = BriefContext(
        revision=client.revision,
        at=now,
        meeting=f"{meeting.subject}, {starts:%A} {starts.day} {starts:%B, %H:%M}" if meeting and starts else "",
        live=live.succeeded,
        partly_live=live.reached and not live.succeeded,
        synced={name: day for name, day in client.synced.items() if name.partition("/")[0] in rules.briefs.read_live},
        used=(f"{', '.join(usable)}{night}",) if usable else (),
        not_used=tuple(name for name, state in read.items() if state == "unavailable"),
    )
    Briefing.objects.get_or_create(client=client, name=occasion.id, defaults={"data": occasion.model_dump(mode="json")})
    return occasion


def load_brief_context(client: Client, brief_id: str) -> BriefContext:
    if row := Briefing.objects.filter(client=client, name=brief_id).first():
        return BriefContext.model_validate(row.data)
    found = re.fullmatch(r"r(\d{1,9})-(2\d{7}T\d{6})", brief_id)
    try:
        if found and 0 < int(found[1]) <= client.revision:
            return BriefContext(revision=int(found[1]), at=dt.datetime.strptime(found[2], STAMP).replace(tzinfo=dt.UTC))
    except ValueError:
        pass
    raise NotFound(f"There is no brief {brief_id}.")
