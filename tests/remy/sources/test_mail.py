import base64
from dataclasses import replace
from datetime import date, datetime
from email.message import EmailMessage

import pytest

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.files.accepted_formats import read_file
from tests.remy.sources.files import ANNA, NOW, RETO, ZURICH, cause, items, mail, pdf, read, said

SEPARATOR = b"From reto@example.com Thu Oct  1 22:30:00 2026\n"


def carrying(name: str, data: bytes, media_type: str = "application/octet-stream", **options: str) -> EmailMessage:
    message = mail()
    maintype, subtype = media_type.split("/")
    message.add_attachment(data, maintype, subtype, filename=name or None, **options)
    return message


def test_a_mail_is_known_by_its_message_id_and_dated_in_the_banks_zone() -> None:
    [item] = items("a.eml", mail(Cc='"Frei, Jürg" <jf@example.com>', Bcc="unseen@example.com"))
    assert item == Item(
        kind="email",
        identity="<m1@example.com>",
        ref="<m1@example.com>",
        at=datetime(2026, 10, 2, 0, 30, tzinfo=ZURICH),
        subject="News",
        sender=RETO,
        parties=(ANNA, Party("Frei, Jürg", "jf@example.com")),
        blocks=(Block(RETO, "I sold the flat."),),
    )
    assert item.at.date() == date(2026, 10, 2)


@pytest.mark.parametrize(
    ("verdicts", "has_failed"),
    [
        (["mx.bank.example; spf=fail; dkim=pass; dmarc=pass header.from=example.com"], False),
        (["mx.bank.example; dmarc=none"], False),
        (["mx.bank.example;\n DMARC = Fail (p=none) header.from=example.com"], True),
        (["mx.bank.example; dmarc=fail", "mx.bank.example; dmarc=pass"], True),
        (["mx.bank.example; dmarc=pass", "gateway.bank.example; dmarc=fail"], True),
    ],
)
def test_a_mail_has_failed_dmarc_if_any_server_says_so(verdicts: list[str], has_failed: bool) -> None:
    headers = "".join(f"Authentication-Results: {verdict}\n" for verdict in verdicts)
    [item] = items("a.eml", headers.encode() + bytes(mail()))
    assert item.sender.failed_dmarc == has_failed


def test_an_enclosed_mail_says_who_sent_it_on() -> None:
    cover = mail("See the enclosure.", From="someone@example.org", Message_ID="<m2@example.org>")
    cover.add_attachment(mail())
    _, enclosed = items("a.eml", cover)
    assert enclosed.carriers == (Party("", "someone@example.org"),)


def test_copies_of_a_mail_without_an_id_are_one_mail() -> None:
    data = bytes(mail(Message_ID=""))
    [first] = items("a.eml", data)
    [copy] = items("b.eml", data.replace(b"\n", b"\r\n"))
    [other] = items("a.eml", mail("I kept the flat.", Message_ID=""))
    assert first.identity == copy.identity
    assert copy.identity != other.identity
    assert first.ref == ""
    assert first.file_name == "a.eml"


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("Amstutz, Reto <reto@example.com>", Party("Amstutz, Reto", "reto@example.com")),
        ('"reto@example.com" <other@example.org>', Party("", "other@example.org")),
        ('"Reto <reto@example.com>, " <other@example.org>', Party("Reto", "other@example.org")),
        ("reto@example.com <other@example.org>", Party("", "other@example.org")),
        ("=?iso-8859-1?Q?J=FCrg?= <jf@example.com>", Party("Jürg", "jf@example.com")),
        ("Jürg <jf@example.com>", Party("Jürg", "jf@example.com")),
        ("Reto Amstutz", Party("Reto Amstutz")),
    ],
)
def test_the_sender_is_the_address_not_what_the_name_claims(header: str, sender: Party) -> None:
    [item] = items("a.eml", f"From: {header}\n\nGrüezi mitenand, alles gut.".encode("cp1252"))
    assert item.sender == sender
    assert said(item) == "Grüezi mitenand, alles gut."


@pytest.mark.parametrize(
    "headers",
    [
        {"List_Unsubscribe": "<https://news.example/off>"},
        {"List_Id": "<news.example>", "List_Post": "NO"},
        {"Precedence": "bulk"},
        {"Auto_Submitted": "auto-replied"},
        {"X_Autoreply": "yes"},
        {"Subject": "Automatic reply: News"},
        {"Subject": "Automatische Antwort: News"},
        {"Subject": "Réponse automatique : News"},
        {"Subject": "Risposta automatica: News"},
        {"From": "MAILER-DAEMON@example.com"},
        {"X_Unsent": "1"},
    ],
)
def test_what_no_person_wrote_and_sent_yields_nothing(headers: dict[str, str]) -> None:
    message = mail(**headers)
    message.add_attachment("Market outlook", filename="outlook.txt")
    assert read("a.eml", message) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "no"},
        {"Subject": "Out of office until the sale is through"},
        {"List_Id": "<family.example>", "List_Post": "<mailto:family@example.com>", "Precedence": "list"},
    ],
)
def test_a_personal_mail_is_not_taken_for_an_automatic_one(headers: dict[str, str]) -> None:
    assert len(items("a.eml", mail(**headers))) == 1


def test_html_is_read_when_the_plain_version_is_blank() -> None:
    message = mail(" ")
    message.add_alternative("<p>I sold the flat.</p>", subtype="html")
    assert [said(item) for item in items("a.eml", message)] == ["I sold the flat."]


def test_an_attachment_is_a_document_from_the_sender_and_the_same_as_the_loose_file() -> None:
    deed = pdf("Deed of sale")
    carrier, attached = items("a.eml", carrying("deed.pdf", deed, disposition="inline"))
    [loose] = items("copy.pdf", deed)
    assert attached == replace(
        carrier, kind="document", identity=loose.identity, subject="", file_name="deed.pdf", blocks=loose.blocks
    )


