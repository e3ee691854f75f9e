from datetime import date, timedelta

import pytest
from django.utils import timezone

from memory.facts.items import Block, Item, Party
from memory.mining.talks_in_documents import talks_in
from memory.models import Appointment, Client
from memory.queries.appointments import next_meetings
from memory.queries.last_contacts import last_contacts, latest_contacts
from memory.text.contact_channels import TALKS

WRITTEN = date(2026, 3, 9)
HISTORY = """Kontakthistorie Markus Frei
14.07.2025 | Tel. | M. Huber | Kd. ist mit der Performance zufrieden.
02.09.2025 | Besuch | M. Huber | Kd. spielt seit Jahren Curling im Verein.
03.10.2025 | Brief | M. Huber | Steuerauszug wie gewünscht zugestellt.
"""


def talks(name, text, sender=""):
    item = Item("document", "id", "", timezone.now(), "", name, Party(sender), blocks=(Block(Party(), text),))
    return [(str(talk.day), talk.channel) for talk in talks_in(item, WRITTEN)]


def meet(bank, days, **more):
    starts = timezone.now() + timedelta(days=days)
    values = {"identity": str(days), "revision": 0, "subject": "Review", "all_day": False, "cancelled": False}
    return Appointment.objects.create(
        advisor=bank.advisor, client_id="C-1", starts=starts, ends=starts, **values | more
    )


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("CallNote_Frei.txt", "Wants less risk.", [("2026-03-09", "call")]),
        ("Frei.docx", "Besuchsbericht vom 4.3.2026\nWill weniger Risiko.", [("2026-03-04", "meeting")]),
        ("Frei.md", "Entretien téléphonique du 5 mars\nMoins de risque.", [("2026-03-05", "call")]),
        ("Frei.txt", "Met Markus, wants a proposal by 12 May", [("2026-03-09", "meeting")]),
        ("pranzo Frei.txt", "Meno rischio.", [("2026-03-09", "meeting")]),
        ("crm.txt", HISTORY, [("2025-07-14", "call"), ("2025-09-02", "meeting")]),
        ("Capital call Fund IV.pdf", "Please pay by Friday.", []),
        ("Agenda meeting Frei.docx", "Performance", []),
        ("Frei.pdf", "Treuhand AG, Tel. 044 123 45 67\nSehr geehrter Herr Frei", []),
        ("Tax return.pdf", "Income and wealth", []),
    ],
)
def test_a_note_tells_of_a_talk_by_its_name_its_heading_or_its_entries(name, text, found):
    assert talks(name, text) == found


def test_the_minutes_that_a_client_attaches_are_no_contact():
    assert talks("Meeting notes.txt", "Family meeting", sender="Markus Frei") == []


def test_notes_count_as_contacts_and_the_talks_of_one_day_as_one(bank):
    bank.export("interactions", [{"client_id": "C-1", "date": "2026-02-10", "channel": "Visite", "subject": "Review"}])
    bank.put("anna/2026-02-10 visit Markus Frei.txt", "He plays curling.")
    bank.put("anna/2026-02-20 call Markus Frei.txt", "He has taken up chess.")
    bank.night("See you soon.", on="2026-03-02")

    contacts = latest_contacts(Client.objects.get(pk="C-1"))

    assert [(str(contact.day), contact.channel, contact.subject, contact.has_note) for contact in contacts] == [
        ("2026-03-02", "mail", "Hello", False),
        ("2026-02-20", "call", "call Markus Frei", True),
        ("2026-02-10", "meeting", "Review", True),
    ]
    assert last_contacts(Client.objects.all()) == {"C-1": contacts[0]}
    assert last_contacts(Client.objects.all(), TALKS) == {"C-1": contacts[1]}


def test_a_meeting_counts_as_soon_as_it_is_over_and_the_next_is_the_earliest_that_is_on(bank):
    bank.refresh()
    meet(bank, -1)
    meet(bank, 2, cancelled=True)
    soonest = meet(bank, 3)
    meet(bank, 4)

    assert last_contacts(Client.objects.all())["C-1"].subject == "Review"
    assert next_meetings(Client.objects.all()) == {"C-1": soonest}


@pytest.mark.parametrize(
    ("other", "last_day"),
    [
        ("Otto Graf", "2026-02-10"),
        ("Markus Frei", "2026-02-20"),
        ("Speaker 2", "2026-02-20"),
        ("M. Frei", "2026-02-20"),
    ],
)
def test_a_transcript_in_which_only_others_speak_of_the_client_is_no_contact(bank, other, last_day):
    turns = ["<v Anna Berger>Shall we begin?", f"<v {other}>Yes, let us."]
    cues = [f"00:00:0{second}.000 --> 00:00:0{second}.900\n{turn}" for second, turn in enumerate(turns)]
    bank.put("anna/2026-02-10 visit Markus Frei.txt", "He plays curling.")
    bank.put("anna/2026-02-20 Markus Frei.vtt", "\n\n".join(["WEBVTT", *cues]))
    bank.refresh()

    assert str(last_contacts(Client.objects.all())["C-1"].day) == last_day
