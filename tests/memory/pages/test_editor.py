"""The form behind Edit and Correct, through the web and with the real reader."""

import pytest
from lxml import html

from memory.models.contents import AnswerRow
from memory.text.values import Amount, When
from tests.support import make_fact

HTMX = {"HX-Request": "true"}
ASSETS = "held-away-assets"
LONG = "We talked it over with the children at Christmas, and we now think that we would rather keep the house in Flims"


def inputs_of(response):
    """Return what a browser would send from the editor, and from the form around it."""
    [editor] = html.fromstring(response.text).xpath("//*[@id='editor']")
    scope = next(editor.iterancestors("form"), editor)
    values = {}
    for entry in scope.xpath(".//input | .//select | .//textarea"):
        values[entry.name] = (entry.value or "").strip()
    return values


def choices_of(response, name):
    return html.fromstring(response.text).xpath(f"//select[@name='{name}']//option/@value")


class Form:
    """An open form, which keeps its inputs as a browser does."""

    def __init__(self, client, address):
        self.client = client
        self.address = address
        self.response = client.get(address, headers=HTMX)
        self.values = inputs_of(self.response)

    def redraw(self, step, **typed):
        self.response = self.client.post(self.address, self.values | typed | {"redraw": step}, headers=HTMX)
        self.values = inputs_of(self.response) | {"seen": self.values["seen"]}

    def save(self, **typed):
        return self.client.post(self.address, self.values | typed, follow=True).text


@pytest.fixture
def edit(bank, client):
    def edit(fact):
        bank.record(fact)
        [card] = bank.cards()
        return Form(client, f"/cards/{card.id}/edit/")

    return edit


def flat(text):
    return make_fact(ASSETS, text, amount=Amount.parse("CHF 2,500,000"), quote=text)


def test_the_fields_on_offer_are_those_that_a_person_can_state(edit):
    form = edit(make_fact("interests", "Golf"))
    offered = set(choices_of(form.response, "field"))
    assert offered >= {"interests", "promises", "connections", "tax-residence"}
    assert offered.isdisjoint({"goals", "household", "documents", "screening-findings", "interaction-log"})
    assert "<optgroup" in form.response.text


def test_changing_the_field_swaps_the_cells_and_keeps_what_was_typed(bank, edit):
    form = edit(make_fact("stated-goals", "Chalet", cells={"type": "property"}))
    files = bank.files()
    form.redraw("field", field="promises", text="Find a chalet", amount="not yet valid", cell_priority="high")
    assert choices_of(form.response, "cell_type") == []
    assert choices_of(form.response, "cell_state")[0] == ""
    assert form.values["text"] == "Find a chalet"
    assert form.values["amount"] == "not yet valid"
    assert "errorlist" not in form.response.text

    form.redraw("field", field="stated-goals")
    assert form.values["cell_type"] == "property"
    assert form.values["cell_priority"] == "high"
    assert bank.files() == files


def test_the_cells_of_the_former_field_are_not_saved(bank, edit):
    form = edit(make_fact("stated-goals", "Find a chalet", cells={"type": "property"}))
    form.redraw("field", field="promises")
    form.save(owed_by="Anna Berger")
    assert bank.facts(field="promises")[0].cells == {"owner": "Anna Berger"}


def test_cells_that_any_fact_can_have_follow_it_to_another_field_and_can_be_changed(bank, edit):
    cells = {"per": "month", "ended": "yes", "handling_rule": "do not mention"}
    form = edit(make_fact("stated-income", "Rent for the flat", cells=cells))
    form.redraw("field", field="stated-spending")
    form.save(cell_per="year", cell_ended="")
    assert bank.facts(field="stated-spending")[0].cells == {"per": "year", "handling_rule": "do not mention"}


