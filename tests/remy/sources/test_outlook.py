"""What Outlook wraps or packs: winmail.dat, signed mail, RTF bodies and series."""

import struct
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from compressed_rtf import compress
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7

from memory.facts.items import Item, Party
from remy.sources.files.calendar import LOOK_BACK
from remy.sources.files.file import File
from remy.sources.files.outlook.recurring_appointments import occurrences_of
from tests.remy.sources.files import NOW, RETO, SAMPLES, items, mail, needs_samples, read, said

NEWS = "I sold the café."
ENTITY = f"Content-Type: text/plain; charset=utf-8\n\n{NEWS}".encode()


def attribute(number, value):
    return struct.pack("<BHHI", 1, number, 6, len(value)) + value + struct.pack("<H", sum(value) % 65536)


def one_property(kind, number, value):
    return struct.pack("<IHHII", 1, kind, number, 1, len(value)) + value + bytes(-len(value) % 4)


def winmail():
    """Return a winmail.dat with an RTF body and one attachment."""
    attributes = [
        attribute(0x9007, struct.pack("<II", 1252, 0)),
        attribute(0x9003, one_property(0x102, 0x1009, compress(rb"{\rtf1\ansi I sold the caf\'e9.\par}"))),
        attribute(0x9002, bytes(14)),
        attribute(0x8010, b"VERMOG~1.TXT\0"),
        attribute(0x800F, b"We own a boat."),
        attribute(0x9005, one_property(0x1F, 0x3707, "Vermögen.txt\0".encode("utf-16-le"))),
    ]
    return b"\x78\x9f\x3e\x22\x01\x00" + b"".join(attributes)


def carrying(name, content, body=""):
    message = mail(body)
    message.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)
    return message


def test_the_text_and_files_in_winmail_dat_are_the_mails_own():
    carrier, note = items("a.eml", carrying("winmail.dat", winmail()))
    assert said(carrier) == NEWS
    assert carrier.attachments == ("Vermögen.txt",)
    assert said(note) == "We own a boat."
    assert note.sender == RETO


def test_a_winmail_dat_without_its_mail_does_not_pass_for_the_advisors_words():
    carrier, _ = items("winmail.dat", winmail())
    assert carrier.sender == Party("Unknown sender")


def test_a_damaged_winmail_dat_is_named_and_the_mail_is_read():
    carrier, unread = read("a.eml", carrying("winmail.dat", winmail()[:-20], NEWS))
    assert said(carrier) == NEWS
    assert unread.cause == "damaged, or not Outlook's winmail.dat"


@pytest.fixture(scope="module")
def signer():
    key = rsa.generate_private_key(65537, 2048)
    name = x509.Name.from_rfc4514_string("CN=Reto")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, NOW, NOW + timedelta(days=1))
    return builder.sign(key, hashes.SHA256()), key, hashes.SHA256()


def sealed(der):
    message = mail()
    message.set_content(der, maintype="application", subtype="pkcs7-mime", filename="smime.p7m")
    return message


def test_a_mail_within_its_signature_is_read(signer):
    signed = pkcs7.PKCS7SignatureBuilder().set_data(ENTITY).add_signer(*signer).sign(Encoding.DER, [])
    [item] = items("a.eml", sealed(signed))
    assert said(item) == NEWS
    assert item.sender == RETO


def test_a_mail_beside_its_signature_is_read(signer):
    builder = pkcs7.PKCS7SignatureBuilder().set_data(ENTITY).add_signer(*signer)
    signed = builder.sign(Encoding.SMIME, [pkcs7.PKCS7Options.DetachedSignature])
    [item] = items("a.eml", b"From: reto@example.com\r\n" + signed)
    assert said(item) == NEWS


def test_a_signed_document_is_read_under_its_own_name(signer):
    signed = pkcs7.PKCS7SignatureBuilder().set_data(NEWS.encode()).add_signer(*signer).sign(Encoding.DER, [])
    _, document = items("a.eml", carrying("deed.txt.p7m", signed))
    assert document.file_name == "deed.txt"
    assert said(document) == NEWS


def test_an_encrypted_mail_is_refused_as_such(signer):
    encrypted = pkcs7.PKCS7EnvelopeBuilder().set_data(ENTITY).add_recipient(signer[0]).encrypt(Encoding.DER, [])
    _, unread = read("a.eml", sealed(encrypted))
    assert unread.cause == "the mail is encrypted"


@needs_samples
def test_a_msg_with_only_an_rtf_body_gives_the_same_words():
    original = (SAMPLES / "msg" / "reply-chain-x500-sender.msg").read_bytes()
    # The plain body becomes a property that nobody reads, in the name of its stream and in the list of properties.
    changed = original.replace("0_1000001".encode("utf-16-le"), "0_1001001".encode("utf-16-le"))
    changed = changed.replace(b"\x1f\x00\x00\x10", b"\x1f\x00\x01\x10").replace(
        b"\x1e\x00\x00\x10", b"\x1e\x00\x01\x10"
    )
    assert changed != original
    assert said(items("a.msg", changed)[0]) == said(items("a.msg", original)[0])


def minutes(month, day, hour=0):
    return (datetime(2026, month, day, hour, tzinfo=UTC) - datetime(1601, 1, 1, tzinfo=UTC)) // timedelta(minutes=1)


def series(kind, period, days, dropped=(), changes=()):
    """Return the occurrences of a series at 09:00 in London, from 31 August to the end of November."""
    pattern = struct.pack(f"<5H3I{len(days)}I3I", 0x3004, 0x3004, 0x200B, kind, 0, 0, period, 0, *days, 0x2021, 0, 1)
    pattern += struct.pack(f"<I{len(dropped)}II", len(dropped), *dropped, 0)
    pattern += struct.pack("<6IH", minutes(8, 31), minutes(11, 30), 0x3006, 0x3009, 540, 600, len(changes))
    for start, planned in changes:
        pattern += struct.pack("<3I3H4s", start, start + 60, planned, 0x10, 5, 4, b"Bern")
    zone = struct.pack("<4H", 0, 0, 0, 17) + "GMT Standard Time".encode("utf-16-le")
    file = File("a.msg", BytesIO(), NOW, NOW, LOOK_BACK)
    return list(occurrences_of(Item("calendar", "UID", "UID", NOW), pattern, zone, file))


@pytest.mark.parametrize(
    ("kind", "period", "days", "expected"),
    [
        (0, 40 * 1440, [], "31.08 10.10 19.11"),
        (1, 6, [0b0001010], "31.08 02.09 12.10 14.10 23.11 25.11"),
        (2, 1, [31], "31.08 30.09 31.10 30.11"),
        (3, 1, [0b0000010, 5], "31.08 28.09 26.10 30.11"),
    ],
    ids=["days", "Monday and Wednesday", "the 31st", "the last Monday"],
)
def test_a_series_gives_each_of_its_dates_at_the_same_hour(kind, period, days, expected):
    occurrences = series(kind, period, days)
    assert " ".join(f"{item.at:%d.%m}" for item in occurrences) == expected
    assert {item.at.hour for item in occurrences} == {10}


def test_a_deleted_occurrence_is_cancelled_and_a_moved_one_keeps_its_identity():
    changes = [(minutes(11, 2, 14), minutes(10, 31, 9)), (minutes(12, 1, 9), minutes(11, 30, 9))]
    _, deleted, moved, _ = series(2, 1, [31], [minutes(9, 30), minutes(10, 31), minutes(11, 30)], changes)
    assert deleted.cancelled
    assert moved.identity == "UID/20261031T090000Z"
    assert f"{moved.at:%d.%m %H:%M}" == "02.11 15:00"
