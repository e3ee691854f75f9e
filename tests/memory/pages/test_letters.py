"""A letter asks for renewed documents, as a banker would write it in the client's language."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory.access import Refused
from memory.briefs.salutation import salutation
from memory.briefs.translating_document_names import document_name
from memory.models import Client
from policies.loading import rulebook
from remy.views.briefs_and_letters import prepare_letter
from tests.support import make_fact

TODAY = timezone.localdate()


def ago(days):
    return TODAY - timedelta(days)


def passport(bank, expires):
    return bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": expires}])


def test_a_letter_is_in_the_clients_language_after_a_live_check(bank):
    bank.export_clients(language="French")
    bank.refresh()
    passport(bank, "2020-08-01")
    letter = prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))
    assert letter.checked is True
    assert "échu depuis le 1er août 2020 : passeport" in letter.text
    assert "DRAFT" not in letter.text


def test_no_letter_is_drafted_for_a_document_that_was_renewed_since_the_night(bank):
    passport(bank, ago(-20))
    bank.refresh()
    passport(bank, ago(-3000))
    with pytest.raises(Refused, match="No letter is needed"):
        prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))


def test_in_an_outage_a_letter_stays_a_draft(bank):
    export = passport(bank, ago(-20))
    bank.refresh()
    export.unlink()
    letter = prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))
    assert letter.checked is False
    assert letter.text.startswith("DRAFT")
    assert f"{TODAY.day} {TODAY:%b %Y}" in letter.standing


@pytest.mark.parametrize(
    ("code", "name", "gender", "greeting"),
    [
        ("fr", "Odile de Senarclens", "", "Madame, Monsieur,"),
        ("fr", "Odile de Senarclens", "woman", "Chère Madame,"),
        ("fr", "Odile et Paul Roux", "", "Madame, Monsieur,"),
        ("de", "Dr. Ruth von Arx", "woman", "Sehr geehrte Frau von Arx"),
        ("de", "Markus Frei", "", "Sehr geehrter Herr Frei"),
        ("de", "Frei Holding AG", "", "Sehr geehrte Damen und Herren"),
        ("it", "Luca Pini", "man", "Egregio Signor Pini,"),
        ("en", "Iker Soto Mena", "man", "Dear Mr Iker Soto Mena,"),
        ("en", "Eva und Markus Frei", "", "Dear Client,"),
        ("de", "Ruth von Arx", "", "Sehr geehrte Kundin, sehr geehrter Kunde"),
    ],
)
def test_the_greeting_is_formal_and_guesses_nothing(bank, code, name, gender, greeting):
    facts = [make_fact("household", "Markus Frei", cells={"role": "Ehemann"})]
    assert salutation(name, facts, rulebook().meetings.languages[code]["formal"], gender) == greeting


def test_a_banks_own_greeting_is_kept(bank):
    bank.override("briefs-and-letters.md", "- Subject: Renewal", "- Greeting: Good day {name}\n- Subject: Renewal")
    passport(bank, ago(-20))
    assert prepare_letter(bank.advisor, Client.objects.get(pk="C-1")).paragraphs[0] == "Good day Markus Frei"


@pytest.mark.parametrize(
    ("code", "name", "translated"),
    [
        ("fr", "Swiss passport", "passeport (Suisse)"),
        ("de", "British passport, Eva Frei", "Reisepass (Vereinigtes Königreich, Eva Frei)"),
        ("it", "Passport of Eva Frei", "passaporto (Eva Frei)"),
        ("it", "Identitätskarte", "carta d'identità"),
        ("en", "Carte d’identité", "identity card"),
        ("fr", "Permit B", "permis B"),
        ("fr", "Passeport suisse", "Passeport suisse"),
        ("de", "W-8BEN", "W-8BEN"),
    ],
)
def test_a_documents_name_is_translated_from_any_language(bank, code, name, translated):
    rules = rulebook()
    assert document_name(name, rules.briefs.language(code), rules) == translated


def test_it_does_not_ask_for_a_copy_that_has_come(bank):
    row = {"client_id": "C-1", "expiry_date": ago(-20)}
    bank.export("documents", [row | {"document": "Passport"}, row | {"document": "Residence permit"}])
    bank.night("Here is my new passport.", on=str(ago(1)), attach={"scan.pdf.txt": "x"})
    letter = prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))
    assert "Residence permit" in letter.text
    assert "Passport" not in letter.text
    assert "A new copy of “Passport” came by mail" in letter.standing

    bank.night("Here is my new residence permit.", on=str(ago(1)), attach={"permit.txt": "y"})
    with pytest.raises(Refused, match="No letter is needed"):
        prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))


@pytest.mark.parametrize(
    ("title", "greeting"), [("Frau Dr.", "Dear Ms Frei,"), ("MR", "Dear Mr Frei,"), ("Mr and Mrs", "Dear Client,")]
)
def test_the_client_masters_salutation_gives_the_title(bank, title, greeting):
    facts = [make_fact("name", "Kim Frei", kind="core"), make_fact("salutation", title, kind="core")]
    facts = [fact.but(status="current") for fact in facts]
    assert salutation("Kim Frei", facts, rulebook().meetings.languages["en"]["formal"]) == greeting
