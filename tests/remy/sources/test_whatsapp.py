"""WhatsApp exports, read alone and through the refresh run."""

from datetime import date

import pytest

from memory.facts.items import Block, Party
from tests.remy.sources.files import cause, items, read
from tests.remy.sources.office_files import zipped

FLAT = "I own an apartment in Ascona, which is worth CHF 1'800'000."
CHALET = "I own a chalet in Verbier myself, which is worth CHF 2'400'000."
PROMISE = "I will send you the mortgage proposal tomorrow."


def chat(client="Markus Frei", advisor="Anna Berger"):
    return (
        "03.03.25, 09:12 - Messages and calls are end-to-end encrypted.\n"
        f"03.03.25, 09:12 - {client}: {FLAT}\n"
        f"03.03.25, 09:14 - {advisor}: {CHALET}\n"
        f"04.03.25, 09:15 - {advisor}: {PROMISE}\n"
    )


@pytest.mark.parametrize(
    "stamp",
    [
        "04.03.25, 21:12 -",
        "04.03.25, 9:12 abends -",
        "04/03/2025, 21:12 -",
        "04/03/2025 à 21:12 -",
        "04/03/25, 21:12 -",
        "3/4/25, 9:12\u202fPM -",
        "2025-03-04, 9:12 p.m. -",
        "[04.03.25, 21:12:44]",
        "[04/03/2025 21:12:44]",
        "[3/4/25, 9:12:44\u202fPM]",
        "04.03.25, 21:12:44:",
        "4.3.2025 klo 21.12 -",
        "4. 3. 2025 21:12 -",
    ],
)
def test_each_phone_and_language_gives_the_same_message(stamp):
    [item] = items("WhatsApp Chat.txt", f"{stamp} Reto: Note: I sold\r\nthe flat.\r\n")
    assert f"{item.at:%Y-%m-%d %H:%M}" == "2025-03-04 21:12"
    assert item.blocks == (Block(Party("Reto"), "Note: I sold\nthe flat."),)


@pytest.mark.parametrize(
    ("later", "first_day"),
    [
        ("13/4/25", date(2025, 4, 3)),
        ("1/5/25", date(2025, 4, 3)),
        ("4/13/25", date(2025, 3, 4)),
        ("5/1/25", date(2025, 3, 4)),
    ],
)
def test_the_other_dates_of_a_chat_settle_the_order_of_day_and_month(later, first_day):
    first, _ = items("_chat.txt", f"3/4/25, 21:12 - Reto: Hello\n{later}, 21:12 - Anna: Hello")
    assert first.at.date() == first_day


def test_a_chat_whose_dates_can_be_read_in_two_ways_is_refused():
    assert "day or the month first" in cause("_chat.txt", "3/4/25, 21:12 - Reto: Hello")


@pytest.mark.parametrize("stamp", ["2025/3/14 下午9:12 -", "14/3/25, 9:12 da tarde -", "[21:12, 14.03.2025]"])
def test_a_chat_in_an_unknown_layout_is_refused_with_its_files_and_not_taken_for_a_note(stamp):
    text = f"{stamp} Reto: {FLAT}\n{stamp} Anna: {CHALET}"
    assert "phone set to English" in cause("WhatsApp Chat.txt", text)
    assert "phone set to English" in cause("Chat.zip", zipped({"_chat.txt": text, "Plan.md": FLAT}))


def test_a_note_about_a_chat_is_a_note():
    [note] = items("WhatsApp call.txt", "14.03.2025 at 21:12\nReto: sold the flat.\nAnna: will send the form.")
    assert note.kind == "document"


def test_what_whatsapp_itself_writes_is_left_out():
    lines = [
        "Reto: \u200eMessages and calls are end-to-end encrypted.",
        "Reto changed the subject to “Family: Amstutz”",
        "Reto: <Medien ausgeschlossen>",
        "Reto: Plan.pdf • \u200e2 Seiten \u200eDokument weggelassen",
        "Reto: Ce message a été supprimé",
        "~\u202fReto: Hello <This message was edited>",
    ]
    [item] = items("_chat.txt", "\n".join(f"[04.03.25, 21:12:44] {line}" for line in lines))
    assert item.blocks == (Block(Party("Reto"), "Hello"),)


def test_a_renamed_export_is_known_by_its_shape_and_a_log_of_calls_is_not_taken_for_one():
    [renamed] = items("a.txt", "04.03.25, 09:12 - Reto: Hello\n04.03.25, 09:13 - Anna: Hello")
    [log] = items("a.txt", "04.03.25, 09:12 - Call: sold the flat\n05.03.25, 09:13 - Meeting: signed")
    assert renamed.kind == "whatsapp"
    assert log.kind == "document"


def test_a_document_in_a_zipped_export_is_named_and_does_not_pass_for_the_advisors():
    lines = [
        "\u200e[04.03.25, 21:12:44] Reto: \u200e<attached: 01-PHOTO.jpg>",
        "[04.03.25, 21:13:44] Reto: Plan.md • \u200e<Anhang: 02-Plan.md>",
    ]
    day, unread = read("Chat.zip", zipped({"01-PHOTO.jpg": "x", "02-Plan.md": FLAT, "_chat.txt": "\n".join(lines)}))
    assert day.attachments == ("01-PHOTO.jpg", "02-Plan.md")
    assert unread.part == "_chat.txt, 02-Plan.md"


@pytest.mark.parametrize(
    ("name", "client", "advisor"),
    [
        ("WhatsApp Chat with Markus Frei.txt", "Markus Frei", "Anna Berger"),
        ("Markus Frei (C-1) - WhatsApp Chat with +41 79 555 01 02.txt", "+41 79 555 01 02", "Anna"),
    ],
)
def test_a_chat_gives_each_speakers_facts_with_their_day_and_saves_none_unasked(bank, name, client, advisor):
    bank.put(f"anna/{name}", chat(client, advisor))
    assert bank.refresh().state == "complete"
    flat, promise = sorted(bank.mined(), key=lambda fact: fact.source.date)
    assert flat.said_by == "Markus Frei"
    assert flat.source.date == date(2025, 3, 3)
    assert flat.status == "held"
    assert promise.said_by == "Anna Berger"
    assert str(promise.due) == "2025-03-05"
    assert promise.status == "held"
    assert len(bank.facts(field="interaction-log")) == 2
    assert bank.problems() == []


@pytest.mark.slow
@pytest.mark.parametrize("contact", ["Markus", "Markus Frei Mobile"])
def test_a_contact_who_may_be_a_client_is_asked_about_and_the_advisors_chalet_is_nobodys(bank, contact):
    bank.put(f"anna/WhatsApp Chat with {contact}.txt", chat(contact))
    bank.refresh()
    asked = " ".join(card.new.source.quote for card in bank.cards())
    assert FLAT in asked
    assert CHALET not in asked
    assert bank.mined() == []


@pytest.mark.slow
def test_a_longer_export_asks_only_about_what_is_new(bank):
    bank.put("anna/WhatsApp Chat with Markus Frei.txt", chat())
    bank.refresh()
    before = {card.id for card in bank.cards()}
    longer = chat() + "04.03.25, 18:00 - Markus Frei: I own a boat in Lugano worth CHF 90'000.\n"
    bank.put("anna/WhatsApp Chat - Markus Frei.zip", zipped({"_chat.txt": longer}))
    bank.refresh()
    [new] = [card for card in bank.cards() if card.id not in before]
    assert "boat" in new.new.text
    assert len(bank.facts(field="interaction-log")) == 2