def test_it_can_be_about_a_member_of_the_household_and_owed_by_anyone(bank, edit):
    bank.export("household", [{"client_id": "C-1", "name": "Lena Frei", "role": "daughter"}])
    bank.refresh()
    form = edit(make_fact("promises", "Send the deed", cells={"owner": "Markus Frei"}))
    assert choices_of(form.response, "about") == ["", "Lena Frei"]
    assert choices_of(form.response, "owed_by") == ["", "Anna Berger", "Markus Frei", "Lena Frei", "*"]
    assert "Write the name" in form.save(owed_by="*")
    assert "valid choice" in form.save(about="A stranger")

    form.save(about="Lena Frei", owed_by="*", owed_by_name="Sandra Meili")
    [fact] = bank.facts(field="promises")
    assert fact.person == "Lena Frei"
    assert fact.cells == {"owner": "Sandra Meili"}


@pytest.mark.parametrize("amount", ["-500000 CHF", "CHF -500,000", "−CHF 2m", "minus CHF 500"])
def test_a_negative_amount_is_refused(bank, edit, amount):
    assert "cannot be negative" in edit(flat("Flat in Arosa")).save(amount=amount)
    assert len(bank.cards()) == 1


@pytest.mark.parametrize(
    ("text", "amount", "saved"),
    [
        ("The flat is worth CHF 2.5m.", "CHF 3m", "The flat is worth CHF 3,000,000."),
        ("Die Wohnung ist 2,5 Mio. Franken wert", "CHF 250'000.-", "Die Wohnung ist CHF 250,000 wert"),
        ("The flat is worth CHF 2.5m.", "EUR 2.5m", "The flat is worth EUR 2,500,000."),
        ("The flat is worth 2.5 million.", "EUR 2.5m", "The flat is worth 2.5 million."),
        ("A flat with 2 rooms", "CHF 3m", "A flat with 2 rooms"),
    ],
)
def test_a_corrected_amount_is_corrected_in_the_wording(bank, edit, text, amount, saved):
    edit(flat(text)).save(amount=amount)
    assert bank.standing(ASSETS) == {saved: "current"}


@pytest.mark.parametrize(
    "text", ["Bought for CHF 2.5m, the flat is now worth CHF 3m", "How many million is the flat? About 2.5."]
)
def test_an_old_amount_that_cannot_be_replaced_is_pointed_out(bank, edit, text):
    assert "still names the old amount, CHF 2,500,000" in edit(flat(text)).save(amount="CHF 3m")
    assert bank.standing(ASSETS) == {text: "held"}


@pytest.mark.parametrize(
    ("text", "due", "is_refused"),
    [("Retire in 2030", "2032", True), ("Retire in 2030", "May 2030", False), ("Retire soon", "2032", False)],
)
def test_an_old_date_in_the_wording_is_pointed_out(edit, text, due, is_refused):
    page = edit(make_fact("stated-goals", text, due=When(2030))).save(due=due)
    assert ("still names the old date, 2030" in page) == is_refused


def test_a_figure_changed_in_the_wording_alone_is_pointed_out(edit):
    assert "now says CHF 3,000,000" in edit(flat("Flat worth CHF 2.5m")).save(text="Flat worth CHF 3m")


@pytest.mark.parametrize("due", [When(2031), When(2031, 5), When(2031, 3, 4)])
def test_a_card_saved_as_it_was_counts_as_accepted(edit, due):
    edit(make_fact("stated-goals", "Retire", due=due, amount=Amount.parse("500"), cells={"type": "other"})).save()
    assert AnswerRow.objects.get().verdict == "accepted"


def test_a_split_starts_from_what_was_typed_and_saves_two_facts_from_one_quote(bank, client, edit):
    form = edit(flat("I own a flat in Arosa worth CHF 2.5m and a boat worth CHF 80,000."))
    form.redraw("split", due="2027")
    assert form.values["second-text"] == form.values["text"]
    assert form.values["second-due"] == "2027"

    boat = {"second-text": "A boat worth CHF 80,000", "second-amount": "CHF 80,000"}
    for _ in range(2):
        assert "Saved as two facts." in form.save(text="A flat in Arosa", **boat)
    assert bank.standing(ASSETS) == {"A flat in Arosa": "current", "A boat worth CHF 80,000": "current"}
    assert "A flat in Arosa" in client.get("/answered/").text


