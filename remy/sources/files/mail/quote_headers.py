"""Recognises the lines by which a mail program introduces an earlier message.

They are a marker, a block of fields such as "From:" and "Sent:", or a sentence such as "On 3 May, Anna wrote:".
Their words are known in English, German, French and Italian. In any other language they are known by their shape.
"""

import re
from datetime import date
from typing import NamedTuple

from memory.facts.items import Party
from remy.sources.files.date_in_name_or_header import find_date
from remy.sources.files.mail.subject_prefixes import SUBJECT_PREFIXES
from remy.sources.files.unwrapping_lines import STOPS, compile_any, is_prose, one_line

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

# The label of a header field, such as "From:" or "*Betreff:*". The group that matches tells which field it is.
FIELD = compile_any(
    r"\*?(?:(?P<author>from|von|de|da)|(?P<sent>sent|gesendet|envoyé(?: le)?|inviato)|(?P<date>date|datum|data)"
    r"|(?P<subject>subject|betreff|thema|objet|sujet|oggetto)"
    r"|(?P<other>to|an|à|a|per|pour|b?cc|kopie|copie à|reply-to|antwort an|répondre à|importance|priorität"
    r"|attachments|sent by|gesendet von))"
    r" ?:\*?(?: |$)"
)
ANY_LABEL = re.compile(r"\*?[^\W\d_][^\d:：@<>,;!?]{0,24}(?::\*?(?: |$)|：)")
ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
TIME = re.compile(r"\d\d?[:h]\d\d|(?<![\d.'’,])[012]\d\.[0-5]\d\b(?! ?%)")  # "9:05", "9h05" or "09.05"
DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d")  # a year, or a date in figures
DATE_IN_FIGURES = re.compile(r"\d{1,4}[./-][0-3]?\d[./-]\d{2,4}")
# How Lotus Notes ends the line of the author: "on 12/18/2026 09:00:00 AM CET".
NOTES_STAMP = re.compile(
    rf"(?:(?:^| )\w{{2}} )?{DATE_IN_FIGURES.pattern},? \d\d?[:.]\d\d(?::\d\d)?(?: [A-Z]{{2,4}}){{0,2}}$"
)
LONGEST_STAMP = 80  # characters
LONGEST_NAME = 120  # characters, with an address
MOST_FIELDS = 12
NOTES_HEADING_LINES = 4  # the author, the time, and "Sent by" or "Please respond to"


class QuoteHeader(NamedTuple):
    """Holds what the lines above an earlier message say about it."""

    length: int = 0  # in lines
    author: Party = Party()
    written: date | None = None
    subject: str = ""
    forwarded: bool = False  # It says so itself.


class Fields(NamedTuple):
    """Holds the values in a block of header fields."""

    length: int  # in lines
    author: str
    sent: str
    subject: str


def _fields_at_top(lines: list[str], mail_subject: str, *, is_below_marker: bool) -> Fields | None:
    """Return the header of an earlier message with which the lines begin, if they do."""
    readings = [
        _read_notes_header(lines, mail_subject),
        _read_by_labels(lines, is_below_marker),
        _read_by_shape(lines, mail_subject, is_below_marker),
    ]
    found = [fields for fields in readings if fields]
    # Languages share labels, so the known ones may cover only the start of a block.
    return max(found, key=lambda fields: fields.length, default=None)


def _is_stamped(text: str) -> bool:
    """Return whether the text has both a date and a time of day."""
    return bool(DATE.search(text) and TIME.search(DATE_IN_FIGURES.sub(" ", text, count=1)))


def _repeats_subject(value: str, mail_subject: str) -> bool:
    """Return whether a field has the subject of the mail that quotes it, which shows a header in any language."""
    bare_subject = SUBJECT_PREFIXES.sub("", mail_subject).casefold()
    return bool(bare_subject) and SUBJECT_PREFIXES.sub("", value).casefold() == bare_subject


