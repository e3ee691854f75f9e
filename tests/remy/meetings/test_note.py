from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from memory.models import Appointment
from tests.remy.meetings.support import ADDRESS, ANNA, DAY, MARKUS, drafts, mail, note, said, talk, task
from tests.support import make_fact

TRANSCRIPT = """WEBVTT

00:00:01.000 --> 00:00:04.000
<v Anna Berger>Good morning.</v>

00:00:05.000 --> 00:00:09.000
<v Markus Frei>We own a holiday house in Lenzerheide worth CHF 2,400,000.</v>
"""


@pytest.fixture
def browser(bank, client):
    client.force_login(bank.advisor)
    return client


def debrief(browser, text="", **more):
    return browser.post("/notes/C-1/", {"day": DAY, "channel": "call", "present": [MARKUS], "text": text} | more)


def test_the_note_for_the_crm_has_each_confirmed_point_under_its_heading(bank):
    bank.accept(make_fact("stated-goals", "retire: at 63"), make_fact("interests", "Curling"))
    talk(
        bank,
        said("stated-goals", "retire: at 65"),
        said("advice", "Buy short bonds.", amount="CHF 250,000", decision="accepted"),
        task("Send the plan", due="2026-03-06"),
        task("I'll send the deed.", MARKUS, by=MARKUS),
        said("family", "He is separating.", handling_rule="do not mention"),
        said("interests", "Curling"),
        speakers=[ANNA, MARKUS],
    )
    talk(bank, said("stated-goals", "He wants a vineyard"), speakers=[ANNA, MARKUS], confirm=False)
    draft = drafts("draft=crm")["draft"]
    assert draft.text.split("\n\n") == [
        "Meeting with Markus Frei, 2 Mar 2026\nPresent: Anna Berger, Markus Frei\nInternal: not for the client",
        "Advice and decisions\n- Advice given: Buy short bonds (CHF 250,000, accepted)",
        "What changed\n- Stated goals: Retire: at 65 (before: retire: at 63)",
        "The bank owes\n- Send the plan (6 Mar 2026)",
        "The client owes\n- Markus Frei: Send the deed",
        "Also learned\n- Family: He is separating. [Confidential: do not mention]",
        "Said again\n- Interests: Curling",
    ]
    assert draft.left_out == 1


def test_a_forgotten_fact_leaves_the_note(bank):
    talk(bank, said("interests", "Falconry"))
    [point] = note().points
    bank.forget(point.fact)
    assert note().points == []


@pytest.mark.slow
def test_a_transcript_and_a_debrief_of_one_day_make_one_note(bank, browser):
    debrief(browser, file=SimpleUploadedFile("recording.vtt", TRANSCRIPT.encode()))
    bank.refresh()
    page = debrief(browser, "He plans to retire in 2031. He was diagnosed with diabetes. What a view.")

    assert sorted(point.fact.field for point in note().points) == ["held-away-assets", "stated-goals"]
    assert sorted(note().present) == [ANNA, MARKUS]
    assert page.context["card_count"] == 2
    assert page.context["left_over"] == ["What a view."]
    assert "A remark was not stored" in page.text
    assert "diabetes" not in page.text + bank.written()
    assert "2031" not in bank.page("relationship")
    assert bank.problems() == []


@pytest.mark.slow
def test_an_uploaded_note_that_names_nobody_goes_to_the_client_and_the_day(bank, browser):
    debrief(browser, file=SimpleUploadedFile("notes.txt", b"He plans to retire in 2031."))
    bank.refresh()
    assert note().kind == "Call"
    assert [point.fact.field for point in note().points] == ["stated-goals"]


@pytest.mark.parametrize(
    ("more", "error"),
    [
        ({"day": "2999-01-01"}, "still to come"),
        ({"present": ["Somebody Else"]}, "Select a valid choice"),
        ({"file": SimpleUploadedFile("mail.eml", b"Subject: Hello")}, "A transcript or a note is one of"),
    ],
)
def test_a_debrief_with_a_mistake_keeps_its_text_and_writes_nothing(bank, browser, more, error):
    page = debrief(browser, "He plans to retire in 2031.", **more)
    assert error in page.text
    assert "He plans to retire in 2031.</textarea>" in page.text
    assert bank.facts(field="meetings") == []


@pytest.mark.parametrize("day", ["2026-02-30", "2999-01-01", "0001-01-01", "today"])
def test_a_day_that_is_none_has_no_note(browser, day):
    assert browser.get(f"/notes/C-1/{day}/").status_code == 404


@pytest.mark.slow
def test_a_chosen_form_of_address_can_be_remembered(bank, browser):
    talk(bank)
    [(_, title, _)] = drafts()["titles"]
    browser.post(f"{ADDRESS}manner/", {title: "man", "form": "formal"})
    assert mail().text.startswith("Dear Mr Frei,")


def test_today_asks_for_the_debrief_of_a_meeting_that_is_over(bank, browser):
    ended = timezone.now() - timedelta(minutes=1)
    values = {"identity": "review", "revision": 0, "subject": "Review", "all_day": False, "cancelled": False}
    assert "After the meeting" not in browser.get("/today/").text
    Appointment.objects.create(advisor=bank.advisor, client_id="C-1", starts=ended, ends=ended, **values)
    page = browser.get("/today/").text
    assert f'href="/notes/C-1/{timezone.localdate(ended)}/" aria-label="Debrief: Markus Frei"' in page


@pytest.mark.slow
def test_in_a_debrief_i_is_the_advisor(bank, browser):
    debrief(browser, "I will send the contract by 15 March.\n\nHe will send his tax return by 20 March.")
    owners = {str(point.fact.due): point.fact.cells["owner"] for point in note().points}
    assert owners == {"2026-03-15": ANNA, "2026-03-20": MARKUS}
