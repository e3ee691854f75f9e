"""Finds the calls and visits that a document tells of: it is the note of one, or a contact history with many."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from memory.facts.items import Item, Party
from memory.reading.passages import DATED, LONGEST_LABEL
from memory.reading.table_rows import cells_in
from memory.text.contact_channels import Channel, talk_recorded_under
from memory.text.dates.finding import find_dates

LONGEST_HEADING = 12  # words
OPENING_WORDS = 3  # of a longer first line, which can still begin "Lunch with"
WRITTEN_WITHIN = timedelta(days=31)


class Talk(NamedTuple):
    """One call or meeting."""

    day: date
    channel: Channel
    is_entry: bool = False  # of a contact history, whose facts are dated by their entries


def talks_in(item: Item, written_on: date) -> list[Talk]:
    """Return the talks that the advisor's own document records. An attachment is somebody else's, and has none."""
    if item.kind != "document" or item.sender != Party():
        return []
    lines = item.new_text.splitlines()
    entries = _entries_in(lines, written_on)
    if entries or not lines:
        return entries

    heading = lines[0]
    if len(heading.split()) > LONGEST_HEADING:
        heading = " ".join(heading.split()[:OPENING_WORDS])
    channel = talk_recorded_under(f"{item.file_name} {heading}") or talk_recorded_under(item.file_name)
    if channel is None:
        return []
    return [Talk(_past_day_in(heading, written_on) or written_on, channel)]


def _entries_in(lines: list[str], written_on: date) -> list[Talk]:
    """Return a talk for each line such as "14.07.2025 | Tel. | …"."""
    entries = []
    for line in lines:
        dated = DATED.match(line)
        if not dated:
            continue
        label = cells_in(line[dated.end() :])[0].split()[:LONGEST_LABEL]
        channel = talk_recorded_under(" ".join(label))
        day = _past_day_in(dated[1], written_on)
        if channel and day:
            entries.append(Talk(day, channel, is_entry=True))
    return entries


def _past_day_in(text: str, written_on: date) -> date | None:
    """Return the first past day that the text names. Without a year it must be recent, or it may be a deadline."""
    for found in find_dates(text, today=written_on, past=True):
        day = found.value.last_day
        if not found.value.day or day > written_on:
            continue
        has_a_year = len(re.findall(r"[^\W_]+", text[found.start : found.end])) > 2
        if has_a_year or written_on - day <= WRITTEN_WITHIN:
            return day
    return None
