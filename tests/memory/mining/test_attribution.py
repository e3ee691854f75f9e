"""Who said it, and whom it is about. No model takes part."""

from datetime import UTC, datetime

import pytest

from memory.facts.items import Block, Item, Party
from memory.mining.attribution import Attribution
from memory.mining.who_is_who import Book
from memory.text.sentences import sentences_in
from tests.support import CLIENTS

ANNA = Party("Anna Berger", "anna@bank.example")
COLLEAGUE = Party("Otto Graf", "otto@bank.example")
MARKUS = Party("Markus Frei", "markus@frei.example")
ASSISTANT = Party("Nadia Koch", "koch@frei.example")
SHARED_ASSISTANT = Party("Ines Roth", "roth@family-office.example")
OTTOS_CLIENT = Party("Paula Stark", "paula@stark.example")
STRANGER = Party("Tom Weiss", "tom@weiss.example")
ASKS = "asks"


@pytest.fixture
def book(bank, otto):
    holding = {"client_id": "C-3", "name": "Frei Holding AG", "advisor": "anna", "email": "office@frei.example"}
    ottos = {"client_id": "C-9", "name": OTTOS_CLIENT.name, "advisor": "otto", "email": OTTOS_CLIENT.address}
    bank.export("clients", [*CLIENTS, holding, ottos])
    rows = [
        ("C-1", ASSISTANT, "assistant"),
        ("C-3", ASSISTANT, "assistant"),
        ("C-2", SHARED_ASSISTANT, "assistant"),
        ("C-9", SHARED_ASSISTANT, "assistant"),
    ]
    members = [
        {"client_id": key, "name": party.name, "role": role, "email": party.address} for key, party, role in rows
    ]
    bank.export("household", members)
    bank.refresh()
    bank.refresh(otto)
    return Book(bank.advisor)


def mail(sender, text, *, subject="Hello", to=ANNA, **more):
    values = {"subject": subject, "sender": sender, "parties": (to,), "blocks": (Block(sender, text),)}
    return Item("email", "<m>", "<m>", datetime(2026, 3, 2, tzinfo=UTC), **values | more)


def note(text):
    return Item("document", "n", "", datetime(2026, 3, 2, tzinfo=UTC), blocks=(Block(Party(), text),))


def owner_of_last_sentence(item, book):
    """Return the client's id, `ASKS` if the advisor must say, or None if it is filed nowhere."""
    attribution = Attribution(item, book, ("assistant",))
    part = attribution.blocks[-1]
    *earlier, quote = (sentence.text for sentence in sentences_in(part.block.text))
    owners = attribution.owners_of(part, quote, (), earlier[::-1])
    if not owners.clients:
        return None
    return owners.certain or ASKS


def check(cases, book):
    assert {name: owner_of_last_sentence(item, book) for name, (item, _) in cases.items()} == {
        name: wanted for name, (_, wanted) in cases.items()
    }


def test_a_name_in_passing_files_nothing(book):
    cases = {
        "greeting": (mail(STRANGER, "Give my regards to Markus Frei. The sale closes in May."), None),
        "recommendation": (mail(STRANGER, "The sale closes in May.", subject="Referred by Markus Frei"), None),
        "in German": (mail(COLLEAGUE, "Grüsse an Markus Frei. Der Verkauf ist im Mai."), None),
        "own affairs": (mail(STRANGER, "Markus Frei and I sail together. I am selling my firm."), None),
        "unclear": (mail(STRANGER, "Markus Frei and I sail together. The sale closes in May."), ASKS),
        "prospect": (note("Tom Weiss\nHe is a neighbour of Markus Frei. He is selling his firm."), None),
        "company kept": (note("Tom Weiss\nGood talk. Keen. Sails with Markus Frei. He is selling his firm."), ASKS),
    }
    check(cases, book)


def test_an_outsider_who_writes_about_a_client_is_filed_under_that_client(book):
    cases = {
        "subject": (mail(STRANGER, "I will send the deed.", subject="Markus Frei"), "C-1"),
        "agent": (mail(STRANGER, "I write on behalf of Markus Frei. I will send the deed."), "C-1"),
        "pronoun": (mail(STRANGER, "Markus Frei came by. He is selling his flat."), "C-1"),
        "colleague": (mail(COLLEAGUE, "Markus Frei rang. The sale closes in May."), "C-1"),
    }
    check(cases, book)


