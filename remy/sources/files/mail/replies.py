"""Who says what in the body of a mail: the author's new words, what they answer, and a message that is forwarded."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from memory.facts.items import Block, Party
from memory.text.strings import shorten
from remy.sources.files import limits
from remy.sources.files.boilerplate import any_of
from remy.sources.files.lines import LEFTOVERS, split_lines
from remy.sources.files.mail.quote_headers import Introduction, introduction_at
from remy.sources.files.mail.signatures import own_words

TAG = r"(?:\[[^\]]{1,30}\]:? ?){0,3}"  # "[EXTERNAL] Fwd: …"
FORWARD = any_of(rf"{TAG}(?:fwd?|wg|tr|i) ?:")
REPLY = any_of(rf"{TAG}(?:re|aw|antw|r|rif) ?:")
LONGEST_QUOTED = 1500  # characters: a reply seldom answers more, and reading it takes time
MARKS = re.compile(r"^[> ]+")
MORE_THAN = re.compile(r">\d[\d.,'’]* ?(?:%|[km]\b|[Mm]io|million)")  # ">5% a year" at the start of a line
# "Anna<mailto:anna@example.com>" may be the only place where a quoted header gives the address.
MAILTO = re.compile(r"^(\*?(?:From|Von|De|Da) ?:[^@<]{1,100})<mailto:")


def blocks_in(body: str, author: Party, subject: str, written: date) -> tuple[Block, ...]:
    lines = [LEFTOVERS.sub("", MAILTO.sub(r"\1<", line)).strip() for line in split_lines(body)]
    return tuple(_blocks(lines, Introduction(author=author, subject=subject), written, depth=0))


def _blocks(lines: list[str], message: Introduction, sent: date, depth: int) -> Iterator[Block]:
    """Yield the author's words, each stretch after the quoted words that it answers, and then what is forwarded."""
    limits.MESSAGE_DEPTH.check(depth)
    said_on = None if message.written == sent else message.written
    blocks: list[Block] = []
    earlier: list[tuple[Introduction, list[str]]] = []
    for introduction, stretch in _stretches(lines):
        if introduction:
            earlier.append((introduction, stretch))
            if not introduction.forwarded:
                blocks += _quoted(introduction, stretch)
        elif paragraphs := own_words(stretch, message.author):
            blocks.append(Block(message.author, "\n".join(paragraphs), said_on))

    own = [block for block in blocks if not block.quoted]
    forwards = FORWARD.match(message.subject) or not (own or REPLY.match(message.subject))
    yield from _joined(own) if forwards else _questions_first(blocks)
    for n, (introduction, stretch) in enumerate(earlier):
        if introduction.forwarded or (forwards and n == 0):
            yield from _blocks(stretch, introduction, sent, depth + 1)


def _quoted(introduction: Introduction, lines: list[str]) -> list[Block]:
    """Return the start of an earlier message, without the history that it quotes in turn."""
    _, newest = next(_stretches(lines))
    paragraphs = own_words(newest, introduction.author)
    if not paragraphs:
        return []
    return [Block(introduction.author, shorten("\n".join(paragraphs), LONGEST_QUOTED), quoted=True)]


def _questions_first(blocks: list[Block]) -> list[Block]:
    """Put a reply that was typed on top below the message that it answers, and drop quotes that nothing answers."""
    own = [n for n, block in enumerate(blocks) if not block.quoted]
    if not own:
        return []
    answered, below = blocks[: own[-1] + 1], blocks[own[-1] + 1 :]
    if len(answered) == len(own):
        return below[:1] + _joined(answered)
    return answered


def _joined(own: list[Block]) -> list[Block]:
    if not own:
        return []
    return [replace(own[0], text="\n".join(block.text for block in own))]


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
