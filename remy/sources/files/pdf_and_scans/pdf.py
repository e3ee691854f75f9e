"""Reads PDFs. PDFium gives the words with their places and draws the scanned pages, and pypdf gives the form fields."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image
from pypdfium2 import raw as pdfium

from remy.sources.files.file import CHARACTERS, LOCKED, MB, Contents, File, Limit, Unreadable
from remy.sources.files.pdf_and_scans import ocr
from remy.sources.files.pdf_and_scans.document import DocumentPage, document_of
from remy.sources.files.pdf_and_scans.layout import Piece, lines_of
from remy.sources.files.pdf_and_scans.pictures import PIXELS, as_shown, read_scanned_page
from remy.sources.files.unwrapping_lines import one_line

PAGES = Limit(500, "more than {} pages")
DRAWING = Limit(25 * MB, "more than 25 MB of page content when unpacked")

WORD = re.compile(r"[^\s\x00\x02]+\x02?")  # PDFium writes \x02 for the hyphen at the end of a line.
# A page may be a scan if pictures cover this share of it, and it has no more letters than a stamp or a caption has.
SCANNED_SHARE = 0.5
LETTERS_OF_A_STAMP = 600
PASTED_SHARE = 0.08
LETTERS_OF_A_CAPTION = 150
LETTERS_OF_A_LOGO = 20
LETTERS_OF_A_SCANNER = 50  # such as "Scanned with CamScanner"
LETTERS_OF_A_LETTER = 200  # from here on, the text on a picture that cannot be read is worth reading alone
CLEARLY_MORE = 1.1  # times the typed letters, from which the recognised ones are taken instead
FEWEST_OUTLINES = 100  # shapes on a page without text, which may be letters that a printer driver has drawn
SHARPEST = 300 / 72  # pixels for a point

# pypdf's complaints about a damaged file quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_pdfium_lock = Lock()  # PDFium must not be called from two threads at once, not even for two files.


class Drawing(NamedTuple):
    """Describes what a page has besides its words."""

    picture_share: float
    largest_picture: int  # pixels
    shape_count: int
    has_hidden_text: bool  # as a scanner lays it behind the picture


def read(file: File) -> Contents:
    """Yield a PDF's pages and form fields as one document, and report the scanned pages that cannot be read."""
    data = file.read()
    fields = _check_and_read_fields(data)
    pages = list(_read_pages(data))
    if pages and all(page.is_only_a_stamp for page in pages):  # One such page among others is a cover or a back.
        raise Unreadable(ocr.ILLEGIBLE)
    yield from document_of(file, data, pages, _form_lines(fields))


def _check_and_read_fields(data: bytes) -> dict[str, Any]:
    """Return the form fields. Raise Unreadable if the PDF is locked or beyond the limits."""
    from pypdf import PdfReader

    pdf = PdfReader(BytesIO(data))
    if pdf.is_encrypted and not pdf.decrypt(""):  # Many are locked only against editing.
        raise Unreadable(LOCKED)
    PAGES.check(len(pdf.pages))
    content_bytes = 0
    for page in pdf.pages:
        content = page.get_contents()
        if content is not None:
            content_bytes += len(content.get_data())
            DRAWING.check(content_bytes)
    return pdf.get_fields() or {}


def _read_pages(data: bytes) -> Iterator[DocumentPage]:
    """Yield each page. The lock is let go while a scan is recognised, so that other PDFs need not wait for that."""
    with _pdfium_lock:
        pdf = pypdfium2.PdfDocument(data)
        page_count = len(pdf)
    characters = 0
    scan_count = 0
    try:
        for index in range(page_count):
            with _pdfium_lock, closing(pdf[index]) as page, closing(page.get_textpage()) as text:
                characters += text.count_chars()
                CHARACTERS.check(characters)
                words = list(_words_in(text))
                drawing = _drawing_on(page)
            has_scanners_text = drawing.has_hidden_text and drawing.picture_share > SCANNED_SHARE
            typed = DocumentPage(lines_of(words), is_scanned=has_scanners_text)
            if _may_be_a_scan(typed, drawing):
                scan_count += 1
                yield _better_of(typed, _read_scan(pdf, index, drawing, scan_count), drawing)
            elif typed.is_scanned and _can_be_shown(index, drawing):
                yield replace(typed, picture=as_shown(_picture_of(pdf, index)))
            else:
                yield typed
    finally:
        with _pdfium_lock:
            pdf.close()


