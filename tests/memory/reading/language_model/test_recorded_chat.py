"""Three questions through the chat, with the queries and claims that a large model gave for them."""

from pathlib import Path

import yaml

from memory import service
from memory.models import Client
from memory.text.values import Amount, When
from tests.memory.reading.fake_llm import claims, completion
from tests.support import PlainJudge, make_fact

RECORDED = yaml.safe_load(Path(__file__).with_name("recorded_chat.yaml").read_text(encoding="utf-8"))
EXCHANGES = {exchange["question"]: exchange for exchange in RECORDED["exchanges"]}


def recorded_queries(request):
    return completion(EXCHANGES[request.material["question"]]["queries"])


def recorded_claims(request):
    """Cite each fact by the number that it has in this request. One that the queries did not fetch has none."""
    written = []
    for claim in EXCHANGES[request.material["question"]]["claims"]:
        given = request.material["facts"]
        numbers = [fact["fact"] for fact in given if any(text in fact["text"] for text in claim["cites"])]
        written.append((claim["text"], numbers))
    return claims(*written)


def as_fact(entry):
    amount = Amount.parse(entry["amount"]) if "amount" in entry else None
    due = When.parse(entry["due"]) if "due" in entry else None
    return make_fact(entry["field"], entry["text"], on=entry["said"], amount=amount, due=due)


def test_recorded_queries_fetch_the_cited_facts_and_recorded_claims_pass_the_checks(bank, llm, settings):
    bank.refresh()
    Client.objects.filter(pk="C-1").update(name=RECORDED["client"])
    service.record_facts("C-1", [as_fact(entry) for entry in RECORDED["facts"]], judge=PlainJudge())
    settings.REMY_LLM_USES = "chat"
    llm.planner = recorded_queries
    llm.writer = recorded_claims

    for question, exchange in EXCHANGES.items():
        [answer] = bank.say(question).answers
        assert [claim.text for claim in answer.claims] == [claim["text"] for claim in exchange["claims"]]
        assert exchange["claims"][0]["cites"][0] in [hit.fact.text for hit in answer.facts]
