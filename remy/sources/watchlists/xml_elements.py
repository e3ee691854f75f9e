"""Streams the entries of an XML list. Tags are compared without their namespace, which publishers change."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from lxml import etree  # type: ignore[import-untyped]

from remy.sources.watchlists.listing import ListError

Element: TypeAlias = etree._Element
# A list comes from outside, so the parser may not expand entities or fetch anything.
SAFE_PARSING = {"resolve_entities": False, "load_dtd": False, "no_network": True}
BROKEN = "its XML is broken or cut short"


def read_root(path: Path) -> Element:
    """Return the root element, for its tag and attributes."""
    with path.open("rb") as file:
        try:
            _, root = next(etree.iterparse(file, events=("start",), **SAFE_PARSING))
        except etree.XMLSyntaxError:
            raise ListError(BROKEN) from None
    if root.getroottree().docinfo.doctype:
        raise ListError("it has a document type declaration, which no official list has")
    return root


def stream_elements(path: Path, *tags: str) -> Iterator[Element]:
    """Yield each element with one of the tags. It is emptied when the next one is asked for, to save memory."""
    in_any_namespace = ["{*}" + tag for tag in tags]
    with path.open("rb") as file:
        try:
            for _, element in etree.iterparse(file, tag=in_any_namespace, **SAFE_PARSING):
                yield element
                element.clear()
        except etree.XMLSyntaxError:
            raise ListError(BROKEN) from None


def tag_of(element: Element) -> str:
    """Return an element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def children(element: Element, path: str) -> list[Element]:
    """Return the elements at a path of tags below the element, such as `akaList/aka`."""
    level = [element]
    for tag in path.split("/"):
        parents = level
        level = []
        for parent in parents:
            level.extend(parent.iterchildren("{*}" + tag))
    return level


def texts(element: Element, path: str) -> list[str]:
    """Return the text of each element at a path that has one."""
    return [child.text.strip() for child in children(element, path) if child.text]


def joined_text(element: Element, *paths: str) -> str:
    """Return the texts at all the paths as one, with spaces between them."""
    pieces = []
    for path in paths:
        pieces += texts(element, path)
    return " ".join(pieces)


def attributes(element: Element, path: str, name: str) -> list[str]:
    """Return an attribute of each element at a path, or "" for an element that lacks it."""
    return [child.get(name, "") for child in children(element, path)]