def test_an_invitation_goes_through_the_calendar_reader() -> None:
    invitation = b"BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:e1\nDTSTART:20261007T080000Z\nEND:VEVENT\nEND:VCALENDAR"
    _, event = items("a.eml", carrying("", invitation, "text/calendar"))
    assert event.kind == "calendar"
    assert event.identity == "e1"


@pytest.mark.parametrize("name", ["logo.PNG", "smime.p7s", "reto.vcf"])
def test_pictures_and_signature_files_are_passed_over(name: str) -> None:
    assert len(items("a.eml", carrying(name, b"\x89\x00"))) == 1


@pytest.mark.parametrize("name", ["deed.pdf", "figures.zip", "smime.p7m"])
def test_an_unreadable_attachment_is_named_and_blocks_nothing(name: str) -> None:
    message = carrying(name, b"\x89\x00")
    message.add_attachment("We own a boat.", filename="note.txt")
    _, unread, note = read("a.eml", message)
    assert isinstance(unread, Unread)
    assert unread.part == name
    assert isinstance(note, Item)
    assert said(note) == "We own a boat."


def test_an_attached_mail_with_an_id_is_the_same_item_as_the_original() -> None:
    forward = mail("Please file.", From="anna@bank.example", Message_ID="<m2@bank.example>")
    forward.add_attachment(mail())
    note, enclosed = items("a.eml", forward)
    assert said(note) == "Please file."
    assert [enclosed] == items("b.eml", mail())


@pytest.mark.parametrize("media_type", ["message/rfc822", "application/octet-stream"])
def test_an_attached_mail_is_read_from_base64_too(media_type: str) -> None:
    inner = bytes(mail("We own a boat.", Message_ID="<m0@example.com>"))
    assert items("a.eml", carrying("boat.eml", inner, media_type))[1:] == items("boat.eml", inner)


def test_an_attached_mail_without_an_id_is_a_passage_of_its_author() -> None:
    forward = mail("Please file.", From="Anna Keller <anna@bank.example>")
    forward.add_attachment(mail(Message_ID="", Date="Mon, 28 Sep 2026 09:00:00 +0200"))
    [item] = items("a.eml", forward)
    assert item.blocks == (Block(ANNA, "Please file."), Block(RETO, "I sold the flat.", date(2026, 9, 28)))


def test_a_mailbox_is_read_past_a_damaged_message() -> None:
    bodies = [bytes(mail(">From May on I live in Zug.")), b"\x00\x01\n", bytes(mail("From now on I rent."))]
    first, unread, last = read("a.mbox", b"\n".join(SEPARATOR + body for body in bodies))
    assert isinstance(first, Item)
    assert said(first) == "From May on I live in Zug."
    assert isinstance(unread, Unread)
    assert unread.part == "message 2"
    assert isinstance(last, Item)
    assert said(last) == "From now on I rent."


def test_a_message_of_a_mailbox_is_read_again_by_its_place_with_its_attachment(tmp_path) -> None:
    messages = [mail("One."), carrying("note.txt", b"Two."), mail("Three.")]
    path = tmp_path / "a.mbox"
    path.write_bytes(b"\n".join(SEPARATOR + bytes(message) for message in messages))
    _, second, attachment, _ = read_file(path, now=NOW)
    assert list(read_file(path, now=NOW, place=attachment.place)) == [second, attachment]


def test_text_without_headers_is_not_a_mail() -> None:
    assert cause("a.eml", "I sold the flat.").startswith("not a mail")
    assert cause("a.mbox", "I sold the flat.").startswith("not a mailbox")


@pytest.mark.parametrize(
    ("name", "media_type", "size", "is_named"),
    [
        ("Deed.tif", "image/tiff", 10, True),
        ("IMG_0417.jpg", "image/jpeg", 200_000, True),
        ("IMG_0417.HEIC", "application/octet-stream", 200_000, True),
        ("banner.png", "image/png", 8_000, False),
        ("image001.png", "image/png", 200_000, False),
    ],
)
def test_a_photo_or_scan_is_named_as_unread_and_an_ornament_is_not(
    name: str, media_type: str, size: int, is_named: bool
) -> None:
    found = read("a.eml", carrying(name, b"x" * size, media_type))
    assert [entry.part for entry in found if isinstance(entry, Unread)] == ([name] if is_named else [])


def test_a_reply_is_read_although_its_server_offers_to_unsubscribe() -> None:
    [item] = items("a.eml", mail(List_Unsubscribe="<mailto:stop@relay.example>", In_Reply_To="<m0@bank.example>"))
    assert said(item) == "I sold the flat."


@pytest.mark.parametrize(
    ("charset", "codec", "words"),
    [("iso-8859-8-i", "iso8859-8", "שלום"), ("windows-874", "cp874", "สวัสดี"), ("gb2312", "gbk", "镕基")],
)
def test_a_character_set_is_read_as_mail_programs_mean_it(charset: str, codec: str, words: str) -> None:
    subject = f"=?{charset}?b?{base64.b64encode(words.encode(codec)).decode()}?="
    headers = f"From: reto@example.com\nSubject: {subject}\nContent-Type: text/plain; charset={charset}\n\n"
    [item] = items("a.eml", headers.encode() + words.encode(codec))
    assert item.subject == words
    assert said(item) == words


def test_a_mail_without_a_sender_is_not_left_to_pass_for_the_advisors() -> None:
    [item] = items("a.eml", "From: <>\nSubject: Reto Amstutz\n\nHe has sold the flat.")
    assert item.sender == Party("Unknown sender")
