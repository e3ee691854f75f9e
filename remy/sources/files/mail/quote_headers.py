"""Recognises the lines by which a mail program introduces an earlier message.

They are a marker, a block of header fields or a sentence. Their words are known in English, German, French and Italian.
In any other language they are known by their shape.
"""

import re
from datetime import date
from typing import NamedTuple

from memory.facts.items import Party
from remy.sources.files.date_in_name_or_header import find_date
from remy.sources.files.mail.header_fields import ADDRESS, TIME, fields_at_top, is_stamped
from remy.sources.files.program_footers_and_disclaimers import compile_any
from remy.sources.files.unwrapping_lines import STOPS, one_line

FORWARDED = (
    r"(?:begin )?forwarded message|(?:anfang der )?weitergeleiteten? nachricht"
    r"|(?:début du )?message (?:transféré|réexpédié)|(?:inizio )?messaggio inoltrato"
)
ORIGINAL = (
    r"original[ -](?:message|appointment|nachricht)|originalnachricht|ursprüngliche[r ]{1,2}(?:nachricht|termin)"
    r"|(?:message|e-mail) d.origine|(?:message|mail) original|messaggio originale"
)
# "-----Original Message-----" or "Begin forwarded message:"
MARKER = compile_any(rf"[-_ ]{{0,40}}(?:(?P<forwarded>{FORWARDED})|{ORIGINAL}) ?:?[-_ ]{{0,40}}")
# Any words between dashes, which count only above a block of header fields. Lotus Notes wraps them.
ANY_MARKER = re.compile(r"-{2,40} ?[^\W\d_].{1,200}?-{2,40}")
# Yahoo runs the marker and all the fields together on one line.
RUN_TOGETHER = re.compile(r"-{3,20} ?[^-]{5,50}-{3,20} ?\w{2,12} ?: (?P<author>[^<>]{0,100}<[^<>]{3,100}>).*")
FORWARDED_BY = compile_any(r"-+ ?(?:forwarded by|weitergeleitet von|transféré par|inoltrato da) .{1,200}--")
WROTE = r"wrote|a écrit|ha scritto"
# "On 3 May 2026, at 10:00, Anna Keller <anna@bank.example> wrote:"
ATTRIBUTION = compile_any(
    rf"(?:on|le|il|in data) .{{6,250}} (?:{WROTE}) ?:",
    r"am .{6,100} schrieb .{1,150}:",
    rf".{{1,150}} (?:schrieb am|{WROTE} (?:on|le|il)) .{{6,100}}:",
    rf"[^<>]{{1,60}} <[^<>]{{3,100}}> (?:{WROTE}|schrieb) ?:",
    r"\d{4}[-/]\d.{6,150} <[^<>]{3,100}>:",
)
# How an attribution begins, up to the first digit of its date.
OPENING = re.compile(r"(?:On|Am|Le|Il|In data) [^.!?]{0,20}(?:\.,? )?\d")
VERB = compile_any(rf"\b(?:{WROTE}|schrieb)\b")
# In any language, an attribution begins with its date or with its author.
DATE_OR_AUTHOR_FIRST = re.compile(r"\D{0,25}\d|(?:[^\sa-z<]\S* ){1,5}<")
GROUPWISE = re.compile(r">{0,3} ?(?P<author>.{1,150}) \d\d?[./]\d\d?[./]\d{2,4} \d\d?:\d\d(?::\d\d)? ?(?:[AP]M )?>>>")
NAME_BEFORE_ADDRESS = re.compile(r"((?:[A-ZÀ-ÞĀ-ЯЁ][\w'.-]*,? ){1,4})[<(]")
# All of an attribution up to its last time or year. The author's name follows.
UP_TO_THE_NAME = compile_any(
    r"^.*(?:\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]m| uhr)?(?: (?:gmt|utc|[cm]e[stz]{1,2})\b\S*)?|\d{4}\b)"
)
LONGEST = 400  # characters of a date, an attribution or an author's name and address
MOST_LINES = 80  # of a block of header fields
MOST_ATTRIBUTION_LINES = 3


class QuoteHeader(NamedTuple):
    """Holds what the lines above an earlier message say about it."""

    length: int = 0  # in lines
    author: Party = Party()
    written: date | None = None
    subject: str = ""
    forwarded: bool = False  # It says so itself.


def quote_header_at(
    lines: list[str], start: int, mail_subject: str, *, lines_to_quote: int | None
) -> QuoteHeader | None:
    """Return the header that begins at this line, if one does. The lines must have lost their ">".

    A sentence such as "On 3 May my lawyer wrote:" counts only above a quote. `lines_to_quote` says how far
    below the start one begins, if one is near.
    """
    if not lines[start]:
        return None
    window = lines[start : start + MOST_LINES]
    if marker := MARKER.fullmatch(window[0]):
        header = _read_field_block(window[1:], mail_subject, is_below_marker=True) or QuoteHeader()
        return header._replace(length=header.length + 1, forwarded=bool(marker["forwarded"]))
    return (
        _read_field_block(window, mail_subject, is_below_marker=False)
        or _read_attribution(window, lines_to_quote)
        or _read_below_any_marker(window, mail_subject)
    )


