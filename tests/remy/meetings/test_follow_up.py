import base64
import email
import email.policy
from urllib.parse import parse_qs, urlsplit

import pytest

from remy.meetings.follow_up_mail.recipients import recipients_of
from tests.remy.meetings.support import (
    ANNA,
    MARKUS,
    drafts,
    household,
    mail,
    note,
    said,
    talk,
    task,
    with_every_tick,
)
from tests.support import make_fact

SEND = "Send him the fee comparison"
SON = ("Tim Frei", "Son", "tim@frei.example")
WIFE = ("Eva Frei", "Joint holder", "eva@frei.example")


def addresses(choices=""):
    return [recipient.address for recipient in mail(choices).manner.recipients]


def addresses_with_every_tick():
    return addresses("&".join(["chosen=any", *(f"to={recipient.id}" for recipient in recipients_of(note()))]))


def test_the_mail_says_who_does_what_in_words_to_the_client(bank):
    talk(bank, task(f"To do: {SEND}", due="2026-03-06"), task("Markus will send the deed by 9 March", MARKUS))
    assert mail(with_every_tick()).text == (
        "Dear Markus Frei,\n\nThank you for our conversation on 2 March 2026.\n\n"
        "On my side:\n- Send you the fee comparison (6 March 2026)\n\n"
        "On your side:\n- You will send the deed by 9 March\n\n"
        "Please let me know if I have missed anything.\n\nYours sincerely,\nAnna Berger"
    )


@pytest.mark.parametrize(
    ("language", "manner", "greeting", "theirs"),
    [
        ("de-CH", "Herr Markus Frei", "Sehr geehrter Herr Frei", "Von Ihrer Seite:"),
        ("Deutsch", "Mit Herrn Markus Frei per Du", "Lieber Markus", "Von deiner Seite:"),
        ("FR", "Monsieur Markus Frei", "Cher Monsieur,", "De votre côté :"),
        ("it", "Ci diamo del tu", "Ciao Markus,", "Da parte tua:"),
        ("Swedish", "Not on first names", "Dear Markus Frei,", "On your side:"),
    ],
)
def test_the_mail_has_the_clients_language_and_form_of_address(bank, language, manner, greeting, theirs):
    bank.sync(language=language)
    talk(bank, task("Send the deed", MARKUS), said("personal-details", manner))
    draft = mail(with_every_tick())
    lines = draft.text.splitlines()
    assert lines[0] == greeting
    assert theirs in lines
    assert draft.needs_translating == (language != "Swedish")


def test_no_tick_puts_an_internal_confidential_or_unconfirmed_point_into_the_mail(bank):
    talk(
        bank,
        task("Prepare the pension plan"),
        task("Send his file to compliance"),
        task("Prepare the source of funds check"),
        said("stated-goals", "He wants to separate", handling_rule="do not mention"),
        said("stated-goals", "He wants a flat in town"),
        task("Send the fee to CH93 0076 2011 6238 5295 7"),
        said("relationship-health", "He is getting tiresome"),
        said("pipeline", "We could win the rest"),
    )
    talk(bank, said("planned-outflows", "He buys a vineyard"), confirm=False)
    assert [line.text for line in mail(with_every_tick()).lines] == ["Prepare the pension plan"]


def test_nothing_of_the_advisors_own_notes_starts_ticked(bank):
    remarks = [task("Send the old skinflint a lowball offer"), said("promises", "Could go down to 0.7%", owner=ANNA)]
    talk(bank, task("Send the brochure"), *remarks)
    assert mail().lines == []
    assert len(mail(with_every_tick()).lines) == 3


@pytest.mark.parametrize(("third", "ticked"), [([], 2), (["Eva Frei"], 2), (["Otto Graf"], 1)])
def test_the_advisors_words_start_ticked_only_if_no_outsider_was_in_the_talk(bank, third, ticked):
    household(bank, WIFE)
    theirs = task("I will look for the deed", MARKUS, by=MARKUS)
    talk(bank, task("I will work out the pension plan"), theirs, speakers=[ANNA, MARKUS, *third])
    assert len(mail().lines) == ticked
    assert "deed" in mail().text


def test_what_the_client_said_in_a_transcript_is_quoted(bank):
    talk(bank, said("stated-constraints", "I want no weapons.", MARKUS), speakers=[ANNA, MARKUS])
    assert "I have noted the following:\n- “I want no weapons.”" in mail().text


def test_nothing_starts_ticked_from_a_transcript_in_which_the_client_did_not_speak(bank):
    promise = said("promises", "We can go down to 0.7%", owner=ANNA)
    talk(bank, promise, task("I'll send you his file, he is difficult"), speakers=[ANNA, "Otto Graf"])
    assert len(drafts()["offers"]) == 2
    assert mail().lines == []


