"""The monitors of what is open: in flight, drift, document expiry and the actions sync."""

import pytest
from django.utils import timezone

from cards.today.watch_column import WatchList
from memory import service
from memory.access import book_of
from memory.models import Clue, Job
from policies.loading import rulebook
from tests.remy.monitors.conftest import day
from tests.support import ANNA, MARKUS, source

SENT = {"sender": ANNA, "to": MARKUS}


def next_steps(bank):
    return [(fact.status, fact.text, *fact.caveats) for fact in bank.facts(field="next-steps")]


def run_drift(bank, weight):
    bank.export(
        "bands", [{"client_id": "C-1", "asset_class": "Equities", "band_min": 35, "band_max": 55, "weight": weight}]
    )
    return bank.monitor("drift")


def run_doc_expiry(bank, expires):
    bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": day(expires)}])
    return bank.monitor("doc-expiry")


@pytest.fixture
def promised(bank):
    bank.night("I will send you the mortgage comparison next week.", on=day(-9), **SENT)
    assert [status for status, _ in next_steps(bank)] == ["current"]
    return bank


@pytest.mark.parametrize("job", [job for job in Job.values[1:] if job != "screening"])
def test_a_monitor_needs_no_outside_service_and_changes_nothing_when_there_is_nothing(bank, job):
    before = bank.files()
    run = bank.monitor(job)
    assert run.state == "complete"
    assert bank.files() == before
    assert any(status["supplied"] for status in run.sources)


def test_drift_reads_the_weights_afresh_and_opens_one_item_for_one_breach(bank):
    assert run_drift(bank, 55).told == []
    assert run_drift(bank, 58).told == [f"Equities: 58%, band 35% to 55%: above its band since {day(0)}"]
    for weight in (61, ""):
        run_drift(bank, weight)
    assert next_steps(bank) == [("current", "Review with the client: Equities above the agreed band")]
    assert "above the agreed band" in bank.page("in-flight")
    run_drift(bank, 50)
    assert "above the agreed band" not in bank.page("in-flight")


def test_a_breach_that_the_advisor_has_seen_to_comes_up_again_only_if_it_recurs(bank):
    run_drift(bank, 58)
    service.close(bank.advisor, "C-1", bank.facts(field="next-steps")[0].id)
    for weight, is_open in ((60, False), (50, False), (58, True)):
        run_drift(bank, weight)
        assert ("agreed band" in bank.page("in-flight")) == is_open


def test_drift_in_an_outage_goes_by_the_last_sync_and_says_so(bank):
    run_drift(bank, 58)
    (bank.home / "inbox/core/bands.csv").unlink()
    run = bank.monitor("drift")
    assert run.state == "partial"
    assert len(run.told) == 1
    assert next_steps(bank)[0][0] == "current"
    assert f"the sync of {day(0)}" in source(run, "core")["detail"]


def test_an_expiring_document_is_in_flight_until_the_register_has_a_new_one(bank):
    assert run_doc_expiry(bank, 61).told == []
    run_doc_expiry(bank, 60)
    run_doc_expiry(bank, 60)
    assert bank.page("in-flight").count("Obtain a renewed document: Passport") == 1
    run_doc_expiry(bank, 3650)
    assert [status for status, _ in next_steps(bank)] == ["history"]


def test_the_item_passes_the_check_and_the_policy_sets_the_warning(bank):
    bank.override("conflict-policy.md", "| actions | Small next steps, easy to correct |\n", "")
    bank.override("doc-expiry-policy.md", "before: 60", "before: 100")
    run_doc_expiry(bank, 90)
    bank.answer("decline")
    run_doc_expiry(bank, 90)
    assert bank.cards() == []
    assert next_steps(bank) == []


@pytest.mark.parametrize(
    ("body", "name", "counts"),
    [
        ("Anbei mein neuer Pass.", "IMG_2041.jpg", True),
        ("Best wishes from Rome.", "PassportScan_2026.pdf", True),
        ("I will send you my new passport next week.", "menu.txt", False),
        ("I have not renewed my passport yet. Attached is my electricity bill.", "bill.txt", False),
        ("Here is my new passport.", "", False),
        ("Here is my new passport.", "image001.png", False),
    ],
)
def test_a_copy_by_mail_is_noted_and_the_register_left_alone(bank, client, body, name, counts):
    bank.mail(body, subject="Passport", on=day(-1), attach={name: "x"} if name else None)
    run_doc_expiry(bank, 20)
    assert ("copy received, not yet in KYC" in bank.page("in-flight")) == counts
    assert ("copy received" in client.get("/today/").text) == counts
    assert ("copy received" in bank.brief().markdown()) == counts
    assert str(bank.facts(field="document-register")[0].due) == day(20)


NORA = "Nora Frei <nora@frei.example>"


