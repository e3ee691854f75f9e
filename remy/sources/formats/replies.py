"""Who says what in the body of a mail: the author's new words, and those of a message that is forwarded."""

import re
from collections.abc import Iterator
from datetime import date

from memory.facts.items import Party, Passage

from . import limits
from .boilerplate import any_of
from .introductions import Introduction, introduction_at
from .lines import LEFTOVERS, split_lines
from .signatures import own_words

TAG = r"(?:\[[^\]]{1,30}\]:? ?){0,3}"  # "[EXTERNAL] Fwd: …"
FORWARD = any_of(rf"{TAG}(?:fwd?|wg|tr|i) ?:")
REPLY = any_of(rf"{TAG}(?:re|aw|antw|r|rif) ?:")
MARKS = re.compile(r"^[> ]+")
MORE_THAN = re.compile(r">\d[\d.,'’]* ?(?:%|[km]\b|[Mm]io|million)")  # ">5% a year" at the start of a line
# "Anna<mailto:anna@example.com>" may be the only place where a quoted header gives the address.
MAILTO = re.compile(r"^(\*?(?:From|Von|De|Da) ?:[^@<]{1,100})<mailto:")


def passages_in(body: str, author: Party, subject: str, written: date) -> tuple[Passage, ...]:
    lines = [LEFTOVERS.sub("", MAILTO.sub(r"\1<", line)).strip() for line in split_lines(body)]
    return tuple(_passages(lines, Introduction(author=author, subject=subject), written, depth=0))


def _passages(lines: list[str], message: Introduction, sent: date, depth: int) -> Iterator[Passage]:
    limits.MESSAGE_DEPTH.check(depth)
    own: list[str] = []
    earlier: list[tuple[Introduction, list[str]]] = []
    for introduction, stretch in _stretches(lines):
        if introduction:
            earlier.append((introduction, stretch))
        else:
            own += own_words(stretch, message.author)
    if own:
        yield Passage(message.author, "\n".join(own), None if message.written == sent else message.written)

    forwards = FORWARD.match(message.subject) or not (own or REPLY.match(message.subject))
    for n, (introduction, stretch) in enumerate(earlier):
        if introduction.forwarded or (forwards and n == 0):
            yield from _passages(stretch, introduction, sent, depth + 1)


def _stretches(lines: list[str]) -> Iterator[tuple[Introduction | None, list[str]]]:
    """The author's stretches, with None, and between them the earlier messages, less one level of quoting."""
    bare = [MARKS.sub("", line) for line in lines]
    start = n = 0
    while n < len(lines):
        quoted = _is_quoted(lines[n])
        introduction = introduction_at(bare, n, quote_follows=any(map(_is_quoted, lines[n : n + 5])))
        if not (introduction or quoted):
            n += 1
            continue
        yield None, lines[start:n]
        if not bare[n]:  # Apple Mail opens the quote a line above its introduction
            start = n = n + 1
            continue
        introduction = introduction or Introduction()
        first = n + introduction.length
        if introduction.subject:  # a block of headers is quoted in the same way as its message
            quoted = _is_quoted(lines[first - 1])
        else:
            quoted = quoted or _end_of_quote(lines, first) > _next_filled(lines, first)
        # Where nothing marks the end of the earlier message, it is all the rest.
        end = _end_of_quote(lines, first) if quoted else len(lines)
        yield introduction, [line[1:].lstrip() if quoted else line for line in lines[first:end]]
        start = n = end
    yield None, lines[start:]


def _is_quoted(line: str) -> bool:
    return line.startswith(">") and not MORE_THAN.match(line)


def _next_filled(lines: list[str], start: int) -> int:
    return next((n for n in range(start, len(lines)) if lines[n]), len(lines))


def _end_of_quote(lines: list[str], start: int) -> int:
    return next((n for n in range(start, len(lines)) if lines[n] and not _is_quoted(lines[n])), len(lines))
