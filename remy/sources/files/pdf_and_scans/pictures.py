"""Reads photos and scans that are saved as pictures."""

from collections.abc import Iterator
from importlib.util import find_spec
from io import BytesIO

from PIL import Image, ImageOps

from remy.sources.files.file import Contents, File, Limit, Unreadable
from remy.sources.files.pdf_and_scans import ocr
from remy.sources.files.pdf_and_scans.document import DocumentPage, document_of
from remy.sources.files.pdf_and_scans.layout import lines_of

PIXELS = Limit(52_000_000, "a picture of more than {:,} pixels")

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".heic", ".webp")
FEWEST_WORDS = 6  # a view with a street sign is no document
SHOWN_SIDE = 1400  # pixels
SHOWN_QUALITY = 55

TIFF_PAGES = Limit(500, "more than {} pages")


def read(file: File) -> Contents:
    """Yield a picture as a document, with every page of a TIFF. One without text, such as a view, yields nothing."""
    data = file.read()
    if not ocr.is_installed():
        raise Unreadable(ocr.NOT_INSTALLED)
    pages = list(_read_pages(open_picture(data)))
    text = " ".join(" ".join(page.lines) for page in pages)
    has_words = len(text.split()) >= FEWEST_WORDS
    has_passport_code = "<<" in text  # The machine-readable lines count as only two or three words.
    if has_words or has_passport_code or any(page.unread for page in pages):
        yield from document_of(file, data, pages)


def read_scanned_page(picture: Image.Image) -> DocumentPage:
    """Return the text in a picture of a page, or why there is none."""
    try:
        lines = lines_of(ocr.recognise(picture))
    except Unreadable as error:
        return DocumentPage(unread=str(error), picture=as_shown(picture))
    return DocumentPage(lines, is_scanned=True, picture=as_shown(picture))


def as_shown(picture: Image.Image) -> bytes:
    """Return a page as a JPEG, against which the advisor can check what was recognised."""
    small = picture.convert("RGB")
    small.thumbnail((SHOWN_SIDE, SHOWN_SIDE))
    stream = BytesIO()
    small.save(stream, "JPEG", quality=SHOWN_QUALITY)
    return stream.getvalue()


def open_picture(data: bytes) -> Image.Image:
    """Open a picture without decoding it. Pillow's other formats are left out, since one of them runs a program."""
    formats = ["JPEG", "PNG", "TIFF", "WEBP"]
    if find_spec("pi_heif"):
        from pi_heif import register_heif_opener

        register_heif_opener()
        formats.append("HEIF")
    try:
        return Image.open(BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise Unreadable(PIXELS.cause) from None


def _read_pages(picture: Image.Image) -> Iterator[DocumentPage]:
    """Yield the pages of a picture. The further frames of any but a TIFF are previews or a film."""
    page_count = 1
    if picture.format == "TIFF":
        page_count = getattr(picture, "n_frames", 1)
    TIFF_PAGES.check(page_count)
    for index in range(page_count):
        if index >= ocr.SCANNED_PAGES.most:
            yield DocumentPage(unread=ocr.SCANNED_PAGES.cause)
            continue
        picture.seek(index)
        PIXELS.check(picture.width * picture.height)
        yield read_scanned_page(_as_on_paper(picture))


def _as_on_paper(picture: Image.Image) -> Image.Image:
    """Return the picture as a viewer shows it: upright, in proportion and on white, and no larger than is needed."""
    most = ocr.LONGEST_SIDE
    scale = min(most / max(picture.size), 1)
    width = max(round(picture.width * scale), 1)
    height = max(round(picture.height * scale), 1)
    picture.draft("RGB", (width, height))  # A JPEG can be decoded at a fraction of its size.
    dots_across, dots_down = picture.info.get("dpi", (0, 0))
    if dots_across > 1.5 * dots_down > 0:  # A fax has half as many rows as it needs.
        height *= 2

    if picture.mode.startswith("I;16"):  # grey in 16 bits, which Pillow would clip and not scale
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")
    elif picture.mode == "1":  # black and white
        picture = picture.convert("L")
    elif picture.mode == "P":  # colours from a palette
        picture = picture.convert("RGBA")
    page = ImageOps.exif_transpose(picture.resize((width, height))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", page.size, "white"), page)