def test_the_mail_goes_to_the_holders_who_were_there(bank):
    household(bank, WIFE, SON)
    talk(bank, speakers=[ANNA, "Eva Frei"])
    assert addresses() == ["eva@frei.example"]
    assert addresses_with_every_tick() == ["eva@frei.example", "markus@frei.example"]


@pytest.mark.parametrize(
    "rule",
    [
        {"field": "disclosure", "cells": {"person": "Tim", "may_be_told": "nothing"}},
        {"field": "stated-goals", "cells": {"handling_rule": "do not mention to Tim"}},
        {"field": "stated-goals", "cells": {"handling_rule": "do not mention to my son"}, "said_by": MARKUS},
    ],
)
def test_even_an_unconfirmed_rule_bars_somebody_who_was_there(bank, rule):
    household(bank, SON)
    talk(bank, speakers=[ANNA, MARKUS, "Tim Frei"])
    assert "tim@frei.example" in addresses_with_every_tick()
    bank.record(make_fact(text="He must not know", **rule))
    assert addresses_with_every_tick() == ["markus@frei.example"]


def test_the_clients_address_is_barred_if_it_is_that_of_somebody_who_must_not_know(bank):
    household(bank, ("Nadia Roth", "Assistant", "markus@frei.example"))
    talk(bank, said("family", "He is separating", handling_rule="do not mention to Nadia"))
    assert addresses_with_every_tick() == []


def test_after_a_confidence_nothing_starts_ticked_for_two_holders(bank):
    household(bank, WIFE)
    secret = said("family", "He may separate", handling_rule="do not mention")
    talk(bank, task("Send the list of lawyers"), secret, speakers=[ANNA, MARKUS, "Eva Frei"])
    assert len(addresses()) == 2
    assert mail().lines == []


def test_a_relatives_wish_is_not_shown_as_the_clients(bank):
    household(bank, SON)
    wishes = [("Please ring me", MARKUS), ("Write to me alone", "Tim Frei")]
    talk(bank, *(said("communication-preferences", text, by) for text, by in wishes))
    assert [fact.text for fact in drafts()["wishes"]] == ["Please ring me"]


def test_ticks_start_afresh_when_the_readers_change(bank):
    household(bank, WIFE)
    talk(bank, task("Push him on the mandate"), speakers=[ANNA, MARKUS, "Otto Graf"])
    [wife] = [recipient for recipient in drafts()["allowed"] if recipient.name == "Eva Frei"]
    assert len(mail(with_every_tick()).lines) == 1
    assert mail(f"{with_every_tick()}&to={wife.id}").lines == []


@pytest.mark.parametrize("cell", ["eva@frei.example, x@other.example", "eva@frei.example?bcc=x@other.example"])
def test_a_cell_that_is_more_than_one_address_is_no_recipient(bank, cell):
    household(bank, ("Eva Frei", "Joint holder", cell))
    talk(bank)
    assert addresses_with_every_tick() == ["markus@frei.example"]


def test_the_link_and_the_file_hold_the_same_unsent_mail_and_no_further_header(bank):
    bank.sync(language="de")
    talk(bank, task("Send the form &bcc=x@other.example für März"))
    draft = mail(with_every_tick())

    link = urlsplit(draft.mailto)
    assert link.path == "markus@frei.example"
    assert parse_qs(link.query) == {"subject": [draft.subject], "body": [draft.text.replace("\n", "\r\n")]}

    file = email.message_from_bytes(base64.b64decode(draft.file_link.partition(",")[2]), policy=email.policy.default)
    assert (file["To"], file["X-Unsent"], file["Bcc"]) == ("markus@frei.example", "1", None)
    assert file["Subject"] == "Unser Gespräch vom 2. März 2026"
    assert file.get_content().splitlines() == draft.text.splitlines()
    assert "&bcc=" in draft.text


def test_a_mail_that_is_too_long_for_a_link_is_only_a_file(bank):
    talk(bank, *(task(f"Send part {number} of the {'long ' * 30}report") for number in range(9)))
    draft = mail(with_every_tick())
    assert len(draft.lines) == 9
    assert draft.mailto == ""


def test_a_permission_that_has_ended_lets_nobody_get_the_mail(bank):
    household(bank, SON)
    talk(bank, said("disclosure", "Tim may hear it all", person="Tim Frei", may_be_told="everything", ended="yes"))
    assert addresses_with_every_tick() == ["markus@frei.example"]


def test_an_internal_word_in_a_further_cell_keeps_the_point_out(bank):
    talk(bank, said("advice", "Sell the gold", rationale="Compliance is uneasy about it"))
    assert mail(with_every_tick()).lines == []
