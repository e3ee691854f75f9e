"""Drafts the note that the advisor copies into the CRM, from the confirmed points of a meeting note."""

from dataclasses import dataclass, replace

from memory.fact_as_prose import label_of, spell
from memory.facts.fact import HANDLING_RULE
from memory.reading.language_model.commissions import Commission, Given
from memory.reading.reader import Reader
from memory.text.markers import INTERNAL
from memory.text.shortening import shorten
from memory.text.values import When
from remy.meetings.draft_lines import (
    DraftLine,
    as_text,
    is_clients_own_words,
    missing_date,
    missing_sum,
    own_words,
    reword,
    to_do_of,
    with_details,
)
from remy.meetings.note import OURS, THEIRS, MeetingNote, Point

LONGEST_EARLIER_VALUE = 120  # characters
# A colleague reads the CRM, so it does not say "you".
HEADINGS = {OURS: "The bank owes", THEIRS: "The client owes"}
INSTRUCTIONS = """\
Word the lines of the contact note that goes into the bank's CRM, in {language}. A colleague must understand each \
line a year later. Write one short claim for each fact, or two if it holds two matters, and cite only that fact. Use \
the third person, and say whose view or task it is. Leave out small talk. Give the amount and the date, and for a \
change also what held before. Where a fact's amount or date does not fit its words, follow the words."""


@dataclass(frozen=True)
class CrmNote:
    """The note as its heading and its lines."""

    heading: str
    lines: list[DraftLine]
    left_out: int  # points that are not confirmed

    @property
    def text(self) -> str:
        return "\n\n".join([self.heading, *as_text(self.lines)])


def draft_crm_note(note: MeetingNote) -> CrmNote:
    """Return the note in the words on file."""
    heading = [f"{note.kind} with {note.client.name}, {spell(When.of(note.day))}"]
    if note.present:
        heading.append(f"Present: {', '.join(note.present)}")
    heading.append(INTERNAL)
    lines = [_line_for(point, note) for point in note.points if point.is_confirmed]
    return CrmNote("\n".join(heading), lines, left_out=len(note.points) - len(lines))


def reword_crm_note(draft: CrmNote, note: MeetingNote, reader: Reader) -> CrmNote:
    """Return the note in the language model's words, in the bank's working language."""
    guidance = note.rules.guidance
    language = "the language of each fact" if guidance.keeps_the_sources_language else guidance.working_language
    names = (note.client.name, note.client.advisor.get_full_name(), *note.present)
    commission = Commission("write", INSTRUCTIONS.format(language=language), (), tuple(dict.fromkeys(names)))
    return replace(draft, lines=reword(draft.lines, commission, reader))


def _line_for(point: Point, note: MeetingNote) -> DraftLine:
    fact = point.fact
    text = own_words(point)
    speaker = fact.person
    if to_do_of(point):
        text = to_do_of(point)
        speaker = fact.cells.get("owner", "") if point.heading != OURS else ""
    elif is_clients_own_words(fact):
        text = f"“{text}”"
        speaker = fact.said_by
    details = [missing_sum(fact), fact.cells.get("decision", "")]
    due = missing_date(point)
    if due:
        details.append(spell(due))
    if point.before:
        details.append(f"before: {shorten(point.before.text, LONGEST_EARLIER_VALUE).removesuffix('.')}")
    text = with_details(text, details)
    label = "" if point.is_task else label_of(fact, note.rules)
    lead = ", ".join(filter(None, [label, speaker]))
    if lead:
        text = f"{lead}: {text}"

    heading = HEADINGS.get(point.heading, point.heading)
    given = Given.of(fact, f"{heading}: {label_of(fact, note.rules)}")
    if point.before:
        given = replace(given, text=f"{given.text} · before: {point.before.text}")
    return DraftLine(heading, text, given, _ending_of(point, note))


def _ending_of(point: Point, note: MeetingNote) -> str:
    """Return the remark that no wording of the line may lose."""
    if HANDLING_RULE in point.fact.cells:
        return f"[Confidential: {point.fact.cells[HANDLING_RULE]}]"
    replaces_a_secret = point.before is not None and HANDLING_RULE in point.before.cells  # which the line quotes
    if replaces_a_secret or note.known.secrets.is_sensitive(point.fact):
        return "[Confidential]"
    if point.fact.status == "history":
        return "[Since replaced]"
    if point.is_done:
        return "[Done]"
    return ""
