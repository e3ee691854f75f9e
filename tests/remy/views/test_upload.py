"""An advisor learns what became of a file that they added, and can see to one that gave nothing."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from memory.models import Client

NAMELESS = b"Phone call\n\nHe owns a chalet in Arosa worth CHF 2.4 million."
SEE_TO_IT = "See to it"


@pytest.fixture
def add(bank, client):
    """Uploads a file, runs the refresh, and returns the page of added files."""
    client.force_login(bank.advisor)

    def add(name, content):
        client.post("/upload/", {"uploads": SimpleUploadedFile(name, content)})
        bank.refresh()
        return client.get("/upload/").text

    return add


def file_on(page):
    return {"file": re.search(r'name="file" value="(\w+)"', page)[1]}


def test_a_file_that_matches_no_client_is_named_and_can_be_filed(bank, client, add):
    page = add("call.txt", NAMELESS)
    assert "matches none of your clients" in page
    assert SEE_TO_IT in client.get("/today/").text
    client.post("/upload/settle/", file_on(page) | {"client": "C-2"})
    bank.refresh()
    [card] = bank.cards()
    assert card.client.id == "C-2"
    assert "Arosa" in card.new.text
    assert "matches none" not in client.get("/upload/").text
    assert SEE_TO_IT not in client.get("/today/").text


def test_a_damaged_file_is_named_until_it_is_removed(bank, client, add):
    page = add("statement.pdf", b"%PDF-1.4 and no more")
    assert "statement.pdf is unread" in page
    assert bank.refresh().state == "partial"
    assert SEE_TO_IT in client.get("/today/").text
    client.post("/upload/settle/", file_on(page) | {"remove": "1"})
    assert bank.refresh().state == "complete"
    assert list((bank.home / "inbox" / "anna" / "uploads").iterdir()) == []


def test_a_file_about_a_client_needs_nothing(client, add):
    page = add("Markus Frei.txt", NAMELESS)
    assert "Markus Frei.txt" in page
    assert "Remove" not in page
    assert SEE_TO_IT not in client.get("/today/").text


def test_a_file_that_is_deleted_and_matched_nobody_is_reported_on_today(client, add):
    assert "call.txt" not in add("call.txt", NAMELESS + b" He has been diagnosed with cancer.")
    assert "Add it again" in client.get("/today/").text


def test_nobody_sees_to_a_colleagues_file_or_files_under_a_colleagues_client(bank, client, add, otto):
    file = file_on(add("call.txt", NAMELESS))
    Client.objects.filter(pk="C-2").update(advisor=otto)
    assert client.post("/upload/settle/", file | {"client": "C-2"}).status_code == 404
    client.force_login(otto)
    assert client.post("/upload/settle/", file | {"remove": "1"}).status_code == 409
    assert (bank.home / "inbox" / "anna" / "uploads" / "call.txt").exists()