@pytest.mark.parametrize(
    ("sender", "body", "name", "renewed"),
    [
        (MARKUS, "Attached is my wife's new passport.", "passport.pdf", []),
        (MARKUS, "Anbei der neue Pass meiner Frau.", "Reisepass.pdf", []),
        (MARKUS, "Nora went to the consulate. Here is the scan.", "passport.pdf", []),
        (MARKUS, "Attached is the passport.", "Passport_Ottilie_Frei.pdf", []),
        (MARKUS, "Best wishes.", "Passport_Nora.pdf", ["Passport, Nora Frei"]),
        (NORA, "Attached is my new passport.", "passport.pdf", ["Passport, Nora Frei"]),
        (NORA, "Attached is Markus's new passport.", "passport.pdf", ["Passport"]),
        (MARKUS, "Attached is my new passport. Nora sends her regards.", "scan.pdf", ["Passport"]),
    ],
)
def test_a_copy_counts_only_for_its_holders_document(bank, sender, body, name, renewed):
    bank.export(
        "household", [{"client_id": "C-1", "name": "Nora Frei", "role": "spouse", "email": "nora@frei.example"}]
    )
    documents = ("Passport", "Passport, Nora Frei")
    bank.export("documents", [{"client_id": "C-1", "document": text, "expiry_date": day(20)} for text in documents])
    bank.mail(body, sender=sender, on=day(-1), attach={name: "x"})
    bank.monitor("doc-expiry")
    assert [fact.text.partition(": ")[2] for fact in bank.facts(field="next-steps") if fact.hints] == renewed


def test_watch_does_not_take_a_spouses_copy_for_a_passport_that_expires_on_the_same_day(bank):
    bank.export("household", [{"client_id": "C-1", "name": "Nora Frei", "role": "spouse"}])
    documents = ("Passport", "Passport, Nora Frei")
    bank.export("documents", [{"client_id": "C-1", "document": text, "expiry_date": day(20)} for text in documents])
    bank.mail("Best wishes.", on=day(-1), attach={"Passport_Nora.pdf": "x"})
    bank.monitor("doc-expiry")
    [(_, watch)] = WatchList(book_of(bank.advisor), timezone.localdate(), rulebook()).by_client([])
    assert [item.fact.text for item in watch.documents if item.hint] == ["Passport, Nora Frei"]


def test_a_sent_mail_makes_a_promise_look_done_and_the_advisor_closes_it(promised, client):
    promised.mail("As promised, please find attached the mortgage comparison.", on=day(-1), **SENT)
    promised.monitor("actions")
    before = promised.files()
    promised.monitor("actions")
    [item] = [fact for fact in promised.facts(field="next-steps") if fact.hints]
    assert item.cells["state"] == "open"
    assert promised.files() == before
    assert "find attached" in item.hints[0].quote
    assert len(next_steps(promised)) == 1
    assert "looks done" in client.get("/today/").text
    assert "looks done" in promised.brief().markdown()
    assert "looks done" in promised.page("in-flight")
    service.close(promised.advisor, "C-1", item.id)
    assert "looks done" not in client.get("/today/").text + promised.page("in-flight")


@pytest.mark.parametrize(
    "mail",
    [
        {"body": "I'll send it tomorrow.", "subject": "Mortgage comparison", **SENT},
        {"body": "I have not sent the mortgage comparison yet.", **SENT},
        {"body": "Please find attached the invitation to our concert.", **SENT},
        {"body": "Attached is the mortgage comparison.", "sender": ANNA, "to": "julia@senn.example"},
        {"body": "Attached is the mortgage comparison for Markus Frei.", "sender": ANNA, "to": "otto@bank.example"},
        {"body": "Attached is the mortgage comparison of my other bank."},
        {"body": "Attached is the mortgage comparison.", "on": day(-20), **SENT},
    ],
)
def test_what_is_no_evidence(promised, mail):
    promised.mail(**{"on": day(-1)} | mail)
    assert promised.monitor("actions").told == []


def test_not_done_after_all_is_not_noted_again(promised, client):
    promised.night("Attached is the mortgage comparison.", on=day(-1), **SENT)
    promised.monitor("actions")
    [item] = [fact for fact in promised.facts(field="next-steps") if fact.hints]
    client.post(f"/clients/C-1/facts/{item.id}/keep-open/")
    assert promised.monitor("actions").told == []


def test_what_is_noted_of_a_mail_is_screened_and_not_kept_for_ever(promised):
    promised.night(
        "I have sent flowers to the cancer clinic. Attached is the contract.",
        on=day(-5),
        attach={"chemotherapy.txt": "x"},
        **SENT,
    )
    noted = str(list(Clue.objects.values()))
    assert "cancer" not in noted
    assert "chemo" not in noted
    promised.override("monitors-policy.md", "Look back days: 90", "Look back days: 3")
    promised.monitor("actions")
    assert not Clue.objects.exists()


def test_in_flight_writes_the_register_again(promised):
    promised.export(
        "outflows", [{"client_id": "C-1", "purpose": "Tax bill", "amount": "CHF 9000", "due_date": day(40)}]
    )
    promised.refresh()
    whole = promised.page("in-flight")
    promised.path("in-flight").write_text("Nothing is open.")
    run = promised.monitor("in-flight")
    assert promised.page("in-flight") == whole
    assert run.tally["open items"] == 1
    assert "mortgage comparison" in whole
    assert "Tax bill" in whole


def test_a_monitor_whose_field_is_out_of_scope_says_so(bank):
    bank.override("monitors-policy.md", "Item goes in: next-steps", "Item goes in: managed-assets")
    run = run_drift(bank, 58)
    assert run.state == "unavailable"
    assert next_steps(bank) == []
    assert "managed-assets" in run.problems[0]
