"""Lines as they were laid out, to one line per paragraph."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from remy.sources.files import limits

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
# Further words after which a thought cannot be finished.
UNFINISHED = re.compile(
    r"an|as|be|been|but|by|from|had|has|have|i|if|into|is|are|my|or|our|than|that|their|was|we|were|which|will|with"
    r"|would|your|aber|als|bei|dass|eine?[mnrs]?|meine?[mnrs]?|nach|oder|unsere?[mnrs]?|wenn|zu|zur"
    r"|aux|avec|dans|je|mais|mes|mon|notre|ou|par|pour|que|qui|sur|une?|al|che|con|dei|delle|gli|mia|mio|nel|per|una"
)
STOPS = (".", "!", "?", ":")
NARROWEST, WIDEST = 55, 160  # the columns at which programs and people wrap
USUAL_WIDTHS = range(64, 81)  # of the programs
SHORT_SHARE = 0.7  # of the widest line: wrapping leaves no line shorter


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
    return small >= (1 if line.endswith(STOPS) else 4) or bool(AMOUNT.search(line))


def unwrap(lines: Iterable[str]) -> list[str]:
    """One line for each paragraph, title or list bullet."""
    blocks = groupby(lines, key=lambda line: bool(line) and not RULER.fullmatch(line))
    return [paragraph for filled, block in blocks if filled for paragraph in _paragraphs(list(block))]


def _paragraphs(block: list[str]) -> Iterator[str]:
    width = max((len(line) for line in block if len(line) <= WIDEST), default=0)
    is_wrapped = _is_wrapped(block, width)
    pieces = [block[0]]
    for above, line in pairwise(block):
        may_continue = is_wrapped or _is_unfinished(above) or _is_a_full_bullet(above, width)
        if not (may_continue and _continues(above, line, width)):
            yield "".join(pieces)
            pieces = []
        elif not (above.endswith("-") and above[-2:-1].isalpha()):
            pieces.append(" ")
        pieces.append(line)
    yield "".join(pieces)


def _is_wrapped(block: list[str], width: int) -> bool:
    """Tell wrapped prose from jottings, which have a line for each thought and seldom a capital or a full stop."""
    evidence = 1 if block[-1].rstrip("\"”»')").endswith(STOPS) else -3
    for above, line in pairwise(block):
        if _is_unfinished(above):
            evidence += 2
        elif line[0].islower() and len(above) < SHORT_SHARE * width:
            evidence -= 2
        elif width in USUAL_WIDTHS and len(above) + len(line.partition(" ")[0]) >= width:
            evidence += 1
    return evidence > 0


def _is_unfinished(line: str) -> bool:
    last = line.rpartition(" ")[2]
    is_broken_word = last.endswith("-") and last[-2:-1].isalpha()
    return is_broken_word or last.endswith(",") or bool(PARTICLES.fullmatch(last) or UNFINISHED.fullmatch(last.lower()))


def _is_a_full_bullet(line: str, width: int) -> bool:
    return bool(BULLET.match(line)) and len(line) >= max(NARROWEST, SHORT_SHARE * width)


def _continues(above: str, line: str, width: int) -> bool:
    if OWN_LINE.match(above) or OWN_LINE.match(line):
        return False
    if line[0].isalnum() and PARTICLES.fullmatch(above.rpartition(" ")[2]):  # "am" / "3. April" is no list
        return True
    if BULLET.match(line) or LABEL.match(line):
        return False
    if above.endswith(",") or (line[0].islower() and not above.endswith(STOPS)):
        return True
    if (LABEL.match(above) and not is_prose(above)) or (above.endswith(")") and line[0].isupper()):
        return False
    # A line was wrapped if the next word would not have fitted. In a PDF, full lines differ in length.
    return len(above) <= WIDEST and len(above) + len(line.partition(" ")[0]) >= max(NARROWEST, 0.8 * width)
