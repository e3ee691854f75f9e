"""Reads the text file that WhatsApp exports on Android and on an iPhone, as one item for each day of the chat.

An item for each day keeps its identity in a later, longer export, so only the new days are read again.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import groupby, pairwise

from memory.facts.items import Block, Item, Party
from memory.text.contact_channels import channel_named
from remy.sources.files.file import CHARACTERS, LINES, Contents, File, Unreadable, content_id
from remy.sources.files.unwrapping_lines import compile_any, one_line

# "03.04.25, 09:12 - " on Android, "[4/3/25, 9:12:44 PM] " on an iPhone, and "03.04.25 09:12:44: " on an old one.
STAMP = re.compile(
    r"\u200e?\[?(?P<date>\d{1,4}([./-]) ?\d\d?\2 ?\d{1,4})[.,]?\s(?:(?:à|um|alle|klo|kl\.)\s)?"
    r"(?P<hour>[01]?\d|2[0-3])(?:[:.]|\s?h\s?)(?P<minute>[0-5]\d)(?P<seconds>[:.]\d\d)?"
    r"(?:\s?(?P<half>[ap]\.?\s?m\.?|morgens|vorm\.|mittags|nachm\.|abends|nachts))?"
    r"(?:\]|\s[-–]|(?(seconds):|(?!)))\s",
    re.IGNORECASE,
)
# A line that opens with a date and a time in any order and language, and then a speaker.
ANY_STAMP = re.compile(r"(?=.{0,25}\d[:.]\d\d\b)\W{0,3}\d.{8,32}?(?:\]|\s[-–])\s[^:]{1,80}: ")
AFTERNOON = ("p", "mittags", "nachm", "abends")  # how the words for the second half of the day begin
# A notice has no speaker, but may quote a group's name that has a colon.
SPEAKER = re.compile(r"(?P<name>[^:\"“„«]{1,80}?)\s?:(?:\s|$)")
NOTICE_MARK = "\u200e"  # On an iPhone, it opens all that WhatsApp itself has written.
OMITTED_DOCUMENT = re.compile(f"{NOTICE_MARK}do[ck]ument", re.IGNORECASE)  # after its name, in a chat without media
EXPORT_NAME = re.compile(r"whatsapp|(?:^|/)_chat\.txt$", re.IGNORECASE)
ENCRYPTION_NOTICE = re.compile(r"end-to-end|ende-zu-ende|de bout en bout", re.IGNORECASE)
ATTACHMENTS = (
    re.compile(r"<[^<>:]{1,30}:\s(?P<name>[^<>]{1,250}\.\w{2,5})>"),  # "<attached: 00000012-Plan.pdf>"
    re.compile(r"^(?P<name>.{1,250}\.\w{2,5}) <\w{5,20}>$"),  # "Plan.pdf <attached>"
    re.compile(
        r"^(?P<name>.{1,250}\.\w{2,5}) \((?:file attached|Datei angehängt|fichier joint|file allegato|archivo adjunto"
        r"|arquivo anexado|ficheiro anexado|bestand bijgevoegd|файл добавлен)\)"
    ),
)
REMARK = re.compile(r"<[^<>@\d]{5,60}>$")  # "<Media omitted>", "<This message was edited>"
PLACEHOLDER = compile_any(
    r"null|(?:this message was deleted|you deleted this message|missed (?:voice|video) call"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|verpasster (?:sprach|video)anruf"
    r"|ce message a été supprimé|vous avez supprimé ce message|appel (?:vocal|vidéo) manqué"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio|(?:video)?chiamata (?:vocale )?persa)\.?"
)
MEDIA_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".opus", ".m4a", ".mp3", ".mp4", ".mov", ".vcf")
UNCLEAR_DATES = "its dates can be read with the day or the month first: export the chat again with a day after the 12th"
UNKNOWN_LAYOUT = "a chat whose dates Remy cannot read: export it again with the phone set to English"


class UnknownLayout(Unreadable):
    """A text is a chat, but its messages cannot be told apart."""


@dataclass
class WhatsAppMessage:
    """Holds one message, with its date as it is written."""

    date: str
    time: time
    has_am_or_pm: bool
    speaker: str
    lines: list[str] = field(default_factory=list)
    attachment: str = ""


def messages_in(text: str, file_name: str) -> list[WhatsAppMessage]:
    """Return what people wrote in a chat, or nothing if the text is no WhatsApp export."""
    text = text.lstrip()
    if not STAMP.match(text):
        _refuse_unknown_layout(text, file_name)
        return []
    CHARACTERS.check(len(text))
    lines = text.splitlines()
    LINES.check(len(lines))
    messages = list(_split_messages(lines))
    if EXPORT_NAME.search(file_name) or ENCRYPTION_NOTICE.search(lines[0]):
        return messages
    # An advisor's log has such lines too: "03.04.25 09:12 - Call: …".
    speakers = {message.speaker for message in messages}
    if len(speakers) < 2 or any(channel_named(speaker) != "other" for speaker in speakers):
        return []
    return messages


def _refuse_unknown_layout(text: str, file_name: str) -> None:
    """Raise Unreadable for a chat in another layout. As a note, all its words would pass for the advisor's."""
    first_lines = text[:2000].splitlines()
    if EXPORT_NAME.search(file_name) and sum(bool(ANY_STAMP.match(line)) for line in first_lines) > 1:
        raise UnknownLayout(UNKNOWN_LAYOUT)


