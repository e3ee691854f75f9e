"""Drafts the follow-up mail, and the links that open it in the advisor's own mail program. Remy never sends it."""

import base64
import re
from dataclasses import dataclass, replace
from email.message import EmailMessage
from email.policy import SMTP
from urllib.parse import quote

from memory.briefs.salutation import greet
from memory.facts.titles_and_forms_of_address import first_name_of
from memory.reading.language_model.commissions import Commission, Given
from memory.reading.reader import Reader
from memory.text import grammar
from memory.text.languages import language_called
from memory.text.plain_spelling import language_at
from memory.text.values import When
from policies.markdown import fill
from policies.rules.briefs import Language
from policies.rules.meetings import Form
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
from remy.meetings.follow_up_mail.language_and_titles import Manner
from remy.meetings.note import OURS, THEIRS, MeetingNote, Point

LONGEST_LINK = 2000  # characters: Outlook on Windows opens no longer mailto link
ADDRESSED_AS: dict[Form, str] = {
    "formal": "formally (Sie, vous, Lei)",
    "familiar": "familiarly (du, tu)",
    "familiar_to_several": "familiarly, in the plural (ihr, vous, voi)",
}
INSTRUCTIONS = """\
Word the lines of the mail that the advisor sends to the client after they spoke. The greeting, the thanks, the \
headings and the closing are added later. Write in the given "language", translating where needed. The "names" are the \
readers: address them as "address" says. The advisor is "I". Write one short, courteous claim for each fact, or two \
if it holds two matters, and cite only that fact. Give any deadline that its words bear out. Promise nothing more, and \
leave out any remark about the client."""


@dataclass(frozen=True)
class FollowUp:
    """The mail, which has no sender: the advisor's mail program supplies that."""

    manner: Manner
    subject: str
    opening: list[str]
    lines: list[DraftLine]
    closing: list[str]

    @property
    def text(self) -> str:
        return "\n\n".join([*self.opening, *as_text(self.lines), *self.closing])

    @property
    def needs_translating(self) -> bool:
        """Return whether a line stands in the words on file, and those are in another language than the mail."""
        languages = {language_at(line.text, 0) for line in self.lines if not line.is_models}
        return bool(languages - {"", self.manner.language})

    @property
    def mailto(self) -> str:
        """Return the link that opens the mail, or nothing if it is too long for one."""
        addresses = ",".join(quote(recipient.address, safe="@") for recipient in self.manner.recipients)
        body = self.text.replace("\n", "\r\n")
        link = f"mailto:{addresses}?subject={quote(self.subject, safe='')}&body={quote(body, safe='')}"
        if len(link) > LONGEST_LINK:
            return ""
        return link

    @property
    def file_link(self) -> str:
        """Return a link that holds the mail as a file, which Outlook and Thunderbird open as an unsent draft."""
        message = EmailMessage(policy=SMTP)
        message["To"] = [recipient.address for recipient in self.manner.recipients]
        message["Subject"] = self.subject
        message["X-Unsent"] = "1"
        message.set_content(self.text, cte="quoted-printable")
        return f"data:message/rfc822;base64,{base64.b64encode(bytes(message)).decode()}"


def draft_follow_up(note: MeetingNote, points: list[Point], manner: Manner, author: str) -> FollowUp:
    """Return the mail with these points, in the words on file. They must be what the mail may say."""
    phrases = note.rules.meetings.languages[manner.language][manner.form]
    language = note.rules.briefs.language(manner.language)
    day = _date_in_words(When.of(note.day), language)
    lines = [_line_for(point, note, manner) for point in points]
    order = [phrases.noted, phrases.ours, phrases.theirs]
    lines.sort(key=lambda line: order.index(line.heading))
    genders = {name: manner.genders.get(name, "") for name in manner.readers}
    opening = [greet(genders, phrases), fill(phrases.thanks, date=day)]
    closing = [f"{phrases.closing}\n{author}"]
    if lines:
        closing.insert(0, phrases.offer)
    return FollowUp(manner, fill(phrases.subject, date=day), opening, lines, closing)


def reword_follow_up(mail: FollowUp, reader: Reader) -> FollowUp:
    """Return the mail with its lines in the language model's words. The model sees no other fact."""
    manner = mail.manner
    context = {"language": language_called(manner.language) or manner.language, "address": ADDRESSED_AS[manner.form]}
    commission = Commission("write", INSTRUCTIONS, (), tuple(manner.readers), context)
    return replace(mail, lines=reword(mail.lines, commission, reader))


def _line_for(point: Point, note: MeetingNote, manner: Manner) -> DraftLine:
    fact = point.fact
    phrases = note.rules.meetings.languages[manner.language][manner.form]
    text = own_words(point)
    if is_clients_own_words(fact):
        text = to_do_of(point) or f"“{text}”"
    else:
        text = _to_the_client(to_do_of(point) or text, note, manner)
    decisions = {"accepted": phrases.accepted, "declined": phrases.declined}
    details = [missing_sum(fact), decisions.get(fact.cells.get("decision", ""), "")]
    due = missing_date(point)
    if due:
        details.append(_date_in_words(due, note.rules.briefs.language(manner.language)))

    heading = {OURS: phrases.ours, THEIRS: phrases.theirs}.get(point.heading, phrases.noted)
    kind = {OURS: "the advisor's task", THEIRS: "the client's task"}.get(point.heading, "")
    return DraftLine(heading, with_details(text, details), Given.of(fact, kind))


def _to_the_client(words: str, note: MeetingNote, manner: Manner) -> str:
    """Turn "send him" into "send you", if the mail has one reader and the line names nobody else."""
    if len(manner.readers) != 1:
        return words
    [reader] = manner.readers
    if any(name not in reader for name in grammar.proper_names_in(words)):
        return words
    languages = note.rules.meetings.languages
    phrases = languages.get(language_at(words, 0), languages[manner.language])[manner.form]
    for entry in phrases.pronouns:
        about, _, to = fill(entry, first_name=first_name_of(reader)).partition("=")
        words = re.sub(rf"\b{re.escape(about.strip())}\b", to.strip().replace("\\", ""), words, flags=re.IGNORECASE)
    return words[:1].upper() + words[1:]


def _date_in_words(when: When, language: Language) -> str:
    """Write a day, a month or a year as the client's language does."""
    if when.day:
        return language.write_date(when.last_day)
    if when.month:
        return f"{language.months[when.month - 1]} {when.year}"
    return str(when.year)
