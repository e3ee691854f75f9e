"""The signs of a fraud that need no model: an address that imitates another, and what a mail asks for."""

import pytest

from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.text.look_alike_addresses import imitates_address, imitates_domain

GENUINE = "lena.imhof@imhof-marine.example"


@pytest.mark.parametrize(
    "address",
    [
        "lena.imhof@irnhof-marine.example",
        "lena.imhof@imhof-mraine.example",
        "lena.imhof@imhofmarine.example",
        "lena.imhof@imh0f-marine.example",
        "lena.imhof@imhof-marine.test",
        "lena.imhof@imhof-marine.example.secure.test",
        "lena.imhof@imh\u043ef-marine.example",
        "lena.imhof@" + "imh\u043ef-marine.example".encode("idna").decode(),
        "lena.imhof1@imhof-marine.example",
        "lena_imhof@imhof-marine.example",
    ],
)
def test_an_address_that_could_be_taken_for_another_imitates_it(address):
    assert imitates_address(address, GENUINE)


@pytest.mark.parametrize("address", [GENUINE, "lena.imhof@gmail.example", "office@imhof-marine.example"])
def test_another_address_of_the_same_person_or_firm_is_no_imitation(address):
    assert not imitates_address(address, GENUINE)


def test_any_address_at_a_copy_of_a_firms_domain_imitates_it():
    assert imitates_domain("accounts@imhof-marlne.example", GENUINE)


@pytest.mark.parametrize(
    ("address", "genuine"), [("x@gmail.example", "y@ymail.example"), ("x@mail.imhof-marine.example", GENUINE)]
)
def test_a_mail_provider_or_a_subdomain_is_no_copy(address, genuine):
    assert not imitates_domain(address, genuine)


@pytest.mark.parametrize(
    "text",
    [
        "Kindly wire the deposit to the boatyard.",
        "Send 45,000 to my nephew.",
        "A payment of CHF 9,000 is open. Please see to it.",
        "Our bank details have changed.",
        "Use CH93 0076 2011 6238 5295 7.",
        "Bitte überweisen Sie den Betrag noch heute.",
        "Merci de virer 30'000 francs au notaire.",
        "La prego di effettuare un bonifico.",
    ],
)
def test_a_request_for_money_is_recognised(text):
    assert asks_for_money(text)


@pytest.mark.parametrize(
    "text",
    [
        "Please send the tax statement.",
        "The buyer paid CHF 2,000,000 in May. Please note this.",
        "CHF 700,000 shall be payable on completion.\nThe parties are bound.\nPlease keep this to yourself.",
        "Der Kaufpreis beträgt CHF 900'000.",
    ],
)
def test_a_report_about_money_is_no_request(text):
    assert not asks_for_money(text)


@pytest.mark.parametrize(
    "text",
    [
        "Post should go to my new home address.",
        "My mobile number has changed.",
        "I lost my phone, so call 079 555 01 02.",
        "In future, write to me here.",
        "Ich habe eine neue Handynummer.",
        "Voici ma nouvelle adresse.",
        "Questo è il mio nuovo indirizzo.",
    ],
)
def test_a_change_of_contact_details_is_recognised(text):
    assert changes_contact_details(text)


@pytest.mark.parametrize("text", ["The new figures address your concern.", "Thank you for your e-mail."])
def test_other_talk_of_mail_changes_no_contact_details(text):
    assert not changes_contact_details(text)
