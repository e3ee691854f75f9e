"""Documents that have no speaker: notes in plain text or Markdown, and PDFs."""

import logging
import re
from collections.abc import Iterable
from io import BytesIO

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.decoding import decode
from remy.sources.files import limits
from remy.sources.files.file import File, Found
from remy.sources.files.lines import one_line, split_lines, unwrap

MARKDOWN = re.compile(r"^#{1,6} |^> |\*\*|^\|[-:| ]+$")
LOCKED = "locked with a password"

# Its complaints about a damaged file quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_text(file: File) -> Found:
    data = file.read()
    text = decode(data)
    if "\0" in text.rstrip("\0"):
        raise UnicodeError
    paragraphs = unwrap(split_lines(text))
    yield document(file, data, (MARKDOWN.sub("", line) for line in paragraphs) if file.suffix == ".md" else paragraphs)


def read_pdf(file: File) -> Found:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError

    data = file.read()
    try:
        pdf = PdfReader(BytesIO(data))
        if pdf.is_encrypted and not pdf.decrypt(""):  # many are locked only against editing
            raise limits.Unreadable(LOCKED)
        limits.PAGES.check(len(pdf.pages))
        lines: list[str] = []
        scanned: list[int] = []
        length = drawing = 0
        for number, page in enumerate(pdf.pages, 1):
            if (content := page.get_contents()) is not None:
                limits.DRAWING.check(drawing := drawing + len(content.get_data()))
            text = page.extract_text()
            limits.CHARACTERS.check(length := length + len(text))
            lines += split_lines(text)
            if not any(map(str.isalpha, text)) and page.images:  # a page number may be stamped on it
                scanned.append(number)
        fields = (pdf.get_fields() or {}).items()
    except DependencyError:  # AES, which pypdf leaves to another package
        raise limits.Unreadable(LOCKED) from None
    filled = (f"{field.get('/TU') or name}: {value}" for name, field in fields if (value := _filled_in(field.value)))
    paragraphs = [*unwrap(lines), *map(one_line, filled)]
    if not paragraphs:
        raise limits.Unreadable("a scan: it has pictures of pages, but no text")
    yield document(file, data, paragraphs)
    if scanned:
        others = f" ({len(scanned)} pages in all)" if scanned[1:] else ""
        yield Unread(f"a scan among pages of text{others}", file.locate(f"page {scanned[0]}"))


def document(file: File, data: bytes, paragraphs: Iterable[str]) -> Item:
    if not (text := "\n".join(filter(None, paragraphs))):
        raise limits.Unreadable("it has no text")
    return file.as_item("document", data, (Block(Party(), text),))


def _filled_in(value: object) -> str:
    """A form field's value. That of a box or button is a name such as /Yes or /Off."""
    if isinstance(value, list):
        return ", ".join(choice for choice in value if isinstance(choice, str))
    return value.removeprefix("/").strip() if isinstance(value, str) and value != "/Off" else ""
