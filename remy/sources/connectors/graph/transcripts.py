"""Reads transcripts of the Teams meetings in the calendar, whose attendees say which client each is about."""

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
from remy.sources.connectors.graph.calendar import Event, list_events, window_start
from remy.sources.connectors.graph.client import Entity, error_codes, quote_literal, quote_segment, unless_gone
from remy.sources.connectors.graph.user_lookup import PERMISSION
from remy.sources.connectors.interface import FetchedBatch, FetchRequest, Wanted
from remy.sources.files.accepted_formats import read_bytes
from remy.sources.files.file import Unreadable
from remy.sources.http import Refusal
from remy.sources.run_report import Outage

LONGEST_DELAY = timedelta(days=7)  # how long after a meeting its transcript is looked for
OLDEST = timedelta(days=365)  # Graph does not serve meetings that have expired
RECENT = timedelta(weeks=4)  # how far back a test of the connection looks for a meeting
FORMAT_WITHOUT_SPEAKERS = "application/vnd.microsoft.graph.transcript+text"
NO_SPEAKERS = "the tenant withholds the names of speakers, so nothing in a transcript counts as the client's word."


class Transcript(Entity):
    """A transcript as Graph lists it, without its content."""

    created_date_time: AwareDatetime | None = None


class Occurrence(NamedTuple):
    """One sitting of a Teams meeting, as an event and as an item."""

    event: Event
    item: Item

    @property
    def is_wanted(self) -> bool:
        return not (self.event.is_withheld or self.item.cancelled)


class Transcripts(Area):
    """The transcripts of an advisor's Teams meetings."""

    reads = "teams"
    permissions = "Calendars.Read, OnlineMeetings.Read.All, OnlineMeetingTranscript.Read.All and an access policy"

    def probe(self, address: str) -> str:
        user = self._user_path_by_id(address)
        now = timezone.localtime()
        for join_url, occurrences in self._list_meetings(user, now - RECENT, now).items():
            event = occurrences[0].event
            if event.is_organizer:
                with _unless_unavailable(event):
                    transcripts = self._list_transcripts(user, join_url)
                    return f"{len(transcripts)} of one recent meeting"
        return "not tried, for want of a recent Teams meeting of the advisor's own"

    def fetch(self, request: FetchRequest) -> Iterator[FetchedBatch]:
        """Yield each new transcript as a batch of its own.

        The cursor has the time up to which meetings were looked at, and digests of their transcripts.
        """
        user = self._user_path_by_id(request.address)
        start = max(window_start(request, LONGEST_DELAY), request.now - OLDEST)
        meetings = self._list_meetings(user, start, request.now)
        seen = set(request.cursor.get("seen", ()))
        listed = set()
        for join_url, occurrences in meetings.items():
            with _unless_unavailable(occurrences[0].event):
                for path, transcript in self._list_transcripts(user, join_url):
                    listed.add(transcript.key)
                    meeting = _meeting_of(transcript, occurrences, start)
                    if transcript.key in seen or not meeting:
                        continue
                    with unless_gone():
                        batch = self._read_transcript(path, transcript, meeting, request.now)
                        seen.add(transcript.key)
                        yield replace(batch, cursor=request.cursor | {"seen": sorted(seen)})
        yield FetchedBatch(cursor={"read_to": request.now.isoformat(), "seen": sorted(seen & listed)})

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield the wanted transcript. It needs no place, since it is dated by its meeting and named by its own id."""
        if wanted.kind != "transcript":
            return
        user = self._user_path_by_id(wanted.address)
        midnight = datetime.combine(wanted.day, time(), wanted.now.tzinfo)
        start = midnight - LONGEST_DELAY
        meetings = self._list_meetings(user, start, midnight + timedelta(days=2))

        def distance_from_the_day(join_url: str) -> timedelta:
            return abs(_nearest(meetings[join_url], midnight).item.at - midnight)

        for join_url in sorted(meetings, key=distance_from_the_day):
            occurrences = meetings[join_url]
            with _unless_unavailable(occurrences[0].event):
                for path, transcript in self._list_transcripts(user, join_url):
                    meeting = _meeting_of(transcript, occurrences, start)
                    if transcript.id == wanted.ref and meeting:
                        yield from self._read_transcript(path, transcript, meeting, wanted.now).found

    def _list_meetings(self, user: str, start: datetime, end: datetime) -> dict[str, list[Occurrence]]:
        """Return the occurrences by join URL, which those of a series share. Leave out a meeting with no wanted one."""
        by_join_url = defaultdict(list)
        for event in list_events(self.client, user, start, end):
            if event.online_meeting and event.online_meeting.join_url:
                with suppress(KeyError, ValueError):  # the calendar reports it
                    occurrence = Occurrence(event, event.as_item(end.tzinfo))
                    by_join_url[event.online_meeting.join_url].append(occurrence)
        meetings = {}
        for join_url, occurrences in by_join_url.items():
            if any(occurrence.is_wanted for occurrence in occurrences):
                meetings[join_url] = occurrences
        return meetings

    def _user_path_by_id(self, address: str) -> str:
        """Return the user's path by object id, under which alone meetings are served."""
        if not self.directory.id_of(address):
            raise Outage(f"transcripts need the advisor's object id; grant {PERMISSION}, or give it as mailbox=")
        return self.directory.path_of(address)

    def _list_transcripts(self, user: str, join_url: str) -> list[tuple[str, Transcript]]:
        """Return a meeting's transcripts, each after the path of its content."""
        url = self.client.url(f"{user}/onlineMeetings", filter=f"JoinWebUrl eq {quote_literal(join_url)}")
        meetings = list(self.client.list_all(Entity, url))
        transcripts = []
        for meeting in meetings:
            path = f"{user}/onlineMeetings/{quote_segment(meeting.id)}/transcripts"
            for transcript in self.client.list_all(Transcript, self.client.url(path)):
                transcripts.append((f"{path}/{quote_segment(transcript.id)}/content", transcript))
        return transcripts

    def _read_transcript(self, path: str, transcript: Transcript, meeting: Item, now: datetime) -> FetchedBatch:
        """Download a transcript and return its items, with the meeting's subject and attendees."""
        try:
            data, has_speakers = self._download(path)
        except Unreadable as error:
            return FetchedBatch([Unread(str(error))])
        items = []
        for found in read_bytes("transcript.vtt", data, now=now, modified=transcript.created_date_time or meeting.at):
            if isinstance(found, Item):
                found = _add_meeting_details(found, transcript, meeting, has_speakers)
            items.append(found)
        if has_speakers:
            return FetchedBatch(items)
        return FetchedBatch(items, problems=[NO_SPEAKERS])

    def _download(self, path: str) -> tuple[bytes, bool]:
        """Return a transcript's content, and whether it names its speakers, which a tenant can forbid."""
        try:
            return self.client.download(self.client.url(path, format="text/vtt"), "text/vtt"), True
        except Refusal as refusal:
            if "speakerattributionnotallowed" not in error_codes(refusal):
                raise
        return self.client.download(self.client.url(path), FORMAT_WITHOUT_SPEAKERS), False