def _words_in(text: pypdfium2.PdfTextPage) -> Iterator[Piece]:
    """Yield each word with its place, which the boxes of its first and last letter give."""
    letters = "".join(chr(pdfium.FPDFText_GetUnicode(text.raw, index)) for index in range(text.count_chars()))
    for word in WORD.finditer(letters):
        left, bottom, right, top = text.get_charbox(word.start(), loose=True)
        last_left, last_bottom, last_right, last_top = text.get_charbox(word.end() - 1, loose=True)
        angle = pdfium.FPDFText_GetCharAngle(text.raw, word.start())
        first_middle = ((left + right) / 2, (bottom + top) / 2)
        last_middle = ((last_left + last_right) / 2, (last_bottom + last_top) / 2)
        if abs(math.cos(angle)) > abs(math.sin(angle)):
            height = top - bottom
            outer_halves = (right - left + last_right - last_left) / 2
        else:
            height = right - left
            outer_halves = (top - bottom + last_top - last_bottom) / 2
        x = (min(left, last_left) + max(right, last_right)) / 2
        y = (min(bottom, last_bottom) + max(top, last_top)) / 2
        width = math.dist(first_middle, last_middle) + outer_halves
        # A letter beyond the first 65,536 comes in two halves.
        spelling = word[0].replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield Piece(spelling, x, -y, width, max(height, 1), angle)


def _drawing_on(page: pypdfium2.PdfPage) -> Drawing:
    """Measure the pictures, shapes and hidden text on a page."""
    picture_area = 0.0
    largest_picture = 0
    shape_count = 0
    has_hidden_text = False
    for part in page.get_objects():
        if part.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            picture_area += _area_of(part)
            largest_picture = max(largest_picture, math.prod(part.get_px_size()))
        elif part.type == pdfium.FPDF_PAGEOBJ_PATH:
            shape_count += 1
        elif part.type == pdfium.FPDF_PAGEOBJ_TEXT and not has_hidden_text:
            has_hidden_text = pdfium.FPDFTextObj_GetTextRenderMode(part.raw) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    return Drawing(picture_area / math.prod(page.get_size()), largest_picture, shape_count, has_hidden_text)


def _area_of(picture: pypdfium2.PdfObject) -> float:
    """Return how much of the page a picture covers, as scaled by itself and by each group that it is in."""
    area = 1.0
    part = picture
    while part is not None:
        matrix = part.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        part = part.container
    return area


def _may_be_a_scan(typed: DocumentPage, drawing: Drawing) -> bool:
    """Return whether the page may show more words than it has as text."""
    letters = _letters_on(typed)
    if drawing.picture_share >= SCANNED_SHARE:
        if drawing.has_hidden_text:
            return letters <= LETTERS_OF_A_CAPTION
        return letters <= LETTERS_OF_A_STAMP
    if drawing.picture_share >= PASTED_SHARE:
        return letters <= LETTERS_OF_A_CAPTION
    return not letters and drawing.shape_count >= FEWEST_OUTLINES


def _can_be_shown(index: int, drawing: Drawing) -> bool:
    """Return whether the page is within the limits for keeping its picture."""
    return index < ocr.SCANNED_PAGES.most and drawing.largest_picture <= PIXELS.most


def _letters_on(page: DocumentPage) -> int:
    return sum(map(str.isalnum, "".join(page.lines)))


def _read_scan(pdf: pypdfium2.PdfDocument, index: int, drawing: Drawing, scan_count: int) -> DocumentPage:
    """Return the text that is recognised on a page, or why it is not."""
    if not ocr.is_installed():
        return DocumentPage(unread=ocr.NOT_INSTALLED)
    try:
        ocr.SCANNED_PAGES.check(scan_count)
        PIXELS.check(drawing.largest_picture)
    except Unreadable as error:
        return DocumentPage(unread=str(error))
    return read_scanned_page(_picture_of(pdf, index))


def _picture_of(pdf: pypdfium2.PdfDocument, index: int) -> Image.Image:
    with _pdfium_lock, closing(pdf[index]) as page:
        scale = min(ocr.LONGEST_SIDE / max(page.get_size()), SHARPEST)
        with closing(page.render(scale=scale)) as bitmap:
            picture: Image.Image = bitmap.to_pil().copy()
    return picture


def _better_of(typed: DocumentPage, scanned: DocumentPage, drawing: Drawing) -> DocumentPage:
    """Return the page as recognised, unless its pictures add nothing to its text, which is exact."""
    letters = _letters_on(typed)
    if scanned.unread:
        if drawing.picture_share >= SCANNED_SHARE and letters < LETTERS_OF_A_LETTER:
            return scanned
        return replace(typed, unread=scanned.unread)
    if _letters_on(scanned) > CLEARLY_MORE * letters + min(letters, LETTERS_OF_A_LOGO):
        return scanned
    has_a_sentence = any(line.endswith((".", "!", "?")) for line in typed.lines)  # A scanner's stamp is none.
    is_scanners_mark = letters <= LETTERS_OF_A_SCANNER and not has_a_sentence
    return replace(typed, is_only_a_stamp=drawing.picture_share >= SCANNED_SHARE and is_scanners_mark)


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
