"""Transcripts of the Teams meetings in the calendar, whose attendees say which client each is about."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import NamedTuple

from django.utils import timezone
from pydantic import AwareDatetime

from memory.facts.items import Item, Party, Unread
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.calendar import events_between, window_start
from remy.sources.connectors.graph.client import codes_of, segment, unless_gone
from remy.sources.connectors.graph.events import Event
from remy.sources.connectors.graph.shapes import Entity
from remy.sources.connectors.interface import Batch, FetchRequest, Wanted
from remy.sources.files import limits, read_bytes
from remy.sources.http import Refusal
from remy.sources.status import Outage

LATE = timedelta(days=7)  # how long after a meeting its transcript is looked for
OLDEST = timedelta(days=365)  # Graph does not serve meetings that have expired
WITHOUT_SPEAKERS = "application/vnd.microsoft.graph.transcript+text"
NO_SPEAKERS = "the tenant withholds the names of speakers, so nothing in a transcript counts as the client's word."


class Transcript(Entity):
    created_date_time: AwareDatetime | None = None


class Meeting(NamedTuple):
    event: Event
    item: Item


class Transcripts(Area):
    reads = "teams"
    needs = "Calendars.Read, OnlineMeetings.Read.All, OnlineMeetingTranscript.Read.All and an access policy"

    def probe(self, address: str) -> str:
        user, now = self.user(address), timezone.localtime()
        for join_url, (first, *_) in self._meetings(user, now - 4 * LATE, now).items():
            if first.event.is_organizer:
                with _refusals(first.event):
                    return f"{len(self._transcripts(self._by_id(user), join_url))} of one recent meeting"
        return "not tried, for want of a recent Teams meeting of the advisor's own"

    def fetch(self, this: FetchRequest) -> Iterator[Batch]:
        """The cursor has the time up to which meetings were looked at, and digests of their transcripts."""
        user, start = self.user(this.address), max(window_start(this, LATE), this.now - OLDEST)
        meetings, seen, listed = self._meetings(user, start, this.now), set(this.cursor.get("seen", ())), set()
        user = self._by_id(user) if meetings else user
        for join_url, occurrences in meetings.items():
            with _refusals(occurrences[0].event):
                for path, transcript in self._transcripts(user, join_url):
                    listed.add(transcript.key)
                    if transcript.key not in seen and (meeting := _held(transcript, occurrences, start)):
                        with unless_gone():
                            page = self._read(path, transcript, meeting, this.now)
                            seen.add(transcript.key)
                            yield replace(page, cursor=this.cursor | {"seen": sorted(seen)})
        yield Batch(cursor={"read_to": this.now.isoformat(), "seen": sorted(seen & listed)})

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """A transcript needs no place, since it is dated by its meeting and named by its own id."""
        if wanted.kind != "transcript":
            return
        user = self.user(wanted.address)
        midnight = datetime.combine(wanted.day, time(), wanted.now.tzinfo)
        start = midnight - LATE
        meetings = self._meetings(user, start, midnight + timedelta(days=2))
        if meetings:
            user = self._by_id(user)
        nearest_first = sorted(meetings, key=lambda url: min(abs(one.item.at - midnight) for one in meetings[url]))
        for join_url in nearest_first:
            occurrences = meetings[join_url]
            with _refusals(occurrences[0].event):
                for path, transcript in self._transcripts(user, join_url):
                    if transcript.id == wanted.ref and (meeting := _held(transcript, occurrences, start)):
                        yield from self._read(path, transcript, meeting, wanted.now).found

    def _meetings(self, user: str, start: datetime, now: datetime) -> dict[str, list[Meeting]]:
        """By join URL, which the occurrences of a series share."""
        meetings = defaultdict(list)
        for event in events_between(self.client, user, start, now):
            if event.online_meeting and event.online_meeting.join_url:
                with suppress(KeyError, ValueError):  # the calendar reports it
                    meetings[event.online_meeting.join_url].append(Meeting(event, event.as_item(now.tzinfo)))
        return {url: series for url, series in meetings.items() if any(map(_is_wanted, series))}

    def _by_id(self, user: str) -> str:
        """Meetings may be served only under a user's object id, which takes a further permission to look up."""
        try:
            return f"/users/{segment(self.client.get(Entity, self.client.url(user, select='id')).id)}"
        except Refusal as refusal:
            if refusal.status not in (403, 404):
                raise
            return user

    def _transcripts(self, user: str, join_url: str) -> list[tuple[str, Transcript]]:
        client, literal = self.client, join_url.replace("'", "''")
        meetings = client.every(Entity, client.url(f"{user}/onlineMeetings", filter=f"JoinWebUrl eq '{literal}'"))
        paths = [f"{user}/onlineMeetings/{segment(meeting.id)}/transcripts" for meeting in meetings]
        return [
            (f"{path}/{segment(transcript.id)}/content", transcript)
            for path in paths
            for transcript in client.every(Transcript, client.url(path))
        ]

    def _read(self, path: str, transcript: Transcript, meeting: Item, now: datetime) -> Batch:
        try:
            data, has_speakers = self._content(path)
        except limits.Unreadable as error:
            return Batch([Unread(str(error))])
        found = read_bytes("transcript.vtt", data, now=now, modified=transcript.created_date_time or meeting.at)
        items = [_placed(one, transcript, meeting, has_speakers) if isinstance(one, Item) else one for one in found]
        return Batch(items, problems=[] if has_speakers else [NO_SPEAKERS])

    def _content(self, path: str) -> tuple[bytes, bool]:
        try:
            return self.client.content(self.client.url(path, format="text/vtt"), "text/vtt"), True
        except Refusal as refusal:
            if "speakerattributionnotallowed" not in codes_of(refusal):
                raise
        return self.client.content(self.client.url(path), WITHOUT_SPEAKERS), False


