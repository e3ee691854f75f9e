"""Decides which points of a note the follow-up mail may hold, and which of them start ticked.

A point starts ticked only if the readers have heard it, which its source and its speaker show. No wording makes the
advisor's own notes safe. The policy's internal words only bar further points.
"""

from dataclasses import dataclass

from memory.check.six_questions import names_an_account
from memory.facts.fact import HANDLING_RULE, Fact
from memory.facts.quotes import ANSWERED_BY as TURNS
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.text import grammar
from memory.text.markers import NOT_STORED, REMOVED
from memory.text.word_list import names_any
from remy.meetings.draft_lines import own_words
from remy.meetings.follow_up_mail.recipients import Recipient, is_among, names_of
from remy.meetings.note import OTHERS, MeetingNote, Point

# Why a point can never be in the mail.
CONFIDENTIAL = "confidential"
INTERNAL = "internal"
UNCONFIRMED = "not confirmed yet"
OVER = "done or replaced"
# Why a point starts unticked.
OWN_NOTE = "From your own notes. Tick it if they may read it."
NOT_HEARD = "They may not have heard this. Tick it if they may read it."
ON_REQUEST = "Tick it if it belongs in a mail."
NEAR_A_SECRET = "It may touch a confidential matter."
AS_SPOKEN = "These are the words as spoken. Correct the fact first, or reword it in your mail."
SHORTEST_TELLING_WORD = 4  # letters
LONGEST_PLAIN_LINE = 200  # characters


@dataclass(frozen=True)
class Offer:
    """A point that the mail may hold. It starts ticked unless there is a hint."""

    point: Point
    hint: str


def sort_for_mail(note: MeetingNote, recipients: list[Recipient]) -> tuple[list[Offer], list[str]]:
    """Return the points that the mail may hold, and the reason for each that it may not."""
    secret_words = _telling_words_of_secrets(note)
    # One holder may have confided something that the other is not to know, and any point may give it away.
    has_a_secret = any(note.known.secrets.is_sensitive(point.fact) for point in note.points)
    is_delicate = has_a_secret and _has_several_readers(recipients)
    offers = []
    reasons = []
    for point in note.points:
        reason = _reason_to_withhold(point, note)
        if reason:
            reasons.append(reason)
        elif is_delicate or not secret_words.isdisjoint(grammar.words_in(point.fact.text)):
            offers.append(Offer(point, NEAR_A_SECRET))
        else:
            offers.append(Offer(point, _reason_to_ask(point, note, recipients)))
    return offers, reasons


def _reason_to_withhold(point: Point, note: MeetingNote) -> str:
    """Return why no tick can put the point into the mail, or nothing."""
    fact = point.fact
    rules = note.rules.meetings.follow_up
    if HANDLING_RULE in fact.cells or note.known.secrets.is_sensitive(fact):
        return CONFIDENTIAL
    if fact.field not in (*rules.in_the_mail, *rules.on_request) or point.heading == OTHERS:
        return INTERNAL
    has_a_gap = NOT_STORED in fact.text or REMOVED in fact.text
    if has_a_gap or names_an_account(fact) or names_any(_words_behind(fact), rules.internal_words):
        return INTERNAL
    if not point.is_confirmed:
        return UNCONFIRMED
    if fact.status != "current" or point.is_done:
        return OVER
    return ""


def _words_behind(fact: Fact) -> str:
    """Return the fact's text with its quote and cells, since a line can be worded more harmlessly than it was meant."""
    return " ".join([fact.text, fact.source.quote, *fact.further_cells.values()])


def _reason_to_ask(point: Point, note: MeetingNote, recipients: list[Recipient]) -> str:
    """Return why the advisor must tick the point themselves, or nothing."""
    fact = point.fact
    if fact.source != point.source or fact.source.kind != "transcript":
        return OWN_NOTE
    if not _was_heard(fact, note, recipients):
        return NOT_HEARD
    if fact.field not in note.rules.meetings.follow_up.in_the_mail:
        return ON_REQUEST
    if len(own_words(point)) > LONGEST_PLAIN_LINE or TURNS in own_words(point):
        return AS_SPOKEN
    return ""


def _was_heard(fact: Fact, note: MeetingNote, recipients: list[Recipient]) -> bool:
    """Return whether every reader took part in the talk, and the speaker cannot have meant it for somebody else."""
    speakers = note.present_at(fact.source)
    if not all(is_among(name, speakers) for name in names_of(recipients)):
        return False
    household = [note.client.name, *names_of(recipients)]
    household += [member.text for member in note.known.in_fields([HOUSEHOLD])]
    outsiders = [name for name in speakers if not is_among(name, household)]
    if fact.said_by and fact.said_by not in outsiders:
        return True
    # The advisor is one outsider. With a second, such as a colleague, they may have gone on after the client left.
    return len(outsiders) <= 1


def _telling_words_of_secrets(note: MeetingNote) -> set[str]:
    """Return the words by which a confidential matter could be recognised."""
    words: set[str] = set()
    for secret in note.known.secrets.sensitive:
        words.update(word for word in grammar.words_in(secret.text) if len(word) >= SHORTEST_TELLING_WORD)
    return words - grammar.LITTLE - grammar.CAPITALISED_NON_NAMES - set(grammar.words_in(note.client.name))


def _has_several_readers(recipients: list[Recipient]) -> bool:
    """Return whether anybody could read the mail but one holder alone."""
    return len(names_of(recipients)) != 1 or not recipients[0].is_holder
