"""Makes one document of a file's pages, whether they are text, scans or a passport's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from memory.facts.items import Unread
from remy.sources.files.file import Contents, File, make_document
from remy.sources.files.pdf_and_scans.identity_papers import identity_paper_in, title_of, without_repeats
from remy.sources.files.tables import split_lines
from remy.sources.files.unwrapping_lines import unwrap


@dataclass(frozen=True)
class DocumentPage:
    """Holds what was read on one page."""

    lines: Sequence[str] = ()
    is_scanned: bool = False  # a machine has recognised its text, and may have misread it
    unread: str = ""  # why its picture could not be read
    is_only_a_stamp: bool = False  # a picture fills it, and nothing was recognised in that but a few typed words
    picture: bytes = b""  # of a scanned page, as a JPEG


def document_of(file: File, data: bytes, pages: Sequence[DocumentPage], form_lines: Iterable[str] = ()) -> Contents:
    """Yield the pages as one document, and then what could not be read of them."""
    lines: list[str] = []
    papers = []
    for page in pages:
        if page.is_scanned and (paper := identity_paper_in(list(page.lines), file.now.date())):
            papers.append(paper)
        else:
            lines += page.lines
    paragraphs = [*unwrap(split_lines("\n".join(lines))), *form_lines]
    unread = [(number, page.unread) for number, page in enumerate(pages, 1) if page.unread]

    if unread and not paragraphs and not papers:
        _, cause = unread[0]
        yield Unread(cause, file.part)
        return
    if papers and not paragraphs:
        item = file.as_item("document", data, ())
    else:
        item = make_document(file, data, paragraphs)
    if papers:
        papers = without_repeats(papers)
        item = replace(item, subject=title_of(papers, has_more=bool(paragraphs)), identity_papers=tuple(papers))
    pictures = tuple(page.picture for page in pages if page.picture)
    yield replace(item, is_scanned=any(page.is_scanned for page in pages), pictures=pictures)

    if unread:
        number, cause = unread[0]
        if len(unread) > 1:
            cause += f" ({len(unread)} pages in all)"
        yield Unread(cause, file.locate(f"page {number}"))