@contextmanager
def _refusals(event: Event) -> Iterator[None]:
    """It is no fault that an expired meeting, or one that someone else organised, is not served."""
    try:
        yield
    except Refusal as refusal:
        if "graphaccesstotranscriptsdisabled" in codes_of(refusal):
            raise Outage("Graph's access to transcripts is switched off in the Teams admin centre") from None
        if refusal.status != 404 and (event.is_organizer or refusal.status not in (400, 403)):
            raise


def _is_wanted(meeting: Meeting) -> bool:
    return not (meeting.event.is_withheld or meeting.item.cancelled)


def _held(transcript: Transcript, occurrences: list[Meeting], start: datetime) -> Item | None:
    """The occurrence that it is of. A series also lists the transcripts from before the window."""
    made = transcript.created_date_time or occurrences[-1].item.at
    nearest = min(occurrences, key=lambda meeting: abs(meeting.item.at - made))
    is_earlier = nearest.event.series_master_id and made < min(start, nearest.item.at)
    return nearest.item if _is_wanted(nearest) and not is_earlier else None


def _placed(item: Item, transcript: Transcript, meeting: Item, has_speakers: bool) -> Item:
    attendees = (meeting.sender, *meeting.parties)

    def identify(speaker: Party) -> Party:
        if not (has_speakers and speaker.name):  # words before a colon can look like a name
            return Party()
        namesakes = [one for one in attendees if one.name.casefold() == speaker.name.casefold()]
        return namesakes[0] if len(namesakes) == 1 else speaker

    blocks = tuple(replace(block, speaker=identify(block.speaker)) for block in item.blocks)
    people = dict.fromkeys([*attendees, *(block.speaker for block in blocks)])
    parties = tuple(party for party in people if party != Party())
    item = replace(item, ref=transcript.id, file_name="", subject=meeting.subject, link=meeting.link)
    return replace(item, parties=parties, blocks=blocks)
