"""Takes the content out of a digital signature that encloses it. The signature is not checked, and proves nothing."""

from dataclasses import replace
from io import BytesIO

from remy.sources.files.file import Contents, File, Unreadable

ENCRYPTED = "the mail is encrypted"


def read(file: File) -> Contents:
    """Yield what is in a signed file: the document in `deed.pdf.p7m`, or the mail in `smime.p7m`."""
    content = signed_content(file.read())
    inner = replace(file, name=file.name[: -len(file.suffix)], stream=BytesIO(content), depth=file.depth + 1)
    if not inner.suffix:
        raise Unreadable("the signed part of a mail, without its sender: save the whole mail as .eml")
    yield inner


def signed_content(data: bytes) -> bytes:
    """Return the bytes that were signed. Raise Unreadable if they are encrypted."""
    from asn1crypto.cms import ContentInfo

    envelope = ContentInfo.load(data)
    if envelope["content_type"].native != "signed_data":
        raise Unreadable(ENCRYPTED)
    return bytes(envelope["content"]["encap_content_info"]["content"].native)