def _read_by_labels(lines: list[str], is_below_marker: bool) -> Fields | None:
    """Return a block of "From:", "Sent:" and "Subject:" lines, if it is that of a mail."""
    values: dict[str, str] = {}
    length = 0
    last_name = ""
    for index, line in enumerate(lines):
        if not line:
            continue
        label = FIELD.match(line)
        may_continue_field = index == length and last_name not in ("", "subject")
        if label and (label.lastgroup == "other" or label.lastgroup not in values):
            last_name = str(label.lastgroup)
            values[last_name] = line[label.end() :]
        elif may_continue_field and _is_rest_of_field(lines, index):
            values[last_name] += f" {line}"
        else:
            break
        length = index + 1

    if "author" not in values:
        return None
    # "From", "To" and "Date" alone may as well describe a flight or a transfer.
    has_sign_of_mail = bool(ADDRESS.search(values["author"])) or "sent" in values or "subject" in values
    if not is_below_marker and not (has_sign_of_mail and len(values) > 1):
        return None
    return Fields(length, values["author"], values.get("sent") or values.get("date", ""), values.get("subject", ""))


def _is_rest_of_field(lines: list[str], index: int) -> bool:
    """Return whether the line continues a wrapped field: it lists addresses, or another field follows it."""
    line = lines[index]
    if "@" in line and (line.endswith((">", ",", ";", "<")) or ">," in line or ">;" in line):
        return True
    return index + 1 < len(lines) and bool(FIELD.match(lines[index + 1]))


def _read_by_shape(lines: list[str], mail_subject: str, is_below_marker: bool) -> Fields | None:
    """Return a block with labels in any language: one field is a time, and others name people or the subject."""
    values, length = _labelled_values(lines)
    stamps = [value for value in values if len(value) <= LONGEST_STAMP and _is_stamped(value)]
    if len(values) < 3 or not stamps:
        return None
    others = [value for value in values if value != stamps[0]]
    subjects = [value for value in others if _repeats_subject(value, mail_subject)]
    with_address = [value for value in others if ADDRESS.search(value)]
    if len(others) < 2:
        return None
    if is_below_marker:
        is_mail = bool(with_address or subjects)
    else:
        # The details of a meeting have a time too, and may have its subject or one address, but not in this order.
        has_two_parties = len(with_address) > 1 and with_address[0] == values[0]
        has_outlooks_order = len(values) > 3 and values[1] == stamps[0] and values[-1] in subjects
        is_mail = has_two_parties or has_outlooks_order or (values[0] in with_address and bool(subjects))
    if not is_mail:
        return None

    # Thunderbird alone puts the subject first, and the recipients last.
    has_subject_first = others[0] not in with_address and others[-1] in with_address and values[1] == stamps[0]
    if has_subject_first:
        return Fields(length, others[1], stamps[0], others[0])
    texts = [value for value in others[1:] if value not in with_address]
    possible_subjects = subjects or texts
    subject = possible_subjects[-1] if possible_subjects else ""
    return Fields(length, others[0], stamps[0], subject)


def _labelled_values(lines: list[str]) -> tuple[list[str], int]:
    """Return the values of the "Label: value" lines at the top, and how many lines they take."""
    values: list[str] = []
    length = 0
    is_double_spaced = False
    for index, line in enumerate(lines):
        if not line:
            continue
        is_after_a_gap = bool(values) and index > length
        if len(values) == 1:
            is_double_spaced = is_after_a_gap
        if len(values) == MOST_FIELDS or (is_after_a_gap and not is_double_spaced):
            break
        if label := ANY_LABEL.match(line):
            values.append(line[label.end() :].strip())
        elif values and not is_after_a_gap and ADDRESS.search(line) and not is_prose(line):
            values[-1] += f" {line}"
        else:
            break
        length = index + 1
    return values, length