def party_in(text: str) -> Party:
    """Return the person in `Name <address>`, `Name [mailto:address]` or either alone."""
    text = one_line(text[:LONGEST])
    address = ""
    if match := ADDRESS.search(text):
        address = match[0].lower().lstrip("'")
        text = text[: match.start()]
    name = re.split(r"[<\[]", text)[0]
    return Party(name.strip(" ,:*(\"'«»“”„"), address)


def _read_field_block(lines: list[str], mail_subject: str, *, is_below_marker: bool) -> QuoteHeader | None:
    """Return the header in a block of fields such as "From:", "Sent:" and "Subject:"."""
    fields = fields_at_top(lines, mail_subject, is_below_marker=is_below_marker)
    if fields is None:
        return None
    written = find_date(f"{fields.sent[:LONGEST]} {fields.author[:LONGEST]}")
    return QuoteHeader(fields.length, party_in(fields.author), written, fields.subject)


def _read_below_any_marker(lines: list[str], mail_subject: str) -> QuoteHeader | None:
    """Return the header that starts with a line such as "-----Mensaje original-----", in any language."""
    if run_together := RUN_TOGETHER.fullmatch(lines[0]):
        is_forwarded = bool(re.search(FORWARDED, lines[0], re.IGNORECASE))
        return QuoteHeader(1, party_in(run_together["author"]), find_date(lines[0][:LONGEST]), forwarded=is_forwarded)
    is_wrapped = lines[0].startswith("--") and not lines[0].endswith("--")
    length = 2 if is_wrapped else 1
    marker = " ".join(lines[:length])
    if not ANY_MARKER.fullmatch(marker):
        return None
    header = _read_field_block(lines[length:], mail_subject, is_below_marker=True)
    is_forwarded = bool(FORWARDED_BY.fullmatch(marker))
    if header is None and not is_forwarded:
        return None
    header = header or QuoteHeader()
    return header._replace(length=header.length + length, forwarded=is_forwarded)


def _read_attribution(lines: list[str], lines_to_quote: int | None) -> QuoteHeader | None:
    """Return the header in a sentence such as "On 3 May 2026, at 10:00, Anna wrote:"."""
    if lines[0].endswith(">>>") and (groupwise := GROUPWISE.fullmatch(lines[0])):
        return QuoteHeader(1, party_in(groupwise["author"]), find_date(lines[0]))
    length = _count_lines_to_colon(lines[:MOST_ATTRIBUTION_LINES])
    text = " ".join(lines[:length]).lstrip("- ")  # Zimbra and Yahoo put dashes before it.
    if length == 0 or len(text) > LONGEST:
        return None
    if length > 1 and not _is_wrapped_attribution(lines[:length]):
        return None
    has_address = bool(ADDRESS.search(text))
    if ATTRIBUTION.fullmatch(text) and (has_address or is_stamped(text) or lines_to_quote is not None):
        return QuoteHeader(length, _author_in(text), find_date(text))
    is_above_a_quote = lines_to_quote is not None and not any(lines[length:lines_to_quote])
    if _is_shaped_like_an_attribution(text, is_above_a_quote):
        name = NAME_BEFORE_ADDRESS.search(UP_TO_THE_NAME.sub("", text.partition("@")[0]))
        author = Party(name[1].strip(" ,") if name else "", party_in(text).address)
        return QuoteHeader(length, author, find_date(text))
    return None


def _is_shaped_like_an_attribution(text: str, is_above_a_quote: bool) -> bool:
    """Return whether a sentence in any language has two of three signs: a time, an <address>, and a quote below."""
    has_time = bool(DATE_OR_AUTHOR_FIRST.match(text)) and is_stamped(text)
    has_address = bool(re.search(rf"< ?{ADDRESS.pattern} ?>", text))
    return has_time + has_address + is_above_a_quote >= 2


def _count_lines_to_colon(lines: list[str]) -> int:
    """Return the number of lines up to the first that ends in a colon, or 0 if none does."""
    for count, line in enumerate(lines, 1):
        if line.endswith((":", "：")):
            return count
    return 0


def _is_wrapped_attribution(lines: list[str]) -> bool:
    """Return whether the lines are one long attribution, and not the author's last line with one below it."""
    text = " ".join(lines)
    has_opening = OPENING.match(text) or (is_stamped(lines[0]) and "@" in text and not lines[0].endswith(STOPS))
    if not has_opening or not TIME.search(lines[0]):
        return False
    return all(line and not OPENING.match(line) and not is_stamped(line) for line in lines[1:])


def _author_in(attribution: str) -> Party:
    """Return the person who "wrote". German puts them after the verb, and the other languages before it."""
    sides = VERB.split(attribution, maxsplit=1)
    author_side = sides[-1] if attribution.startswith("Am ") else sides[0]
    before_address = re.split(r"<|\S*@", author_side)[0]
    name = UP_TO_THE_NAME.sub("", before_address)
    return Party(party_in(name).name, party_in(author_side).address)
