"""Streams the entries of an XML list. Tags are compared without their namespace, which publishers change."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from lxml import etree  # type: ignore[import-untyped]

from remy.sources.lists.listing import ListError

Element: TypeAlias = etree._Element
SAFELY = {"resolve_entities": False, "load_dtd": False, "no_network": True}
BROKEN = "its XML is broken or cut short"


def root_of(path: Path) -> Element:
    """The root element, for its tag and attributes."""
    with path.open("rb") as file:
        try:
            _, root = next(etree.iterparse(file, events=("start",), **SAFELY))
        except etree.XMLSyntaxError:
            raise ListError(BROKEN) from None
    if root.getroottree().docinfo.doctype:
        raise ListError("it has a document type declaration, which no official list has")
    return root


def stream(path: Path, *tags: str) -> Iterator[Element]:
    """Each element with one of the tags. It is emptied when the next one is asked for."""
    with path.open("rb") as file:
        try:
            for _, element in etree.iterparse(file, tag=[f"{{*}}{tag}" for tag in tags], **SAFELY):
                yield element
                element.clear()
        except etree.XMLSyntaxError:
            raise ListError(BROKEN) from None


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def children(element: Element, path: str) -> list[Element]:
    found = [element]
    for tag in path.split("/"):
        found = [child for parent in found for child in parent.iterchildren(f"{{*}}{tag}")]
    return found


def texts(element: Element, path: str) -> list[str]:
    return [child.text.strip() for child in children(element, path) if child.text]


def text(element: Element, *paths: str) -> str:
    """The texts at all the paths, as one."""
    return " ".join(found for path in paths for found in texts(element, path))
