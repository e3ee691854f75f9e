"""With the use `chat`, the model chooses the typed queries and words the answer, and Remy holds it to the rows."""

import json

import pytest

from cards.chat.earlier_answers import CLAIM_DROPPED, CLAIM_OUTDATED, MODEL_FAILED
from cards.chat.history import transcript
from cards.models import Message
from memory import service
from memory.models import Client
from memory.reading.language_model.usage_counts import take_unrecorded_usage
from memory.text.values import Amount
from remy.models import DailyCount
from tests.memory.reading.fake_llm import claims, error, queries
from tests.remy.compliance.conftest import Officer
from tests.support import PlainJudge, make_fact

HIS_ASSETS = {"filters": [{"fields": ["held-away-assets"]}], "clients": ["Markus Frei"]}


@pytest.fixture
def flat(bank, llm, settings):
    """Markus Frei owns a flat and a vineyard, which are facts 1 and 2 of a request."""
    bank.refresh()
    flat = make_fact("held-away-assets", "Flat in Arosa", amount=Amount.parse("CHF 900,000"))
    bank.accept(flat)
    bank.accept(make_fact("held-away-assets", "Vineyard in Sion", amount=Amount.parse("CHF 600,000")))
    settings.REMY_LLM_USES = "chat"
    llm.planner = lambda request: queries(HIS_ASSETS)
    llm.writer = lambda request: claims(("He has a flat in Arosa, worth CHF 900,000.", [1]))
    return flat


def answer_to(bank, question="What does he own?", client="C-1"):
    [answer] = bank.say(question, client).answers
    return answer


def sent(llm):
    return json.dumps([request.material for request in llm.requests])


def test_two_calls_give_a_claim_with_its_source(bank, llm, flat, client):
    assert [hit.fact.id for hit in answer_to(bank).facts] == [flat.id]
    assert [request.kind for request in llm.requests] == ["queries", "claims"]
    client.force_login(bank.advisor)
    page = client.get("/chat/?client=C-1").text
    assert "He has a flat in Arosa, worth CHF 900,000.<sup>1</sup>" in page
    assert f"/clients/C-1/facts/{flat.id}/" in page
    assert len(llm.requests) == 2


def test_the_chats_calls_reach_the_daily_counts(bank, llm, flat, client):
    take_unrecorded_usage()
    DailyCount.objects.all().delete()
    client.force_login(bank.advisor)
    answer_to(bank)
    client.get("/chat/")
    page = Officer("ada", "admin").get("activity/")
    assert page.context["call_count"] == 2


def test_no_id_and_no_other_clients_name_is_sent(bank, llm, flat):
    answer_to(bank)
    assert flat.id not in sent(llm)
    assert "C-1" not in sent(llm)
    assert "Senn" not in sent(llm)


def test_nothing_is_sent_unless_the_bank_allows_chat(bank, llm, flat, settings):
    settings.REMY_LLM_USES = "read,write"
    assert answer_to(bank).query is not None
    assert llm.requests == []


@pytest.mark.parametrize(
    "false_claim",
    [("His vineyard is worth CHF 700,000.", [2]), ("His vineyard is in Lavaux.", [2]), ("He has a yacht.", [])],
)
def test_a_claim_that_its_citations_do_not_bear_out_is_dropped(bank, llm, flat, false_claim):
    llm.writer = lambda request: claims(("He has a flat in Arosa.", [1]), false_claim)
    answer = answer_to(bank)
    assert [claim.text for claim in answer.claims] == ["He has a flat in Arosa."]
    assert answer.notes == [CLAIM_DROPPED]
    assert false_claim[0] not in str(Message.objects.get().reply)


def test_remy_adds_up_what_the_model_cites(bank, llm, flat):
    llm.planner = lambda request: queries(HIS_ASSETS | {"total": True})
    llm.writer = lambda request: claims(("He has a flat and a vineyard.", [1, 2]))
    assert answer_to(bank).sentence == "CHF 1,500,000 in all."


def test_no_claim_means_no_data(bank, llm, flat):
    llm.writer = lambda request: claims()
    answer = answer_to(bank, "Does he own a racehorse?")
    assert answer.sentence == "No data on file."
    assert answer.facts == []


@pytest.mark.parametrize(
    ("call", "response"),
    [
        ("planner", error(400, "content_filter")),
        ("planner", queries({"filters": [{"fields": ["yachts"]}]})),
        ("planner", queries({"order": "by colour"})),
        ("writer", error(400, "too long")),
        ("writer", claims(("He has a yacht.", []))),
    ],
)
def test_the_built_in_answer_stands_if_the_model_fails(bank, llm, flat, call, response):
    setattr(llm, call, lambda request: response)
    answer = answer_to(bank, "Does he own a vineyard?")
    assert [hit.fact.text for hit in answer.facts] == ["Vineyard in Sion"]
    assert MODEL_FAILED in answer.notes


def test_the_model_reaches_only_the_users_clients(bank, llm, flat, otto):
    bank.advisor = otto
    llm.planner = lambda request: queries(HIS_ASSETS, HIS_ASSETS | {"clients": ["C-1"]}, HIS_ASSETS | {"clients": []})
    assert answer_to(bank, "What does Markus Frei own?", "").facts == []
    assert "Arosa" not in sent(llm)


def test_an_excluded_question_is_not_sent(bank, llm, flat):
    assert bank.say("Did he pay the flat with the card 4111 1111 1111 1111?").reply.excluded
    assert llm.requests == []


def test_a_stored_fact_that_the_screen_now_drops_is_not_sent(bank, llm, flat):
    service.record_facts("C-1", [make_fact("interests", "Pays with 4111 1111 1111 1111")], judge=PlainJudge())
    llm.planner = lambda request: queries(HIS_ASSETS | {"filters": [{}]})
    answer = answer_to(bank, "Does he own a vineyard?")
    assert "Vineyard in Sion" in sent(llm)
    assert "4111" not in sent(llm)
    assert "not shown: 1" in answer.notes[0]


def test_a_claim_goes_with_the_fact_that_it_cites(bank, llm, flat):
    answer_to(bank)
    bank.forget(flat)
    [exchange] = transcript(bank.advisor, Client.objects.get(pk="C-1"))
    [answer] = exchange.answers
    assert "Arosa" not in str(answer.lines())
    assert answer.notes == [CLAIM_OUTDATED]


@pytest.mark.django_db(transaction=True)
def test_a_purge_reaches_the_models_words(bank, llm, flat):
    llm.writer = lambda request: claims(("He has an apartment in the mountains.", [1]))
    answer_to(bank, "What does Markus Frei own?", "")
    assert "apartment" in str(list(Message.objects.values()))
    Officer("colin", "compliance").purge(flat)
    assert "apartment" not in str(list(Message.objects.values()))