def test_the_second_part_can_be_removed_again(edit):
    form = edit(flat("A flat"))
    form.redraw("split")
    form.redraw("join")
    assert "second-text" not in form.values


def test_an_excluded_wording_is_refused_and_the_form_stays_open(bank, edit):
    page = edit(flat("A flat")).save(text="He sells the flat because he has been diagnosed with cancer")
    assert "never stores" in page
    assert 'id="editor"' in page
    assert "cancer" not in bank.written()


def test_an_edit_that_now_conflicts_shows_that_card(bank, edit):
    bank.accept(flat("Our flat in Arosa is worth CHF 2,500,000."))
    form = edit(make_fact("interests", "Arosa"))
    page = form.save(field=ASSETS, text="Our flat in Arosa is worth CHF 3,000,000.", amount="CHF 3m")
    assert "needs your answer" in page
    assert "Use CHF 3,000,000" in page


def test_a_stale_card_is_refused_without_its_form(bank, edit):
    form = edit(flat("A flat"))
    bank.answer("open")
    page = form.save(text="A house", list="waiting")
    assert "This card has changed" in page
    assert 'id="editor"' not in page


def test_a_line_of_the_chats_checklist_is_edited_in_the_chat(bank, client):
    [card] = bank.say("He has taken up sailing.").cards
    form = Form(client, f"/cards/{card.id}/edit/?list=chat&client=C-1")
    page = form.save(text="Sails on Lake Zug")
    assert "A note for the CRM" in page
    assert bank.standing("interests") == {"Sails on Lake Zug": "current"}


def test_a_correction_is_saved_in_one_click_and_offers_undo(bank, client):
    fact = flat("A flat worth CHF 2.5m")
    bank.accept(fact)
    form = Form(client, f"/clients/C-1/facts/{fact.id}/correct/")
    form.save(amount="CHF 3m")
    page = form.save(amount="CHF 3m")
    assert bank.standing(ASSETS) == {"A flat worth CHF 2.5m": "history", "A flat worth CHF 3,000,000": "current"}
    assert "has changed since you opened it" in form.save(amount="CHF 4m")

    [undo] = html.fromstring(page).xpath("//*[@role='status']/form/@action")
    assert "Undone." in client.post(undo, follow=True).text
    assert bank.standing(ASSETS) == {"A flat worth CHF 2.5m": "current"}


@pytest.mark.parametrize(
    ("old", "new", "labels"),
    [
        ({}, {}, ["Use the new one", "Keep the one on file"]),
        ({"due": When(2030)}, {"due": When(2032, 3)}, ["Use March 2032", "Keep 2030"]),
        ({"amount": Amount.parse("CHF 1")}, {"amount": Amount.parse("CHF 2")}, ["Use CHF 2", "Keep CHF 1"]),
        (
            {"amount": Amount.parse("CHF 1"), "cells": {"up_to": "CHF 3"}},
            {"amount": Amount.parse("CHF 1")},
            ["Use CHF 1", "Keep CHF 1 to 3"],
        ),
    ],
)
def test_a_button_names_the_figure_that_differs_and_never_the_text(bank, old, new, labels):
    bank.accept(make_fact("stated-goals", f"house: {LONG}", **old))
    bank.record(make_fact("stated-goals", f"house: {LONG} for good", **new))
    [card] = bank.cards()
    assert [button.label for button in card.buttons[:2]] == labels


@pytest.mark.parametrize(("quote", "is_shown"), [(f"{LONG}.", False), (f"Well. {LONG}, he said.", True)])
def test_a_card_prints_its_quote_only_if_it_says_more(bank, client, quote, is_shown):
    bank.record(make_fact("stated-goals", LONG, quote=quote))
    assert ("<blockquote>" in client.get("/today/").text) == is_shown
