import pytest

from memory.models import Client
from tests.remy.api.conftest import CANDIDATE, STEP
from tests.remy.compliance.conftest import Officer


def revision():
    return Client.objects.get(pk="C-1").revision


def test_a_candidate_is_held_on_one_card_that_names_a_tool(bank, tool, client):
    first = tool.propose()
    written = revision()
    again = tool.propose()
    [card] = bank.cards()
    [fact] = bank.facts(field="interests")
    assert first["outcome"] == "ask advisor"
    assert again["outcome"] == "corroborate"
    assert revision() == written
    for outcome in (first, again):
        assert outcome["card"] == card.id
        assert outcome["fact"] == fact.id
    assert fact.status == "held"
    assert fact.confidence == "unconfirmed"
    assert fact.origin == "source-file"
    assert fact.confirmed_by == ""
    client.force_login(bank.advisor)
    assert "tool-proposal" in client.get("/today/", follow=True).text
    assert bank.problems() == []

    bank.answer("decline")
    assert tool.propose()["outcome"] == "not stored"
    assert bank.cards() == []


def test_a_tools_word_is_not_saved_unasked(bank, tool):
    outcome = tool.propose(STEP, quote="Please send me the fee schedule.", basis="client-stated")
    assert outcome["outcome"] == "ask advisor"
    assert bank.standing("next-steps") == {"Send the fee schedule": "held"}


def test_a_tool_cannot_save_its_word_by_repeating_it(bank, tool):
    tool.propose(STEP)
    tool.propose(STEP, source_ref="crm-2", source_date="2026-03-03")
    assert bank.standing("next-steps") == {"Send the fee schedule": "held"}


def test_a_policy_from_before_the_setting_trusts_no_tool(bank, tool):
    Officer("colin", "compliance").publish("conflict-policy", "- From a tool: no\n", "")
    assert tool.propose(STEP)["outcome"] == "ask advisor"


def test_the_allowlist_holds_for_a_trusted_tool_but_never_for_an_amount(bank, tool):
    Officer("colin", "compliance").publish("conflict-policy", "From a tool: no", "From a tool: yes")
    assert tool.propose(STEP)["outcome"] == "add"
    assert tool.propose(STEP, text="Wire CHF 90,000 to the notary", source_ref="crm-2")["outcome"] == "ask advisor"


def test_a_candidate_can_only_dispute_a_core_value(bank, tool):
    outcome = tool.propose(field="tax-residence", text="Portugal")
    assert [(card.id, card.kind) for card in bank.cards()] == [(outcome["card"], "core")]
    assert bank.standing("tax-residence") == {"Switzerland": "current disputed", "Portugal": "held disputed"}


def test_excluded_words_are_stored_from_no_argument(bank, tool, caplog):
    ill = "He was diagnosed with diabetes"
    for name, changes in {
        "text": {"text": ill},
        "quote": {"quote": f"Send the fee schedule. {ill}."},
        "cells.owner": {"cells": {"owner": ill}},
        "said_by": {"said_by": "Markus, who has diabetes"},
        "source_ref": {"source_ref": "notes/clientDiabetesDiagnosis_7"},
    }.items():
        answer = tool.propose(STEP, **changes)
        assert answer["outcome"] == "not stored"
        assert answer["reason"].endswith(f"in: {name}.")
    assert "diabetes" not in bank.written() + caplog.text.lower()
    assert bank.facts(field="next-steps") == []
    assert bank.page("changes").count("did not store a passage") > 0


def test_what_is_invalid_is_named_and_writes_nothing(tool):
    before = revision()
    closed = ("interaction-log", "meetings", "documents", "screening-findings", "household", "nothing")
    for name, changes in [
        *(("field", {"field": field}) for field in closed),
        *((key, {key: "x"}) for key in ("origin", "confirmation", "basis", "amount", "due", "source_date")),
        ("text", {"text": " \n"}),
        ("text", {"text": "a\x00b"}),
        ("text", {"text": "long " * 61}),
        ("due", {"due": "9999"}),
        ("source_date", {"source_date": "2199-01-01"}),
        ("cells", {"cells": {"colour": "red"}}),
        ("cells.state", {"cells": {"state": "perhaps"}}),
    ]:
        assert list(tool.propose(STEP, status=422, **changes)["problems"]) == [name]
    assert revision() == before


def test_the_listed_fields_say_what_a_candidate_may_hold(tool):
    fields = {field["id"]: field for field in tool("fields")["items"]}
    assert "open" in fields["next-steps"]["cells"]["state"]
    assert CANDIDATE["field"] in fields
    assert fields.keys().isdisjoint({"interaction-log", "screening-findings"})


@pytest.mark.parametrize("text", [CANDIDATE["text"], "He was diagnosed with diabetes"])
def test_an_archived_client_takes_nothing(tool, text):
    Client.objects.update(archived=True)
    assert "archived" in tool.propose(text=text, status=409)["error"]


def test_two_facts_from_one_quote_each_get_their_card(bank, tool):
    quote = "I collect old maps, and on Sundays I sing in a choir."
    for _ in range(2):
        tool.propose(text="Collects old maps", quote=quote)
        tool.propose(text="Sings in a choir", quote=quote)
    assert sorted(card.new.text for card in bank.cards()) == ["Collects old maps", "Sings in a choir"]