def _read_notes_header(lines: list[str], mail_subject: str) -> Fields | None:
    """Return the header of Lotus Notes: the author and the time without labels, then the recipients and the subject."""
    filled = [(index, line) for index, line in enumerate(lines[: 3 * NOTES_HEADING_LINES]) if line]
    if len(filled) < 3:
        return None
    _, first = filled[0]
    _, second = filled[1]
    if label := FIELD.match(first):
        if label.lastgroup != "author":
            return None
        first = first[label.end() :]
    if len(first) > LONGEST_NAME + LONGEST_STAMP:
        return None
    stamp = NOTES_STAMP.search(first) or NOTES_STAMP.fullmatch(second)
    if not stamp:
        return None
    author = first.removesuffix(stamp[0]).strip()
    if is_prose(ADDRESS.sub("", author)) or author.endswith((",", "!", "?")):
        return None

    for index, line in filled[1 : NOTES_HEADING_LINES + 1]:
        if ANY_LABEL.match(line):
            return _read_up_to_subject(lines, index, Fields(0, _without_notes_domain(author), stamp[0], mail_subject))
    return None


def _read_up_to_subject(lines: list[str], start: int, heading: Fields) -> Fields | None:
    """Return the heading with the subject that ends its block. `heading` has the subject of the quoting mail."""
    for index in range(start, len(lines)):
        label = ANY_LABEL.match(lines[index])
        if not label:
            if lines[index] and not lines[index - 1]:  # A list of recipients is wrapped without a gap.
                return None
            continue
        value = lines[index][label.end() :].strip()
        known = FIELD.match(lines[index])
        if (known and known.lastgroup == "subject") or _repeats_subject(value, heading.subject):
            if index == start:  # The recipients must stand before the subject.
                return None
            return heading._replace(length=index + 1, subject=value)
    return None


def _without_notes_domain(author: str) -> str:
    """Return "Anna Keller" for "Anna Keller/ZRH/Bank@Bank". An Internet address stays."""
    if ADDRESS.search(author):
        return author
    return re.split("[/@]", author)[0]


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
    fields = _fields_at_top(lines, mail_subject, is_below_marker=is_below_marker)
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
    if ATTRIBUTION.fullmatch(text) and (has_address or _is_stamped(text) or lines_to_quote is not None):
        return QuoteHeader(length, _author_in(text), find_date(text))
    is_above_a_quote = lines_to_quote is not None and not any(lines[length:lines_to_quote])
    if _is_shaped_like_an_attribution(text, is_above_a_quote):
        after_the_time = UP_TO_THE_NAME.sub("", text.partition("@")[0])
        name = ""
        if found := NAME_BEFORE_ADDRESS.search(after_the_time):
            name = found[1].strip(" ,")
        author = Party(name, party_in(text).address)
        return QuoteHeader(length, author, find_date(text))
    return None


def _is_shaped_like_an_attribution(text: str, is_above_a_quote: bool) -> bool:
    """Return whether a sentence in any language has two of three signs: a time, an <address>, and a quote below."""
    has_time = bool(DATE_OR_AUTHOR_FIRST.match(text)) and _is_stamped(text)
    has_address = bool(re.search(rf"< ?{ADDRESS.pattern} ?>", text))
    return [has_time, has_address, is_above_a_quote].count(True) >= 2


def _count_lines_to_colon(lines: list[str]) -> int:
    """Return the number of lines up to the first that ends in a colon, or 0 if none does."""
    for count, line in enumerate(lines, 1):
        if line.endswith((":", "：")):
            return count
    return 0


def _is_wrapped_attribution(lines: list[str]) -> bool:
    """Return whether the lines are one long attribution, and not the author's last line with one below it."""
    text = " ".join(lines)
    has_opening = OPENING.match(text) or (_is_stamped(lines[0]) and "@" in text and not lines[0].endswith(STOPS))
    if not has_opening or not TIME.search(lines[0]):
        return False
    return all(line and not OPENING.match(line) and not _is_stamped(line) for line in lines[1:])


def _author_in(attribution: str) -> Party:
    """Return the person who "wrote". German puts them after the verb, and the other languages before it."""
    sides = VERB.split(attribution, maxsplit=1)
    author_side = sides[-1] if attribution.startswith("Am ") else sides[0]
    before_address = re.split(r"<|\S*@", author_side)[0]
    name = UP_TO_THE_NAME.sub("", before_address)
    return Party(party_in(name).name, party_in(author_side).address)