def test_the_affairs_of_a_colleagues_client_are_filed_under_nobody_here(book):
    forward = (Block(COLLEAGUE, "See below."), Block(OTTOS_CLIENT, "The sale closes in May."))
    cases = {
        "from them": (mail(OTTOS_CLIENT, "The sale closes in May.", subject="Markus Frei"), None),
        "copied to ours": (mail(OTTOS_CLIENT, "The sale closes in May.", to=MARKUS), None),
        "to them": (mail(ANNA, "Markus Frei agrees. I will send your deed.", to=OTTOS_CLIENT), None),
        "forwarded": (mail(COLLEAGUE, "", subject="Fwd: Markus Frei", blocks=forward), None),
        "reported": (mail(COLLEAGUE, "Markus Frei rang. So did Paula Stark. The sale closes in May."), None),
        "their assistant": (mail(SHARED_ASSISTANT, "Paula Stark is selling her flat."), None),
        "ours too": (mail(SHARED_ASSISTANT, "Mrs Senn is selling her flat."), "C-2"),
        "either": (mail(SHARED_ASSISTANT, "She is selling her flat."), ASKS),
    }
    check(cases, book)


def test_what_could_be_a_persons_or_their_companys_asks(book):
    cases = {
        "surname": (note("Lunch with Frei\nSpoke of Frei Holding AG. Wants a boat."), ASKS),
        "pronoun": (note("Review of Frei Holding AG\nHe is getting married."), ASKS),
        "given name": (note("Review of Frei Holding AG\nMarkus is getting married."), ASKS),
        "named last": (note("Call\nMarkus Frei rang. Frei Holding AG did well. Wants a boat."), ASKS),
        "his own mail": (mail(MARKUS, "Frei Holding needs a credit line."), ASKS),
        "the company's": (note("Review of Frei Holding AG\nThe audit is due in May."), "C-3"),
        "his own": (note("Lunch with Markus Frei\nWants a boat."), "C-1"),
    }
    check(cases, book)


def test_an_assistant_of_two_clients_raises_no_question_where_the_owner_is_clear(book):
    cases = {
        "title": (mail(ASSISTANT, "Mr Frei has some news. A capital call is due in May."), "C-1"),
        "subject": (mail(ASSISTANT, "A capital call is due in May.", subject="For Mr Frei"), "C-1"),
        "pronoun": (mail(ASSISTANT, "He is in Oslo until May."), "C-1"),
        "company": (mail(ASSISTANT, "Frei Holding AG needs a credit line."), "C-3"),
        "the holding": (mail(ASSISTANT, "Mr Frei has some news. The holding needs a credit line."), "C-3"),
        "unclear": (mail(ASSISTANT, "A capital call is due in May."), ASKS),
    }
    check(cases, book)


def test_only_an_address_on_file_that_did_not_fail_dmarc_is_beyond_doubt(book):
    items = {
        "": mail(MARKUS, "Hello."),
        "colleague": mail(COLLEAGUE, "Hello."),
        "unknown": mail(Party("Rolf Frei", "rolf@frei.example"), "Hello."),
        "name only": mail(Party("Markus Frei"), "Hello."),
        "not on file": mail(Party("", "markus.frei77@gmail.example"), "Hello."),
        "look-alike": mail(Party("", "markus@frel.example"), "Hello."),
        "failed DMARC": mail(Party(ANNA.name, ANNA.address, failed_dmarc=True), "Hello.", to=MARKUS),
        "forwarded": mail(MARKUS, "Hello.", carriers=(STRANGER,)),
    }
    assert [Attribution(item, book, ()).sender.doubt for item in items.values()] == list(items)


def test_words_under_a_clients_name_are_worth_no_more_than_whoever_forwards_them(book):
    forwards = [mail(sender, "", blocks=(Block(MARKUS, "Hello."),)) for sender in (ANNA, COLLEAGUE, STRANGER)]
    assert [Attribution(item, book, ()).blocks[0].sender.doubt for item in forwards] == ["", "", "forwarded"]
