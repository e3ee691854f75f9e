"""Reads documents that have no speaker: notes in plain text or Markdown, and PDFs."""

from __future__ import annotations

import codecs
import logging
import re
from collections.abc import Iterable
from io import BytesIO
from typing import TYPE_CHECKING, Any

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.decoding import decode, decode_as
from remy.sources.files import limits, whatsapp
from remy.sources.files.file import Contents, File
from remy.sources.files.lines import one_line, split_lines, unwrap
from remy.sources.files.mail.html_text import html_to_text

if TYPE_CHECKING:
    from pypdf import PdfReader

# The marks of headings, quotes and bold text, and the rule below a table's header.
MARKDOWN = re.compile(r"^#{1,6} |^> |\*\*|^\|[-:| ]+$")
DECLARED_CHARSET = re.compile(rb"<meta[^<>]{1,100}charset=[\"']?([\w-]{1,40})", re.IGNORECASE)
LOCKED = "locked with a password"

# pypdf's complaints about a damaged file quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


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


def read_pdf(file: File) -> Contents:
    """Yield a PDF's text and form fields as one document, and report any scanned pages among the others."""
    from pypdf import PdfReader
    from pypdf.errors import DependencyError

    data = file.read()
    try:
        pdf = PdfReader(BytesIO(data))
        if pdf.is_encrypted and not pdf.decrypt(""):  # Many are locked only against editing.
            raise limits.Unreadable(LOCKED)
        lines, scanned_pages = _read_pages(pdf)
        fields = pdf.get_fields() or {}
    except DependencyError:  # It is encrypted with AES, which pypdf leaves to another package.
        raise limits.Unreadable(LOCKED) from None

    paragraphs = unwrap(lines) + _form_lines(fields)
    if not paragraphs:
        raise limits.Unreadable("a scan: it has pictures of pages, but no text")
    yield make_document(file, data, paragraphs)
    if scanned_pages:
        cause = "a scan among pages of text"
        if len(scanned_pages) > 1:
            cause += f" ({len(scanned_pages)} pages in all)"
        yield Unread(cause, file.locate(f"page {scanned_pages[0]}"))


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
        raise limits.Unreadable("it has no text")
    return file.as_item("document", data, (Block(Party(), text),))


def _read_pages(pdf: PdfReader) -> tuple[list[str], list[int]]:
    """Return the lines of all pages, and the numbers of the pages that are only pictures."""
    limits.PAGES.check(len(pdf.pages))
    lines: list[str] = []
    scanned_pages = []
    content_bytes = 0
    characters = 0
    for number, page in enumerate(pdf.pages, 1):
        content = page.get_contents()
        if content is not None:
            content_bytes += len(content.get_data())
            limits.DRAWING.check(content_bytes)
        text = page.extract_text()
        characters += len(text)
        limits.CHARACTERS.check(characters)
        lines += split_lines(text)
        has_letters = any(map(str.isalpha, text))  # A page number may be stamped on a scan.
        if not has_letters and page.images:
            scanned_pages.append(number)
    return lines, scanned_pages


def _form_lines(fields: dict[str, Any]) -> list[str]:
    """Return "label: value" for each form field that is filled in."""
    lines = []
    for name, field in fields.items():
        if value := _field_text(field.value):
            label = field.get("/TU") or name  # "/TU" is the name that the user sees.
            lines.append(one_line(f"{label}: {value}"))
    return lines


def _field_text(value: object) -> str:
    """Return a form field's value as text. That of a box or button is a name such as /Yes or /Off."""
    if isinstance(value, list):
        return ", ".join(choice for choice in value if isinstance(choice, str))
    if not isinstance(value, str) or value == "/Off":
        return ""
    return value.removeprefix("/").strip()