def read(file: File, messages: list[WhatsAppMessage]) -> Contents:
    """Yield an item for each day of the chat, and report each document that was sent in it."""
    days = _read_dates(messages, file.now.date())
    # Everyone is a party to each day, so that a day on which only the advisor wrote still has its client.
    parties = tuple(dict.fromkeys(Party(message.speaker) for message in messages))
    messages_by_day: dict[date, list[WhatsAppMessage]] = {}
    for message in messages:
        messages_by_day.setdefault(days[message.date], []).append(message)
    for day, messages_of_day in messages_by_day.items():
        item = _make_item(day, messages_of_day, parties, file)
        if item.blocks or item.attachments:
            yield item
        for name in item.attachments:
            if not name.lower().endswith(MEDIA_SUFFIXES):
                sent = file.attachment(name, b"", item)
                yield sent.unread("it was sent in a chat, and is read only if you add it on its own", sent.part)


def _split_messages(lines: list[str]) -> Iterator[WhatsAppMessage]:
    """Yield each message with the lines that continue it, without WhatsApp's own notices."""
    starts = []
    for index, line in enumerate(lines):
        if stamp := STAMP.match(line):
            starts.append((index, stamp))
    ends = [index for index, _ in starts[1:]] + [len(lines)]
    for (start, stamp), end in zip(starts, ends, strict=True):
        rest = lines[start][stamp.end() :]
        speaker = SPEAKER.match(rest)
        if not speaker:
            continue
        name = one_line(speaker["name"]).lstrip("~ ")  # The tilde marks someone who is not among the contacts.
        message = WhatsAppMessage(stamp["date"], _time_of(stamp), stamp["half"] in ("AM", "PM"), name)
        for line in [rest[speaker.end() :], *lines[start + 1 : end]]:
            _add_line(message, line)
        if message.lines or message.attachment:
            yield message


def _add_line(message: WhatsAppMessage, line: str) -> None:
    """Add a line to the message, as its words or as the name of its file."""
    words = one_line(line)
    for pattern in ATTACHMENTS:
        if attached := pattern.search(words):
            message.attachment = unicodedata.normalize("NFC", attached["name"])
            return
    if line.startswith(NOTICE_MARK) or OMITTED_DOCUMENT.search(line):
        return
    words = REMARK.sub("", words).strip()
    if words and words != message.attachment and not PLACEHOLDER.fullmatch(words):
        message.lines.append(words)


def _time_of(stamp: re.Match[str]) -> time:
    hour = int(stamp["hour"])
    if stamp["half"]:
        hour %= 12
        if stamp["half"].lower().startswith(AFTERNOON):
            hour += 12
    return time(hour, int(stamp["minute"]))


def _read_dates(messages: list[WhatsAppMessage], today: date) -> dict[str, date]:
    """Return the day that each written date stands for. One order of day and month holds for the whole chat."""
    written = list(dict.fromkeys(message.date for message in messages))
    day_first = _parse_dates(written, is_day_first=True)
    month_first = []
    if "/" in written[0]:  # Nobody puts the month first with full stops.
        month_first = _parse_dates(written, is_day_first=False)
    readings = [days for days in (day_first, month_first) if days]
    if not readings:
        raise Unreadable("a chat with a date that is not in the calendar")
    is_ambiguous = len(readings) > 1 and day_first != month_first
    if is_ambiguous:
        readings = [days for days in readings if _is_plausible(days, today)]
    if not is_ambiguous or len(readings) == 1:
        chosen = readings[0]
    elif _is_spelt_day_first(messages):
        chosen = day_first
    else:
        chosen = month_first
    return dict(zip(written, chosen, strict=True))


def _parse_dates(written: list[str], *, is_day_first: bool) -> list[date]:
    """Return the days, or nothing if one of them cannot be read in this order."""
    days = []
    for text in written:
        first, second, third = map(int, re.findall(r"\d+", text))
        if first > 31:
            year, month, day = first, second, third
        elif is_day_first:
            day, month, year = first, second, third
        else:
            month, day, year = first, second, third
        if year < 100:
            year += 2000
        try:
            days.append(date(year, month, day))
        except ValueError:
            return []
    return days


def _is_plausible(days: list[date], today: date) -> bool:
    """Return whether the days are in order, and none is still to come in any time zone."""
    return all(earlier <= later for earlier, later in pairwise([*days, today + timedelta(days=1)]))


def _is_spelt_day_first(messages: list[WhatsAppMessage]) -> bool:
    """Tell the order by the spelling: Britain, France and Italy write 03/04/2025 or 03/04/25, and America 4/3/25."""
    if any(re.search(r"\b0\d/|/\d{4}", message.date) for message in messages):
        return True
    if messages[0].has_am_or_pm:
        return False
    raise Unreadable(UNCLEAR_DATES)


def _make_item(day: date, messages: list[WhatsAppMessage], parties: tuple[Party, ...], file: File) -> Item:
    """Return one day's messages as an item, with a block for each speaker's turn."""
    blocks = []
    for speaker, turn in groupby(messages, key=lambda message: message.speaker):
        lines = []
        for message in turn:
            lines += message.lines
        if lines:
            blocks.append(Block(Party(speaker), "\n".join(lines)))
    first = messages[0]
    return Item(
        kind="whatsapp",
        identity=content_id(f"{day} {first.time} {first.speaker} {first.lines}".encode()),
        ref=day.isoformat(),
        at=datetime.combine(day, first.time, file.now.tzinfo),
        subject="WhatsApp chat",
        file_name=file.name,
        parties=parties,
        blocks=tuple(blocks),
        attachments=tuple(message.attachment for message in messages if message.attachment),
    )
