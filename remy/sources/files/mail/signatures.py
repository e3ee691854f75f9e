"""What an author says between greeting and signature. In doubt a line stays: a lost fact is never noticed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from memory.facts.items import Party
from memory.text.letters import flatten
from remy.sources.files.boilerplate import FOOTER, any_of, without_joining, without_notices
from remy.sources.files.lines import BULLET, PARTICLES, RULER, is_prose, unwrap
from remy.sources.files.mail.courtesies import FORMULA, GREETING, POSTSCRIPT, ROLE, SIGN_OFF, STYLE, THANKS

CONTACT = any_of(r"\w@\w|www\.|https?://|(?:\+|\b0)\d[\d ()./-]{7}|^(?:tel|phone|mobile?|fax|direct)\b")
WORD = re.compile(r"[^\W\d_]+")
CLAUSE_END = re.compile(r"(?<=\w{3}[.!?,]) ")
FULL_STOP = re.compile(r"\w\w[.!]$")  # unlike the point of an initial
LONGEST = 80  # no greeting, name or sign-off is longer


def own_words(lines: list[str], author: Party) -> list[str]:
    """The paragraphs of a message that has no quotes in it."""
    lines = [line for line in without_joining(lines) if len(line) > LONGEST or not FOOTER.fullmatch(line)]
    names = WORD.findall(flatten(author.name or author.address.partition("@")[0]))
    lines = list(_unsigned(list(_signature_apart(lines, names)), names))
    # A banner may stand above the greeting.
    first = next((n for n, line in enumerate(lines[:12]) if _greets(line)), None)
    if first is not None and not _paragraphs(lines[:first]):
        return _paragraphs(lines[first + 1 :]) or [lines[first]]
    return _paragraphs(lines)


def _paragraphs(lines: list[str]) -> list[str]:
    return [kept for paragraph in unwrap(lines) if (kept := without_notices(paragraph))]


def _with_next(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each line, with the next one that is not empty."""
    following = (below for _, below in pairwise([*filter(None, lines), ""]))
    return ((line, next(following) if line else "") for line in lines)


def _signature_apart(lines: list[str], names: list[str]) -> Iterator[str]:
    """A signature that is run on after the last words gets a line of its own: "Sold it. Best, Reto"."""
    for line, below in _with_next(lines):
        ends = () if _signs_off(line, below) else CLAUSE_END.finditer(line, max(0, len(line) - LONGEST))
        end = next((end for end in ends if _is_signature(line[end.end() :], names, below)), None)
        yield from [line[: end.start()].rstrip(","), "", line[end.end() :]] if end else [line]


def _is_signature(text: str, names: list[str], below: str) -> bool:
    if name := SIGN_OFF.sub("", text).strip(",.!- "):
        return _ends_text(below) and _signs(name, names, below) and not FULL_STOP.search(text)
    return _signs(below, names, "")


def _unsigned(lines: list[str], names: list[str]) -> Iterator[str]:
    """Below a typed name the author may go on. Below a block of contact details, only a postscript is theirs."""
    signed = footer = False
    said = above = ""  # the last line kept, and the line just above
    for line, below in _with_next(lines):
        if POSTSCRIPT.match(line) or (signed and not footer and _goes_on(above, line)):
            signed = footer = False
        if signed:
            footer = footer or line == "--" or bool(CONTACT.search(line) or RULER.fullmatch(line))
        elif (not above or not line[:1].islower() or above[-1] in ".!?") and _signs_off(line, below):
            signed, footer = True, line == "--"
            if not said and re.match(THANKS, line, re.IGNORECASE):
                yield line  # all that the author has to say
            yield ""
        elif said and not said.endswith(":") and _stands_alone(above, line, below) and _signs(line, names, below):
            signed = True
        else:
            said = line or said
            yield line
        above = line


def _goes_on(above: str, line: str) -> bool:
    says_something = is_prose(STYLE.sub("X", line)) or BULLET.match(line)
    return bool(says_something) and not (FORMULA.match(line) or (above and ROLE.match(line)))


def _ends_text(below: str) -> bool:
    return below in ("", "--") or bool(POSTSCRIPT.match(below) or (CONTACT.search(below) and not is_prose(below)))


def _stands_alone(above: str, line: str, below: str) -> bool:
    """Whether the line is neither part of a wrapped sentence nor one in a list of names."""
    if not above or above[-1] in ".!?":
        return True
    runs_on = PARTICLES.fullmatch(above.rpartition(" ")[2]) or FULL_STOP.search(line)
    return not (runs_on or _is_name(above.rstrip(",")) or (below[:1].islower() and not _ends_text(below)))


def _greets(line: str) -> bool:
    if len(line) > LONGEST:
        return False
    if not GREETING.match(line):
        return line.endswith(",") and line.count(" ") < 2 and _is_name(line)
    # Only names may follow each comma: "Dear Anna, dear Tom", but not "Hi Anna, sold the flat".
    first, *others = (GREETING.sub("", part) for part in line.rstrip(",.!: ").split(","))
    addressed = _is_name(first) or (line.endswith(",") and len(first.split()) < 4)
    return addressed and all(map(_is_name, others)) and not (others and line.endswith((".", "!")))


def _signs_off(line: str, below: str) -> bool:
    if FORMULA.match(line):
        return True
    match = SIGN_OFF.match(line) if len(line) <= LONGEST else None
    if not match or not _is_name(rest := line[match.end() :].strip(",.!- ")) or (rest and line.endswith(".")):
        return False
    if rest or not match["regards"]:  # these also stand in the middle of a mail
        return _is_name(below) or bool(POSTSCRIPT.match(below) or SIGN_OFF.fullmatch(below.rstrip(",")))
    return True


def _signs(line: str, names: list[str], below: str) -> bool:
    """Whether the line is the author's name, perhaps with a title, and with no sign-off before it."""
    if len(line) > LONGEST or line.endswith((":", "?")) or BULLET.match(below):
        return False
    name, *titles = re.split(r", | \| ", STYLE.sub("", line))
    words = WORD.findall(flatten(name))
    if not words or not all(ROLE.match(title) or _is_name(title) for title in titles):
        return False
    if set(words) <= set(names):
        return True
    # Initials and short forms may as well head a list, unless the text ends with them.
    initials = "".join(words) == "".join(word[0] for word in names)
    short = all(any(full.startswith(word) for full in names) for word in words)
    return (initials or short) and (_ends_text(below) or bool(set(words) & set(names)))


def _is_name(text: str) -> bool:
    if len(text) > LONGEST or text.endswith((":", "?")) or BULLET.match(text) or re.search(r"\d", text):
        return False
    words = text.split()
    return (len(words) == 1 and text[-1] not in ".!") or all(
        not word[0].islower() or PARTICLES.fullmatch(word) for word in words
    )
