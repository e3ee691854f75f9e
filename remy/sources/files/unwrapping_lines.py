"""Cleans the lines of a text, and joins those that were wrapped into one line per paragraph."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

# Control characters, soft hyphens, zero-width characters and marks of direction.
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufffc]")
# What Outlook leaves of links and pictures in the plain version of a mail.
LEFTOVERS = re.compile(r"(?<=\S) ?<(?:mailto|tel|https?):[^<>\s]{1,2000}>|\[(?:cid|image):[^\[\]\n]{1,200}\]")
RULER = re.compile(r"[-_=*~─—:.]{3,}")  # a line drawn with characters
BULLET = re.compile(r"(?:[-*•·◦▪–\uf0b7]|\d\d?[.)]|[a-z]\)) ")  # "- ", "1. " or "a) "
NEVER_WRAPPED = re.compile(r"#{1,6} |\||[^|]+ \| ")  # Markdown headings and table rows
LABEL = re.compile(r"[A-ZÄÖÜÉ][\w-]{0,20}(?: [\w-]{1,20})? ?: ")  # "Next steps: "
AMOUNT = re.compile(r"[€$£]|\b(?:CHF|EUR|USD|GBP)\b|\d ?%")  # a currency or a percentage
# Small words that end no sentence or title, and stand in names and job titles.
PARTICLES = re.compile(
    "a|and|at|for|in|of|on|the|to|am|das|dem|den|der|des|die|für|im|und|vom|von|zum"
    "|à|au|de|du|en|et|la|le|les|da|del|della|di|e|il|van"
)
# Further words after which a thought cannot be finished.
UNFINISHED = re.compile(
    r"an|as|be|been|but|by|from|had|has|have|i|if|into|is|are|my|or|our|than|that|their|was|we|were|which|will|with"
    r"|would|your|aber|als|bei|dass|eine?[mnrs]?|meine?[mnrs]?|nach|oder|unsere?[mnrs]?|wenn|zu|zur"
    r"|aux|avec|dans|je|mais|mes|mon|notre|ou|par|pour|que|qui|sur|une?|al|che|con|dei|delle|gli|mia|mio|nel|per|una"
)
STOPS = (".", "!", "?", ":")
# Programs and people wrap between these two columns.
NARROWEST = 55
WIDEST = 160
USUAL_WIDTHS = range(64, 81)  # of the programs
FULL_SHARE = 0.8  # of the widest line: in a PDF, full lines differ in length
SHORT_SHARE = 0.7  # of the widest line: wrapping leaves no line shorter


def compile_any(*alternatives: str) -> re.Pattern[str]:
    """Return a pattern that matches any of the alternatives, in any case."""
    return re.compile("|".join(alternatives), re.IGNORECASE)


def one_line(text: str) -> str:
    """Return the text with single plain spaces and nothing invisible."""
    visible = INVISIBLE.sub("", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def is_prose(line: str) -> bool:
    """Return whether a line says something, unlike a name, a job title or an address."""
    lower_case_words = 0
    for token in line.split():
        word = token.strip(".,;:!?()")
        if word.isalpha() and not word[0].isupper() and not PARTICLES.fullmatch(word):
            lower_case_words += 1
    needed = 1 if line.endswith(STOPS) else 4  # A job title may have up to three.
    return lower_case_words >= needed or bool(AMOUNT.search(line))


def last_word(line: str) -> str:
    return line.rpartition(" ")[2]


def unwrap(lines: Iterable[str]) -> list[str]:
    """Return one line for each paragraph, title or list bullet."""
    paragraphs: list[str] = []
    for has_text, block in groupby(lines, key=_has_text):
        if has_text:
            paragraphs += _join_wrapped_lines(list(block))
    return paragraphs


def _has_text(line: str) -> bool:
    return bool(line) and not RULER.fullmatch(line)


def _join_wrapped_lines(block: list[str]) -> Iterator[str]:
    """Yield the paragraphs in a run of lines that has no blank line."""
    width = max((len(line) for line in block if len(line) <= WIDEST), default=0)
    is_wrapped = _is_wrapped(block, width)
    pieces = [block[0]]
    for above, line in pairwise(block):
        may_continue = is_wrapped or _is_unfinished(above) or _is_a_full_bullet(above, width)
        if not may_continue or not _continues(above, line, width):
            yield "".join(pieces)
            pieces = []
        elif not _ends_in_a_broken_word(above):
            pieces.append(" ")
        pieces.append(line)
    yield "".join(pieces)


def _is_wrapped(block: list[str], width: int) -> bool:
    """Return whether the lines are wrapped prose.

    Jottings, by contrast, have a line for each thought and seldom a capital or a full stop.
    """
    ends_a_sentence = block[-1].rstrip("\"”»')").endswith(STOPS)
    # Each sign adds to the evidence for wrapping, or takes from it. Without a closing stop, it needs several signs.
    evidence = 1 if ends_a_sentence else -3
    for above, line in pairwise(block):
        if _is_unfinished(above):
            evidence += 2
        elif line[0].islower() and len(above) < SHORT_SHARE * width:  # Wrapping would have filled the line.
            evidence -= 2
        elif width in USUAL_WIDTHS and _length_with_next_word(above, line) >= width:
            evidence += 1
    return evidence > 0


def _length_with_next_word(above: str, line: str) -> int:
    return len(above) + len(line.partition(" ")[0])


def _ends_in_a_broken_word(line: str) -> bool:
    return line.endswith("-") and line[-2:-1].isalpha()


def _is_unfinished(line: str) -> bool:
    """Return whether the line ends where no thought can: in a hyphen, a comma or a word such as "and"."""
    if _ends_in_a_broken_word(line) or line.endswith(","):
        return True
    word = last_word(line)
    return bool(PARTICLES.fullmatch(word) or UNFINISHED.fullmatch(word.lower()))


def _is_a_full_bullet(line: str, width: int) -> bool:
    """Return whether the line starts a list item, and is long enough to have been wrapped."""
    return bool(BULLET.match(line)) and len(line) >= max(NARROWEST, SHORT_SHARE * width)


def _continues(above: str, line: str, width: int) -> bool:
    """Return whether the line belongs to the paragraph of the line above."""
    if NEVER_WRAPPED.match(above) or NEVER_WRAPPED.match(line):
        return False
    if line[0].isalnum() and PARTICLES.fullmatch(last_word(above)):  # "am" / "3. April" is no list.
        return True
    if BULLET.match(line) or LABEL.match(line):
        return False
    if above.endswith(","):
        return True
    if line[0].islower() and not above.endswith(STOPS):
        return True
    if LABEL.match(above) and not is_prose(above):
        return False
    if above.endswith(")") and line[0].isupper():
        return False
    # A line was wrapped if the next word would not have fitted.
    return len(above) <= WIDEST and _length_with_next_word(above, line) >= max(NARROWEST, FULL_SHARE * width)
