"""Recognises the lines by which a mail program introduces an earlier message.

They are a marker, a block of header fields or a sentence, in English, German, French or Italian.
"""

import re
from datetime import date
from typing import NamedTuple

from memory.facts.items import Party
from remy.sources.files.boilerplate import compile_any
from remy.sources.files.dates import find_date
from remy.sources.files.lines import one_line

FORWARDED = (
    r"(?:begin )?forwarded message|(?:anfang der )?weitergeleiteten? nachricht"
    r"|(?:début du )?message (?:transféré|réexpédié)|(?:inizio )?messaggio inoltrato"
)
ORIGINAL = (
    r"original[ -](?:message|appointment|nachricht)|originalnachricht|ursprüngliche[r ]{1,2}(?:nachricht|termin)"
    r"|(?:message|e-mail) d.origine|message original|messaggio originale"
)
# "-----Original Message-----" or "Begin forwarded message:"
MARKER = compile_any(rf"[-_ ]{{0,40}}(?:(?P<forwarded>{FORWARDED})|{ORIGINAL}) ?:?[-_ ]{{0,40}}")
# The label of a header field, such as "From:" or "*Betreff:*". The group that matches tells which field it is.
FIELD = compile_any(
    r"\*?(?:(?P<author>from|von|de|da)|(?P<sent>sent|gesendet|envoyé(?: le)?|inviato)|(?P<date>date|datum|data)"
    r"|(?P<subject>subject|betreff|objet|sujet|oggetto)"
    r"|(?P<other>to|an|à|a|pour|b?cc|kopie|copie à|reply-to|antwort an|répondre à|importance|priorität|attachments))"
    r" ?:\*?(?: |$)"
)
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
ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
TIME = r"\d\d?[:h]\d\d"
DATE = re.compile(r"\d{4}|\d[./]\d\d?[./]\d")  # a year, or a date in figures
# All of an attribution up to its last time or year. The author's name follows.
UP_TO_THE_NAME = compile_any(
    rf"^.*(?:{TIME}(?::\d\d)?(?: ?[ap]m| uhr)?(?: (?:gmt|utc|[cm]e[stz]{{1,2}})\b\S*)?|\d{{4}}\b)"
)
LONGEST = 400  # characters of a date, an attribution or an author's name and address
MOST_LINES = 40  # of a block of header fields
MOST_ATTRIBUTION_LINES = 3


class QuoteHeader(NamedTuple):
    """Holds what the lines above an earlier message say about it."""

    length: int = 0  # in lines
    author: Party = Party()
    written: date | None = None
    subject: str = ""
    forwarded: bool = False  # It says so itself.


def quote_header_at(lines: list[str], start: int, *, quote_follows: bool) -> QuoteHeader | None:
    """Return the header that begins at this line, if one does. The lines must have lost their ">".

    A sentence such as "On 3 May my lawyer wrote:" counts only above a quote.
    """
    if not lines[start]:
        return None
    window = lines[start : start + MOST_LINES]
    if marker := MARKER.fullmatch(window[0]):
        header = _read_field_block(window[1:], is_below_marker=True) or QuoteHeader()
        return header._replace(length=header.length + 1, forwarded=bool(marker["forwarded"]))
    if FIELD.match(window[0]):
        field_block = _read_field_block(window, is_below_marker=False)
        if field_block:
            return field_block
    return _read_attribution(window, quote_follows)


def party_in(text: str) -> Party:
    """Return the person in `Name <address>`, `Name [mailto:address]` or either alone."""
    text = one_line(text[:LONGEST])
    address = ""
    if match := ADDRESS.search(text):
        address = match[0].lower().lstrip("'")
        text = text[: match.start()]
    name = re.split(r"[<\[]", text)[0]
    return Party(name.strip(" ,:*(\"'«»“”„"), address)


def _read_field_block(lines: list[str], *, is_below_marker: bool) -> QuoteHeader | None:
    """Return the header in a block of "From:", "Sent:" and "Subject:" lines, if it is that of a mail."""
    fields, length = _read_fields(lines)
    if "author" not in fields:
        return None
    author = party_in(fields["author"])
    # "From", "To" and "Date" alone may as well describe a flight or a transfer.
    has_sign_of_mail = bool(author.address) or "sent" in fields or "subject" in fields
    is_mail = is_below_marker or (has_sign_of_mail and len(fields) > 1)
    if not is_mail:
        return None
    date_text = fields.get("sent") or fields.get("date", "")
    return QuoteHeader(length, author, find_date(date_text[:LONGEST]), fields.get("subject", ""))


def _read_fields(lines: list[str]) -> tuple[dict[str, str], int]:
    """Return the fields at the top of the lines, by the group names of FIELD, and how many lines they take."""
    fields: dict[str, str] = {}
    length = 0
    last_name = ""
    for index, line in enumerate(lines):
        if not line:
            continue
        label = FIELD.match(line)
        may_continue_field = index == length and last_name not in ("", "subject")
        if label and (label.lastgroup == "other" or label.lastgroup not in fields):
            last_name = str(label.lastgroup)
            fields[last_name] = line[label.end() :]
        elif may_continue_field and _is_rest_of_field(lines, index):
            fields[last_name] += f" {line}"
        else:
            break
        length = index + 1
    return fields, length


def _is_rest_of_field(lines: list[str], index: int) -> bool:
    """Return whether the line continues a wrapped field: it lists addresses, or another field follows it."""
    line = lines[index]
    if "@" in line and line.endswith((">", ",", ";", "<")):
        return True
    return index + 1 < len(lines) and bool(FIELD.match(lines[index + 1]))


def _read_attribution(lines: list[str], quote_follows: bool) -> QuoteHeader | None:
    """Return the header in a sentence such as "On 3 May 2026, at 10:00, Anna wrote:"."""
    length = _count_lines_to_colon(lines[:MOST_ATTRIBUTION_LINES])
    text = " ".join(lines[:length])
    if length == 0 or len(text) > LONGEST:
        return None
    if length > 1 and not _is_wrapped_attribution(lines[:length]):
        return None
    is_stamped = ADDRESS.search(text) or (re.search(TIME, text) and DATE.search(text))
    if not (is_stamped or quote_follows) or not ATTRIBUTION.fullmatch(text):
        return None
    return QuoteHeader(length, _author_in(text), find_date(text))


def _count_lines_to_colon(lines: list[str]) -> int:
    """Return the number of lines up to the first that ends in a colon, or 0 if none does."""
    for count, line in enumerate(lines, 1):
        if line.endswith(":"):
            return count
    return 0


def _is_wrapped_attribution(lines: list[str]) -> bool:
    """Return whether the lines are one long attribution, and not the author's last line with one below it."""
    if not OPENING.match(" ".join(lines)) or not re.search(TIME, lines[0]):
        return False
    return all(line and not OPENING.match(line) for line in lines[1:])


def _author_in(attribution: str) -> Party:
    """Return the person who "wrote". German puts them after the verb, and the other languages before it."""
    sides = VERB.split(attribution, maxsplit=1)
    author_side = sides[-1] if attribution.startswith("Am ") else sides[0]
    before_address = re.split(r"<|\S*@", author_side)[0]
    name = UP_TO_THE_NAME.sub("", before_address)
    return Party(party_in(name).name, party_in(author_side).address)
