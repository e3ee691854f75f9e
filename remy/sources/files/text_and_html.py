"""Reads documents that have no speaker: notes in plain text or Markdown, and web pages."""

import codecs
import re
from collections.abc import Iterable

from memory.facts.items import Block, Item, Party
from remy.sources.decoding import decode, decode_as
from remy.sources.files import limits_for_all_formats, whatsapp
from remy.sources.files.file import Contents, File
from remy.sources.files.mail.html_text import html_to_text
from remy.sources.files.unwrapping_lines import split_lines, unwrap

# The marks of headings, quotes and bold text, and the rule below a table's header.
MARKDOWN = re.compile(r"^#{1,6} |^> |\*\*|^\|[-:| ]+$")
DECLARED_CHARSET = re.compile(rb"<meta[^<>]{1,100}charset=[\"']?([\w-]{1,40})", re.IGNORECASE)
LOCKED = "locked with a password"


def read_text(file: File) -> Contents:
    """Yield a text or Markdown file as one document, unless it is an exported chat."""
    data = file.read()
    text = text_in(data)
    if messages := whatsapp.messages_in(text, file.name):
        yield from whatsapp.read(file, messages)
        return
    paragraphs = unwrap(split_lines(text))
    if file.suffix == ".md":
        paragraphs = [MARKDOWN.sub("", paragraph) for paragraph in paragraphs]
    yield make_document(file, data, paragraphs)


def read_html(file: File) -> Contents:
    """Yield the visible text of a web page as one document. Nothing that it refers to is fetched."""
    data = file.read()
    declared = DECLARED_CHARSET.search(data)
    if declared and not data.startswith(codecs.BOM_UTF8):
        html = decode_as(data, declared[1].decode())
    else:
        html = text_in(data)
    yield make_document(file, data, split_lines(html_to_text(html)))


def text_in(data: bytes) -> str:
    """Return the text in a file's bytes. Raise UnicodeError if they are binary, or UTF-16 without a byte order mark."""
    text = decode(data)
    if "\0" in text.rstrip("\0"):
        raise UnicodeError
    return text


def make_document(file: File, data: bytes, paragraphs: Iterable[str]) -> Item:
    """Return the file as an item with these paragraphs. Raise Unreadable if they are all empty."""
    text = "\n".join(filter(None, paragraphs))
    if not text:
        raise limits_for_all_formats.Unreadable("it has no text")
    return file.as_item("document", data, (Block(Party(), text),))
