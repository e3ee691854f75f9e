"""Lines as they were laid out, to one line per paragraph."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from . import limits

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufffc]")
# What Outlook leaves of links and pictures in the plain version of a mail.
LEFTOVERS = re.compile(r"(?<=\S) ?<(?:mailto|tel|https?):[^<>\s]{1,2000}>|\[(?:cid|image):[^\[\]\n]{1,200}\]")
RULER = re.compile(r"[-_=*~─—:.]{3,}")
BULLET = re.compile(r"(?:[-*•·◦▪–\uf0b7]|\d\d?[.)]|[a-z]\)) ")
OWN_LINE = re.compile(r"#{1,6} |\||[^|]+ \| ")  # Markdown headings and table rows
# What stands between two columns. Two spaces after a full stop only end a sentence.
GAP = re.compile(r"(?<=[^\s>|])(?: *\t[ \t]*| {3,}|(?<![.!?:,;])  )(?=[^\s|])")
FIGURE = re.compile(r"(?:[A-Z]{3} |[€$£] ?)?\d[\d'’., ]{2,}[\w.-]{0,6}")
LABEL = re.compile(r"[A-ZÄÖÜÉ][\w-]{0,20}(?: [\w-]{1,20})? ?: ")
AMOUNT = re.compile(r"[€$£]|\b(?:CHF|EUR|USD|GBP)\b|\d ?%")
# Small words that end no sentence or title, and stand in names and job titles.
PARTICLES = re.compile(
    "a|and|at|for|in|of|on|the|to|am|das|dem|den|der|des|die|für|im|und|vom|von|zum"
    "|à|au|de|du|en|et|la|le|les|da|del|della|di|e|il|van"
)
NARROWEST, WIDEST = 55, 160  # the columns at which programs and people wrap


def split_lines(text: str) -> list[str]:
    limits.CHARACTERS.check(len(text))
    lines = text.splitlines()
    limits.LINES.check(len(lines))
    return [one_line(line) for line in _with_bars(lines)]


def _with_bars(lines: list[str]) -> Iterator[str]:
    """Put bars between the cells of a table that was laid out with tabs or spaces."""
    rows = [GAP.split(line) if len(line) <= 2 * WIDEST else [line] for line in lines]
    is_row = [len(cells) > 2 or (len(cells) == 2 and bool(FIGURE.fullmatch(cells[1].strip()))) for cells in rows]
    for n, line in enumerate(lines):
        is_beside_a_row = any(is_row[max(n - 1, 0) : n]) or any(is_row[n + 1 : n + 2])
        is_in_a_table = is_beside_a_row and len(rows[n]) > 1 and not BULLET.fullmatch(f"{rows[n][0].strip()} ")
        yield " | ".join(rows[n]) if is_in_a_table else line


def one_line(text: str) -> str:
    """The text with single plain spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def is_prose(line: str) -> bool:
    """Whether a line says something, unlike a name, a job title or an address."""
    words = (word.strip(".,;:!?()") for word in line.split())
    small = sum(word.isalpha() and not word[0].isupper() and not PARTICLES.fullmatch(word) for word in words)
    return small >= (1 if line.endswith((".", "!", "?", ":")) else 4) or bool(AMOUNT.search(line))


def unwrap(lines: Iterable[str]) -> list[str]:
    """One line for each paragraph, title or list bullet."""
    blocks = groupby(lines, key=lambda line: bool(line) and not RULER.fullmatch(line))
    return [paragraph for filled, block in blocks if filled for paragraph in _paragraphs(list(block))]


def _paragraphs(block: list[str]) -> Iterator[str]:
    width = max((len(line) for line in block if len(line) <= WIDEST), default=0)
    pieces = [block[0]]
    for above, line in pairwise(block):
        if not _continues(above, line, width):
            yield "".join(pieces)
            pieces = []
        elif not (above.endswith("-") and above[-2:-1].isalpha()):
            pieces.append(" ")
        pieces.append(line)
    yield "".join(pieces)


def _continues(above: str, line: str, width: int) -> bool:
    if OWN_LINE.match(above) or OWN_LINE.match(line):
        return False
    if line[0].isalnum() and PARTICLES.fullmatch(above.rpartition(" ")[2]):  # "am" / "3. April" is no list
        return True
    if BULLET.match(line) or LABEL.match(line):
        return False
    if above.endswith(",") or (line[0].islower() and not above.endswith((".", "!", "?", ":"))):
        return True
    if (LABEL.match(above) and not is_prose(above)) or (above.endswith(")") and line[0].isupper()):
        return False
    # A line was wrapped if the next word would not have fitted. In a PDF, full lines differ in length.
    return len(above) <= WIDEST and len(above) + len(line.partition(" ")[0]) >= max(NARROWEST, 0.8 * width)
