"""Decides which of a mail's attachments are read, which are listed by name, and which are only decoration."""

import mimetypes
from collections.abc import Iterable

from remy.sources.files.file import Unreadable
from remy.sources.files.mail.parsed_mail import Attachment
from remy.sources.files.pdf_and_scans.pictures import SUFFIXES, open_picture
from remy.sources.files.unwrapping_lines import compile_any

# Attachments that a mail does not list: logos, signatures, business cards, invitations, and the scraps into which
# Exchange cuts a mail from an iPhone.
UNLISTED_NAME = compile_any(r"(?:image\d*|outlook-\w+|logo\w*)\.\w+", r".*\.(?:p7s|asc|sig|vcf|ics)", r"ATT\d+\.\w+")
# Attachments that are not read: pictures that show no page, signatures, business cards and those scraps.
UNREAD_NAME = compile_any(
    r".*\.(?:png|jpe?g|gif|bmp|tiff?|heic|svg|webp|emz|wmz|p7s|asc|sig|vcf)", r"ATT\d+\.(?:txt|html?)"
)
# A name with one of these as a word, unlike "documento di riconoscimento" or "signature page".
LOGO_NAME = compile_any(
    r"(?:.*[^a-z])?(?:firmen|company)?(?:logo|banner|icon)s?[^a-z].*", r"(?:e?-?mail.?)?signature?[\W\d_]*\.\w+"
)
# What a mail program calls a picture within the text, be it a logo or a pasted page.
PASTED_NAME = compile_any(r"(?:image|att|attachment|outlook-.*)\d*\.\w+")
# The least that the shorter side of a page has, in pixels.
SMALLEST_PAGE = 250
SMALLEST_PASTED_PAGE = 700
SMALLEST_PHOTO = 100_000  # bytes, of a picture that cannot be opened


def is_calendar(attachment: Attachment) -> bool:
    return attachment.media_type == "text/calendar" or attachment.name.lower().endswith(".ics")


def listed_names(attachments: Iterable[Attachment]) -> tuple[str, ...]:
    names = []
    for attachment in attachments:
        if attachment.name and not UNLISTED_NAME.fullmatch(attachment.name):
            names.append(attachment.name)
    return tuple(names)


def with_suffix(attachment: Attachment) -> Attachment:
    """Give an attachment whose name has no suffix the one of its media type."""
    if "." in attachment.name:
        return attachment
    stem = attachment.name or "attachment"
    suffix = mimetypes.guess_extension(attachment.media_type) or ""
    return attachment._replace(name=stem + suffix)


def is_encrypted(attachment: Attachment) -> bool:
    return attachment.media_type == "application/pgp-encrypted"


def is_a_photo_or_scan(attachment: Attachment) -> bool:
    """Return whether a picture may hold a document, and is not a logo or a banner."""
    name, media_type, data = attachment
    is_a_picture = media_type.startswith("image/") or name.lower().endswith(SUFFIXES)
    return is_a_picture and may_be_a_page(name, data)


def may_be_a_page(name: str, data: bytes) -> bool:
    """Return whether a picture in a mail may show a document, and is no logo or banner. Only its header is read."""
    if LOGO_NAME.fullmatch(name):
        return False
    is_pasted = bool(PASTED_NAME.fullmatch(name))
    try:
        shorter_side = min(open_picture(data).size)
    except Unreadable:
        return True
    except Exception:  # It is damaged. Reading it will say so, if it looks as if it mattered.
        return not is_pasted and (len(data) >= SMALLEST_PHOTO or name.lower().endswith((".tif", ".tiff")))
    if is_pasted:
        return shorter_side >= SMALLEST_PASTED_PAGE
    return shorter_side >= SMALLEST_PAGE


def is_decoration(attachment: Attachment) -> bool:
    """Return whether the attachment is a picture, a digital signature or the like, which has no text to read."""
    if attachment.media_type.startswith("image/") or attachment.media_type.endswith("-signature"):
        return True
    return bool(UNREAD_NAME.fullmatch(attachment.name))
