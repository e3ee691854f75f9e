"""An upload is Remy's own copy, so it keeps no excluded passage and outlives no removal."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from memory.facts.fact import Source
from remy.ops.restore import restore
from tests.support import make_fact, source

pytestmark = pytest.mark.usefixtures("uncompacted")
GOAL = "Markus Frei plans to retire in 2033."
DIAGNOSIS = "He was diagnosed with leukaemia last spring."


def upload(client, name, text):
    client.post("/upload/", {"uploads": SimpleUploadedFile(name, text.encode())})


def uploads(bank):
    return sorted(path.name for path in bank.home.glob("inbox/*/uploads/*"))


def test_an_upload_with_an_excluded_passage_is_mined_and_then_deleted(bank, client):
    upload(client, "visit.txt", f"{GOAL}\n\n{DIAGNOSIS}")
    upload(client, "nobody.txt", DIAGNOSIS)
    upload(client, "harmless.txt", "Julia Senn plays tennis every week.")
    banks_file = bank.put("anna/from the bank.txt", DIAGNOSIS)
    run = bank.refresh()
    assert uploads(bank) == ["harmless.txt"]
    assert banks_file.exists()
    assert [fact.source.quote for fact in bank.mined()] == [GOAL]
    assert "visit.txt was read and then deleted" in source(run, "documents")["detail"]
    assert run.state == "complete"


def test_an_upload_is_deleted_for_a_passage_that_only_its_reading_has_flagged(bank, client, monkeypatch):
    monkeypatch.setattr("memory.reading.reader.Reader.redact", lambda self, text, **options: text)
    upload(client, "visit.txt", f"{GOAL}\n\n{DIAGNOSIS}")
    bank.refresh()
    assert uploads(bank) == []


def test_an_upload_under_the_name_of_a_deleted_one_is_screened_too(bank, client):
    upload(client, "visit.txt", GOAL)
    bank.refresh()
    (bank.home / "inbox/anna/uploads/visit.txt").unlink()
    upload(client, "visit.txt", DIAGNOSIS)
    bank.refresh()
    assert uploads(bank) == []


def test_an_erasure_deletes_the_uploads_that_name_the_client(bank, client, colin, carla):
    upload(client, "a.txt", GOAL)
    upload(client, "b.txt", "Julia Senn has lunch with Markus Frei.")
    upload(client, "c.txt", "Julia Senn has lunch with Urs Frei.")
    upload(client, "d.pdf", "A damaged file on Markus Frei")
    upload(client, "e.txt", "Julia Senn and Markus Frei have a boat.")
    colin.ask_for_erasure(untick="e.txt")
    carla.approve_erasure()
    assert uploads(bank) == ["c.txt", "e.txt"]


def test_a_purge_deletes_the_upload_that_the_fact_came_from_and_no_later_one(bank, client, colin):
    upload(client, "visit.txt", "He keeps ferrets.")
    upload(client, "other.txt", "Markus Frei rows.")
    cited = Source(kind="document", ref="visit.txt", date="2026-03-02", quote="Keeps ferrets, he says.")
    fact = make_fact("interests", "Ferrets", sources=(cited,))
    bank.record(fact)
    colin.purge(fact)
    assert uploads(bank) == ["other.txt"]
    upload(client, "visit.txt", "He sails.")
    restore(lambda message: None)
    assert uploads(bank) == ["other.txt", "visit.txt"]


def test_a_legal_hold_covers_an_upload_that_names_its_client(bank, client, colin, carla):
    upload(client, "b.txt", "Julia Senn has lunch with Markus Frei.")
    colin.post("clients/C-2/hold/", reference="Court 12")
    colin.ask_for_erasure()
    assert "C-2 is under a legal hold" in carla.approve_erasure().text
    assert uploads(bank) == ["b.txt"]


def test_an_access_request_has_the_lines_of_an_upload_that_name_the_person(client, colin):
    upload(client, "b.txt", "Julia Senn rows.\n\nRita Sommer is her coach.")
    assert colin.export_person("Rita Sommer")["elsewhere"] == [
        {"kind": "upload", "text": ["Rita Sommer is her coach."]}
    ]


def test_an_access_request_withholds_the_clients_whom_an_upload_names(client, colin):
    upload(client, "b.txt", "Rita Sommer coaches Julia Senn.")
    assert colin.export_person("Rita Sommer")["elsewhere"] == [
        {"kind": "upload", "text": ["Rita Sommer coaches [withheld]."]}
    ]
