"""Reads notes in plain text or Markdown."""

import re

from remy.sources.decoding import text_in
from remy.sources.files import whatsapp
from remy.sources.files.file import Contents, File, make_document
from remy.sources.files.tables import split_lines
from remy.sources.files.unwrapping_lines import unwrap

# The marks of headings, quotes and bold text, and the rule below a table's header.
MARKDOWN = re.compile(r"^#{1,6} |^> |\*\*|^\|[-:| ]+$")


def read(file: File) -> Contents:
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
