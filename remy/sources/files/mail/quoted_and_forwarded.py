"""Tells who says what in the body of a mail: the author's new words, what they answer, and what they forward."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from memory.facts.items import Block, Party
from memory.text.shortening import shorten
from remy.sources.files.file import MESSAGE_DEPTH
from remy.sources.files.mail.greeting_and_signature import strip_greeting_and_signature
from remy.sources.files.mail.quote_headers import QuoteHeader, quote_header_at
from remy.sources.files.mail.subject_prefixes import FORWARD_SUBJECT, REPLY_SUBJECT
from remy.sources.files.tables import split_lines
from remy.sources.files.unwrapping_lines import LEFTOVERS

LONGEST_QUOTED = 1500  # characters: a reply seldom answers more, and reading it takes time
QUOTE_WITHIN = 5  # lines from the start of a quote header to the first quoted line
QUOTE_MARKS = re.compile(r"^[> ]+")
MORE_THAN = re.compile(r">\d[\d.,'’]* ?(?:%|[km]\b|[Mm]io|million)")  # ">5% a year" at the start of a line
# "Anna<mailto:anna@example.com>" may be the only place where a quoted header gives the address.
MAILTO = re.compile(r"^(\*?\w{2,10} ?:[^@<]{1,100})<mailto:")


class LineRun(NamedTuple):
    """Holds a run of lines: the author's, or with a header those of an earlier message."""

    header: QuoteHeader | None
    lines: list[str]


def blocks_in(body: str, author: Party, subject: str, written: date) -> tuple[Block, ...]:
    """Return the body of a mail as blocks of text, each with its speaker."""
    lines = []
    for line in split_lines(body):
        with_address = MAILTO.sub(r"\1<", line)
        lines.append(LEFTOVERS.sub("", with_address).strip())
    header = QuoteHeader(author=author, subject=subject)
    return tuple(_read_message(lines, header, written, depth=0))


def _read_message(lines: list[str], message: QuoteHeader, mail_day: date, depth: int) -> Iterator[Block]:
    """Yield the author's words, each stretch after the quoted words that it answers, and then what is forwarded."""
    MESSAGE_DEPTH.check(depth)
    said_on = None if message.written == mail_day else message.written
    blocks: list[Block] = []
    earlier_messages = []
    for header, stretch_lines in _split_stretches(lines, message.subject):
        if header:
            earlier_messages.append((header, stretch_lines))
            if not header.forwarded:
                blocks += _quoted_start(header, stretch_lines)
        elif paragraphs := strip_greeting_and_signature(stretch_lines, message.author):
            blocks.append(Block(message.author, "\n".join(paragraphs), said_on))

    new_blocks = [block for block in blocks if not block.quoted]
    only_passes_on = not new_blocks and not REPLY_SUBJECT.match(message.subject)
    is_forward = only_passes_on or bool(FORWARD_SUBJECT.match(message.subject))
    if is_forward:
        yield from _join_blocks(new_blocks)
    else:
        yield from _put_quotes_before_answers(blocks)
    for index, (header, stretch_lines) in enumerate(earlier_messages):
        if header.forwarded or (is_forward and index == 0):
            yield from _read_message(stretch_lines, header, mail_day, depth + 1)


def _quoted_start(header: QuoteHeader, lines: list[str]) -> list[Block]:
    """Return the start of an earlier message, without the history that it quotes in turn."""
    newest = next(_split_stretches(lines, header.subject))
    paragraphs = strip_greeting_and_signature(newest.lines, header.author)
    if not paragraphs:
        return []
    return [Block(header.author, shorten("\n".join(paragraphs), LONGEST_QUOTED), quoted=True)]


def _put_quotes_before_answers(blocks: list[Block]) -> list[Block]:
    """Put a reply that was typed on top below the message that it answers, and drop quotes that nothing answers."""
    answer_indexes = [index for index, block in enumerate(blocks) if not block.quoted]
    if not answer_indexes:
        return []
    end = answer_indexes[-1] + 1
    is_typed_on_top = end == len(answer_indexes)
    if is_typed_on_top:
        return blocks[end : end + 1] + _join_blocks(blocks[:end])
    return blocks[:end]


def _join_blocks(blocks: list[Block]) -> list[Block]:
    """Return one speaker's blocks as a single block, or none if there are none."""
    if not blocks:
        return []
    text = "\n".join(block.text for block in blocks)
    return [replace(blocks[0], text=text)]


def _split_stretches(lines: list[str], subject: str) -> Iterator[LineRun]:
    """Yield the author's stretches and, between them, the earlier messages with one level of quoting removed."""
    bare_lines = [QUOTE_MARKS.sub("", line) for line in lines]
    start = 0  # of the author's current stretch
    index = 0
    while index < len(lines):
        header = quote_header_at(bare_lines, index, subject, lines_to_quote=_count_lines_to_quote(lines, index))
        if not header and not _is_quoted(lines[index]):
            index += 1
            continue
        yield LineRun(None, lines[start:index])
        if bare_lines[index]:
            header = header or QuoteHeader()
            message_lines, index = _read_earlier_message(lines, index, header)
            yield LineRun(header, message_lines)
        else:  # Apple Mail opens the quote a line above its header.
            index += 1
        start = index
    yield LineRun(None, lines[start:])


def _read_earlier_message(lines: list[str], header_start: int, header: QuoteHeader) -> tuple[list[str], int]:
    """Return the lines of the message below a header, and the index of the first line after it."""
    start = header_start + header.length
    quote_end = _end_of_quote(lines, start)
    if header.subject:  # A block of header fields is quoted in the same way as its message.
        is_quoted = _is_quoted(lines[start - 1])
    else:
        is_quoted = _is_quoted(lines[header_start]) or any(lines[start:quote_end])
    if not is_quoted:  # Where nothing marks the end of the earlier message, it is all the rest.
        return lines[start:], len(lines)
    return [line[1:].lstrip() for line in lines[start:quote_end]], quote_end


def _count_lines_to_quote(lines: list[str], start: int) -> int | None:
    """Return how many lines from `start` on come before a quoted one, or None if none is near."""
    for count, line in enumerate(lines[start : start + QUOTE_WITHIN]):
        if _is_quoted(line):
            return count
    return None


def _is_quoted(line: str) -> bool:
    is_groupwise_header = line.startswith(">>> ") and line.endswith(">>>")
    return line.startswith(">") and not MORE_THAN.match(line) and not is_groupwise_header


def _end_of_quote(lines: list[str], start: int) -> int:
    """Return the index of the first line from `start` on that is neither blank nor quoted."""
    for index in range(start, len(lines)):
        if lines[index] and not _is_quoted(lines[index]):
            return index
    return len(lines)
