"""Small inputs for the tests of the file readers."""

import os
from datetime import datetime
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from memory.facts.items import Item, Party, Unread
from remy.sources.files.accepted_formats import read_bytes

SAMPLES = Path(__file__).resolve().parents[4] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir() and not os.environ.get("CI"), reason=f"{SAMPLES} is missing")
ZURICH = ZoneInfo("Europe/Zurich")
NOW = datetime(2026, 10, 5, 12, tzinfo=ZURICH)
RETO = Party("Reto Amstutz", "reto@example.com")
ANNA = Party("Anna Keller", "anna@bank.example")


def read(name: str, content: str | bytes | EmailMessage) -> list[Item | Unread]:
    return list(read_bytes(name, content.encode() if isinstance(content, str) else bytes(content), now=NOW))


def items(name: str, content: str | bytes | EmailMessage) -> list[Item]:
    """Return the items of a file that must be readable in full."""
    found = read(name, content)
    assert not [entry for entry in found if isinstance(entry, Unread)]
    return [entry for entry in found if isinstance(entry, Item)]


def cause(name: str, content: str | bytes | EmailMessage) -> str:
    """Return why the file cannot be read."""
    [unread] = read(name, content)
    assert isinstance(unread, Unread)
    return unread.cause


def said(item: Item) -> str:
    """Return the item's new words, without what it quotes."""
    return item.new_text


def mail(body: str = "I sold the flat.", subtype: str = "plain", **headers: str) -> EmailMessage:
    """Return a mail from Reto to Anna. An empty value leaves a header out."""
    usual = {
        "From": "Reto Amstutz <Reto@Example.com>",
        "To": "Anna Keller <anna@bank.example>",
        "Subject": "News",
        "Date": "Thu, 01 Oct 2026 22:30:00 +0000",
        "Message_ID": "<m1@example.com>",
    }
    message = EmailMessage()
    message.set_content(body, subtype=subtype)
    for name, value in (usual | headers).items():
        if value:
            message[name.replace("_", "-")] = value
    return message


def pdf(*lines: str, pages: int = 1, scanned: int = 0, password: str | None = None) -> bytes:
    def names(**entries: str) -> DictionaryObject:
        return DictionaryObject({NameObject(f"/{key}"): NameObject(f"/{value}") for key, value in entries.items()})

    writer = PdfWriter()
    for _ in range(pages):
        page = writer.add_blank_page(595, 842)
    font = DictionaryObject({NameObject("/F1"): names(Type="Font", Subtype="Type1", BaseFont="Helvetica")})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): font})
    content = DecodedStreamObject()
    content.set_data(f"BT /F1 11 Tf 14 TL 50 800 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode())
    page.replace_contents(content)
    for _ in range(scanned):
        picture = DecodedStreamObject()
        picture.set_data(b"595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID \x80 EI")
        writer.add_blank_page(595, 842).replace_contents(picture)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    stream = BytesIO()
    writer.write(stream)
    return stream.getvalue()