@contextmanager
def _unless_unavailable(event: Event) -> Iterator[None]:
    """Leave the block quietly if a meeting is not served because it has expired, or someone else organised it."""
    try:
        yield
    except Refusal as refusal:
        if "graphaccesstotranscriptsdisabled" in error_codes(refusal):
            raise Outage("Graph's access to transcripts is switched off in the Teams admin centre") from None
        has_expired = refusal.status == 404
        is_someone_elses = not event.is_organizer and refusal.status in (400, 403)
        if not (has_expired or is_someone_elses):
            raise


def _nearest(occurrences: list[Occurrence], moment: datetime) -> Occurrence:
    return min(occurrences, key=lambda occurrence: abs(occurrence.item.at - moment))


def _meeting_of(transcript: Transcript, occurrences: list[Occurrence], start: datetime) -> Item | None:
    """Return the occurrence that the transcript is of, unless that is unwanted or lies before the start."""
    created = transcript.created_date_time or occurrences[-1].item.at
    nearest = _nearest(occurrences, created)
    if not nearest.is_wanted:
        return None
    # A series also lists the transcripts from before the window.
    if nearest.event.series_master_id and created < min(start, nearest.item.at):
        return None
    return nearest.item


def _add_meeting_details(item: Item, transcript: Transcript, meeting: Item, has_speakers: bool) -> Item:
    """Give a transcript's item the meeting's subject, link and attendees, and its speakers their addresses."""
    attendees = [meeting.sender, *meeting.parties]
    people = list(attendees)
    blocks = []
    for block in item.blocks:
        speaker = Party()
        if has_speakers and block.speaker.name:  # otherwise, words before a colon can look like a name
            speaker = _identify(block.speaker, attendees)
        blocks.append(replace(block, speaker=speaker))
        people.append(speaker)
    parties = tuple(party for party in dict.fromkeys(people) if party != Party())
    return replace(
        item,
        ref=transcript.id,
        file_name="",
        subject=meeting.subject,
        link=meeting.link,
        parties=parties,
        blocks=tuple(blocks),
    )


def _identify(speaker: Party, attendees: list[Party]) -> Party:
    """Return the attendee with the speaker's name if there is exactly one, or else the speaker."""
    namesakes = [attendee for attendee in attendees if attendee.name.casefold() == speaker.name.casefold()]
    if len(namesakes) == 1:
        return namesakes[0]
    return speaker
