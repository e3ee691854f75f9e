"""Reads web pages and HTML mail as the plain text that a mail program would send, with ">" before what is quoted."""

import codecs
import re
from functools import cache
from typing import Any

from remy.sources.decoding import decode_as, text_in
from remy.sources.files.file import CHARACTERS, MESSAGE_DEPTH, Contents, File, Limit, make_document
from remy.sources.files.tables import split_lines

TAGS = Limit(200_000, "more than {:,} HTML tags")

# Private-use characters that carry the edges of a blockquote through the conversion.
QUOTE = "\ue000"
INDENT = "\ue001"
END = "\ue002"
EDGES = re.compile(f"([{QUOTE}{INDENT}{END}])")
LONGEST_CELL = 200  # characters; a longer cell only lays out a page
WIDEST_SPAN = 10  # columns; a wider cell only lays out a page
HIDDEN = re.compile(r"display: ?none", re.IGNORECASE)
BORDERLESS = re.compile(r"border: ?none", re.IGNORECASE)  # Gmail's "indent" button makes a blockquote too
DECLARED_CHARSET = re.compile(rb"<meta[^<>]{1,100}charset=[\"']?([\w-]{1,40})", re.IGNORECASE)


def read(file: File) -> Contents:
    """Yield the visible text of a web page as one document. Nothing that it refers to is fetched."""
    data = file.read()
    declared = DECLARED_CHARSET.search(data)
    if declared and not data.startswith(codecs.BOM_UTF8):
        html = decode_as(data, declared[1].decode())
    else:
        html = text_in(data)
    yield make_document(file, data, split_lines(html_to_text(html)))


def html_to_text(html: str) -> str:
    """Return the visible text of an HTML mail, a line for each paragraph or table row."""
    from inscriptis.html_engine import Inscriptis  # type: ignore[import-untyped]
    from lxml import etree  # type: ignore[import-untyped]

    TAGS.check(html.count("<"))
    # Without huge_tree, the parser silently drops all that follows 255 unclosed tags.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    tree = etree.HTML(EDGES.sub("", html).encode(errors="replace"), parser)
    if tree is None:
        return ""
    etree.strip_elements(tree, "s", "strike", "del", with_tail=False)  # What is struck through no longer holds.
    for row in tree.iter("tr"):
        _put_on_one_line(row)
    text = Inscriptis(tree, _converter_config()).get_text()
    CHARACTERS.check(len(text))
    return _mark_quotes(text)


def _mark_quotes(text: str) -> str:
    """Replace the edges of blockquotes with a ">" for each level before every quoted line."""
    lines: list[str] = []
    open_blocks: list[str] = []
    for piece in EDGES.split(text):
        if piece in (QUOTE, INDENT):
            open_blocks.append(piece)
        elif piece == END:
            del open_blocks[-1:]
        else:
            depth = min(open_blocks.count(QUOTE), MESSAGE_DEPTH.most)
            for line in piece.strip().splitlines():
                lines.append("> " * depth + line)
    return "\n".join(lines)


def _put_on_one_line(row: Any) -> None:
    """Put bars between the cells of a row of data. A row that only lays out a page stays as it is."""
    cells = row.findall("td") + row.findall("th")
    first_nested_block = next(row.iterdescendants("table", "blockquote"), None)
    if first_nested_block is not None:
        return
    texts = ["".join(cell.itertext()).strip() for cell in cells]
    filled = [text for text in texts if text]
    if len(filled) < 2 or max(map(len, filled)) > LONGEST_CELL:
        return
    for element in row.iterdescendants("p", "div", "br"):
        element.tag = "span"
        element.tail = f" {element.tail or ''}"
    for cell in row[:-1]:
        cell.tail = " | " * _columns_spanned_by(cell)
    if not "".join(row[0].itertext()).strip():  # Without a frame, the first bar would be taken for one.
        row.text = "| "
        row[-1].tail = " |"


def _columns_spanned_by(cell: Any) -> int:
    span = cell.get("colspan", "").strip()
    if not span.isdecimal():
        return 1
    return min(max(int(span[:3]), 1), WIDEST_SPAN)


@cache
def _converter_config() -> Any:
    """Return the settings that make inscriptis give words without layout.

    Columns would interleave the cells of a table, and margins can be of any size.
    """
    from inscriptis.css_profiles import STRICT_CSS_PROFILE  # type: ignore[import-untyped]
    from inscriptis.html_properties import Display  # type: ignore[import-untyped]
    from inscriptis.model.config import ParserConfig  # type: ignore[import-untyped]
    from inscriptis.model.html_element import HtmlElement  # type: ignore[import-untyped]
    from inscriptis.model.tag import CustomHtmlTagHandlerMapping  # type: ignore[import-untyped]

    def handler_that_writes(text: str) -> Any:
        return lambda state, *_: state.tags[-1].write(text)

    def open_blockquote(state: Any, attributes: dict[str, str]) -> None:
        if BORDERLESS.search(attributes.get("style", "")):
            state.tags[-1].write(INDENT)
        else:
            state.tags[-1].write(QUOTE)

    def hide(style: str, element: Any) -> None:
        if HIDDEN.search(style):
            element.display = Display.none

    table_handlers = dict.fromkeys(("table", "tr", "td", "th"), handler_that_writes(" "))
    config = ParserConfig(
        css=STRICT_CSS_PROFILE | {tag: HtmlElement(display=Display.block) for tag in ("table", "tr", "ul", "ol")},
        custom_html_tag_handler_mapping=CustomHtmlTagHandlerMapping(
            start_tag_mapping=table_handlers | {"blockquote": open_blockquote},
            end_tag_mapping=table_handlers | {"blockquote": handler_that_writes(END)},
        ),
    )
    config.attribute_handler.attribute_mapping = {"style": hide}
    return config
