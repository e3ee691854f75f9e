"""Reads the block of fields above an earlier message: who wrote it, when, and under which subject.

The labels are known in English, German, French and Italian. In any other language, the block is known by its shape.
"""

import re
from typing import NamedTuple

from remy.sources.files.program_footers_and_disclaimers import compile_any
from remy.sources.files.unwrapping_lines import is_prose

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
SUBJECT_PREFIXES = re.compile(r"^(?:\w{1,12} ?[:：] ?|\[[^\]]{1,30}\] ?)*")  # "RE: [EXTERNAL] Fwd: "
LONGEST_STAMP = 80  # characters
LONGEST_NAME = 120  # characters, with an address
MOST_FIELDS = 12
NOTES_HEADING_LINES = 4  # the author, the time, and "Sent by" or "Please respond to"


class Fields(NamedTuple):
    """Holds the values in a block of header fields."""

    length: int  # in lines
    author: str
    sent: str
    subject: str


def fields_at_top(lines: list[str], mail_subject: str, *, is_below_marker: bool) -> Fields | None:
    """Return the header of an earlier message with which the lines begin, if they do."""
    readings = [
        _read_notes_header(lines, mail_subject),
        _read_by_labels(lines, is_below_marker),
        _read_by_shape(lines, mail_subject, is_below_marker),
    ]
    found = [fields for fields in readings if fields]
    # Languages share labels, so the known ones may cover only the start of a block.
    return max(found, key=lambda fields: fields.length, default=None)


def is_stamped(text: str) -> bool:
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
    stamps = [value for value in values if len(value) <= LONGEST_STAMP and is_stamped(value)]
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
    subject = (subjects or texts or [""])[-1]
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
    first, second = filled[0][1], filled[1][1]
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
            return heading._replace(length=index + 1, subject=value) if index > start else None
    return None


def _without_notes_domain(author: str) -> str:
    """Return "Anna Keller" for "Anna Keller/ZRH/Bank@Bank". An Internet address stays."""
    if ADDRESS.search(author):
        return author
    return re.split("[/@]", author)[0]
