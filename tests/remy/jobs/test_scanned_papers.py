"""What a refresh makes of scans and photos."""

from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.utils import timezone

from memory.access import Refused
from memory.mining.statement_to_fact import FROM_A_SCAN
from memory.models import Client
from remy.sources.files.pdf_and_scans import ocr
from remy.views.briefs_and_letters import prepare_letter
from tests.remy.sources.pages import passport, saved, scan_of
from tests.support import source

pytestmark = pytest.mark.slow
PROMISE = "I will send you the contract by 15 January."


def mail_with(bank, name, picture):
    path = bank.mail("As discussed.", on=str(timezone.localdate() - timedelta(days=1)))
    message = message_from_bytes(path.read_bytes(), policy=policy.default)
    message.add_attachment(saved(picture), maintype="image", subtype="jpeg", filename=name)
    path.write_bytes(message.as_bytes())


def passport_of(name, days_valid):
    expiry = f"{timezone.localdate() + timedelta(days=days_valid):%y%m%d}"
    check = sum(int(digit) * weight for digit, weight in zip(expiry, (7, 3, 1, 7, 3, 1), strict=True)) % 10
    return passport(f"P<CHE{name}".ljust(44, "<"), f"X1234567<7CHE6103149M{expiry}{check}<<<<<<<<<<<<<<04")


def test_a_date_that_is_saved_unasked_from_a_mail_is_asked_from_a_scan(bank):
    mail_with(bank, "Scan.jpg", scan_of(PROMISE))
    bank.refresh()
    [card] = bank.cards()
    assert card.new.text == PROMISE
    assert FROM_A_SCAN in card.new.caution
    assert "Scan.jpg" in bank.page("documents")
    assert bank.night("I will send you my tax return by 20 March.") == [card]


@pytest.mark.parametrize(
    ("name", "days_valid", "is_still_asked"),
    [("FREI<<MARKUS<PETER", 3000, False), ("FREI<<MARKUS", 20, True), ("FREI<<LEA", 3000, True)],
    ids=["renewed", "the old one", "another's"],
)
def test_only_the_clients_renewed_passport_ends_the_asking(bank, name, days_valid, is_still_asked):
    soon = timezone.localdate() + timedelta(days=20)
    bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": soon}])
    mail_with(bank, "IMG_2041.jpg", passport_of(name, days_valid))
    bank.refresh()
    assert "Copy received: passport of" in bank.page("documents")
    assert "x1234567" not in bank.written()
    client = Client.objects.get(pk="C-1")
    if is_still_asked:
        assert "Passport" in prepare_letter(bank.advisor, client).text
    else:
        with pytest.raises(Refused, match="No letter is needed"):
            prepare_letter(bank.advisor, client)


def test_a_photo_in_the_inbox_is_read_once_the_extra_is_installed(bank, monkeypatch):
    bank.put("anna/IMG_7.jpg", saved(passport_of("FREI<<MARKUS", 3000)))
    with monkeypatch.context() as patch:
        patch.setattr(ocr, "is_installed", lambda: False)
        assert "IMG_7.jpg is unread" in source(bank.refresh(), "documents")["detail"]
    assert source(bank.refresh(), "documents")["status"] == "ok"
    assert "passport of Markus Frei" in bank.page("documents")
