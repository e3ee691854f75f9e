"""HTML to the plain text that a mail program would have sent, with ">" before what is quoted."""

import re
from functools import cache
from typing import Any

from remy.sources.files import limits

# Private-use characters that carry the edges of a blockquote through the conversion.
QUOTE, INDENT, END = "\ue000", "\ue001", "\ue002"
EDGES = re.compile(f"([{QUOTE}{INDENT}{END}])")
LONGEST_CELL = 200  # characters
HIDDEN = re.compile(r"display: ?none", re.IGNORECASE)
BORDERLESS = re.compile(r"border: ?none", re.IGNORECASE)  # Gmail's "indent" button makes a blockquote too


def html_to_text(html: str) -> str:
    from inscriptis.html_engine import Inscriptis  # type: ignore[import-untyped]
    from lxml import etree  # type: ignore[import-untyped]

    limits.TAGS.check(html.count("<"))
    # Without huge_tree, the parser silently drops all that follows 255 unclosed tags.
    tree = etree.HTML(EDGES.sub("", html).encode(errors="replace"), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if tree is None:
        return ""
    for row in tree.iter("tr"):
        _put_on_one_line(row)
    text = Inscriptis(tree, _config()).get_text()
    limits.CHARACTERS.check(len(text))
    lines: list[str] = []
    open_blocks: list[str] = []
    for piece in EDGES.split(text):
        if piece in (QUOTE, INDENT):
            open_blocks.append(piece)
        elif piece == END:
            del open_blocks[-1:]
        else:
            prefix = "> " * min(open_blocks.count(QUOTE), limits.MESSAGE_DEPTH.most)
            lines += (prefix + line for line in piece.strip().splitlines())
    return "\n".join(lines)


def _put_on_one_line(row: Any) -> None:
    """Put bars between the cells of a row of data. A row that only lays out a page stays as it is."""
    cells = row.findall("td") + row.findall("th")
    if next(row.iterdescendants("table", "blockquote"), None) is not None:
        return
    texts = ["".join(cell.itertext()).strip() for cell in cells]
    if sum(map(bool, texts)) < 2 or max(map(len, texts)) > LONGEST_CELL:
        return
    for element in row.iterdescendants("p", "div", "br"):
        element.tag, element.tail = "span", f" {element.tail or ''}"
    for cell in row[:-1]:
        cell.tail = " | "


@cache
def _config() -> Any:
    """Words without layout: columns would interleave the cells of a table, and margins can be of any size."""
    from inscriptis.css_profiles import STRICT_CSS_PROFILE  # type: ignore[import-untyped]
    from inscriptis.html_properties import Display  # type: ignore[import-untyped]
    from inscriptis.model.config import ParserConfig  # type: ignore[import-untyped]
    from inscriptis.model.html_element import HtmlElement  # type: ignore[import-untyped]
    from inscriptis.model.tag import CustomHtmlTagHandlerMapping  # type: ignore[import-untyped]

    def write(text: str) -> Any:
        return lambda state, *_: state.tags[-1].write(text)

    def open_blockquote(state: Any, attributes: dict[str, str]) -> None:
        state.tags[-1].write(INDENT if BORDERLESS.search(attributes.get("style", "")) else QUOTE)

    def hide(style: str, element: Any) -> None:
        if HIDDEN.search(style):
            element.display = Display.none

    cells = dict.fromkeys(("table", "tr", "td", "th"), write(" "))
    config = ParserConfig(
        css=STRICT_CSS_PROFILE | {tag: HtmlElement(display=Display.block) for tag in ("table", "tr", "ul", "ol")},
        custom_html_tag_handler_mapping=CustomHtmlTagHandlerMapping(
            start_tag_mapping=cells | {"blockquote": open_blockquote},
            end_tag_mapping=cells | {"blockquote": write(END)},
        ),
    )
    config.attribute_handler.attribute_mapping = {"style": hide}
    return config
