"""The lines by which a mail program introduces an earlier message, in English, German, French and Italian."""

import re
from datetime import date
from typing import NamedTuple

from memory.facts.items import Party
from remy.sources.files.boilerplate import any_of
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
MARKER = any_of(rf"[-_ ]{{0,40}}(?:(?P<forwarded>{FORWARDED})|{ORIGINAL}) ?:?[-_ ]{{0,40}}")
FIELD = any_of(
    r"\*?(?:(?P<author>from|von|de|da)|(?P<sent>sent|gesendet|envoyé(?: le)?|inviato)|(?P<date>date|datum|data)"
    r"|(?P<subject>subject|betreff|objet|sujet|oggetto)"
    r"|(?P<other>to|an|à|a|pour|b?cc|kopie|copie à|reply-to|antwort an|répondre à|importance|priorität|attachments))"
    r" ?:\*?(?: |$)"
)
WROTE = r"wrote|a écrit|ha scritto"
ATTRIBUTION = any_of(
    rf"(?:on|le|il|in data) .{{6,250}} (?:{WROTE}) ?:",
    r"am .{6,100} schrieb .{1,150}:",
    rf".{{1,150}} (?:schrieb am|{WROTE} (?:on|le|il)) .{{6,100}}:",
    rf"[^<>]{{1,60}} <[^<>]{{3,100}}> (?:{WROTE}|schrieb) ?:",
    r"\d{4}[-/]\d.{6,150} <[^<>]{3,100}>:",
)
OPENING = re.compile(r"(?:On|Am|Le|Il|In data) [^.!?]{0,20}(?:\.,? )?\d")
VERB = any_of(rf"\b(?:{WROTE}|schrieb)\b")
ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
TIME = r"\d\d?[:h]\d\d"
UP_TO_THE_NAME = any_of(rf"^.*(?:{TIME}(?::\d\d)?(?: ?[ap]m| uhr)?(?: (?:gmt|utc|[cm]e[stz]{{1,2}})\b\S*)?|\d{{4}}\b)")
LONGEST = 400  # of a marker, an attribution or an author's name and address


class Introduction(NamedTuple):
    length: int = 0  # in lines
    author: Party = Party()
    written: date | None = None
    subject: str = ""
    forwarded: bool = False  # it says so itself


def introduction_at(lines: list[str], start: int, *, quote_follows: bool) -> Introduction | None:
    """`lines` have lost their ">". A sentence such as "On 3 May my lawyer wrote:" counts only above a quote."""
    if not lines[start]:
        return None
    window = lines[start : start + 40]
    if marker := MARKER.fullmatch(window[0]):
        block = _header_block(window[1:], certain=True) or Introduction()
        return block._replace(length=block.length + 1, forwarded=bool(marker["forwarded"]))
    return (FIELD.match(window[0]) and _header_block(window)) or _attribution(window, quote_follows)


def _header_block(lines: list[str], *, certain: bool = False) -> Introduction | None:
    fields: dict[str, str] = {}
    length, last = 0, ""
    for n, line in enumerate(lines):
        if (field := FIELD.match(line)) and (field.lastgroup == "other" or field.lastgroup not in fields):
            last = str(field.lastgroup)
            fields[last] = line[field.end() :]
        elif line and n == length and last not in ("", "subject") and _wrapped(line, lines[n + 1 : n + 2]):
            fields[last] += f" {line}"
        elif line:
            break
        if line:
            length = n + 1
    author = party_in(fields.get("author", ""))
    # "From", "To" and "Date" alone may as well describe a flight or a transfer.
    is_mail = certain or author.address or "sent" in fields or "subject" in fields
    if "author" not in fields or not is_mail or (len(fields) < 2 and not certain):
        return None
    written = find_date((fields.get("sent") or fields.get("date", ""))[:LONGEST])
    return Introduction(length, author, written, fields.get("subject", ""))


def _wrapped(line: str, below: list[str]) -> bool:
    return (line.endswith((">", ",", ";", "<")) and "@" in line) or any(map(FIELD.match, below))


def _attribution(lines: list[str], quote_follows: bool) -> Introduction | None:
    length = next((n for n, line in enumerate(lines[:3], 1) if line.endswith(":")), 0)
    text = " ".join(lines[:length])
    # A long one is wrapped. But the first line may also be the author's last, with the attribution below it.
    opens = OPENING.match(text) and re.search(TIME, lines[0])
    wrapped = opens and all(line and not OPENING.match(line) for line in lines[1:length])
    if len(text) > LONGEST or not (length == 1 or wrapped):
        return None
    stamped = ADDRESS.search(text) or (re.search(TIME, text) and re.search(r"\d{4}|\d[./]\d\d?[./]\d", text))
    if not (ATTRIBUTION.fullmatch(text) and (stamped or quote_follows)):
        return None
    sides = VERB.split(text, maxsplit=1)
    who = sides[-1] if text.startswith("Am ") else sides[0]
    name = UP_TO_THE_NAME.sub("", re.split(r"<|\S*@", who)[0])
    return Introduction(length, Party(party_in(name).name, party_in(who).address), find_date(text))


def party_in(text: str) -> Party:
    """The person in `Name <address>`, `Name [mailto:address]` or either alone."""
    text = one_line(text[:LONGEST])
    address = ADDRESS.search(text)
    name = re.split(r"[<\[]", text[: address.start()] if address else text)[0]
    return Party(name.strip(" ,:*(\"'«»“”„"), address[0].lower().lstrip("'") if address else "")
