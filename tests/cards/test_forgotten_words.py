"""A forgotten fact's words do not live on beside another fact, or in the chat."""

from datetime import date

import pytest

from memory import service
from memory.models import Client
from tests.support import PlainJudge, make_fact

QUOTE = "I keep bees and I race pigeons."


@pytest.mark.parametrize(("forgotten", "kept"), [("bees", "pigeons"), ("pigeons", "bees")])
def test_forgetting_one_half_of_a_split_takes_its_words_from_the_other(bank, client, forgotten, kept):
    bank.record(make_fact("interests", "bees and pigeons", quote=QUOTE))
    bank.edit(bank.cards()[0], {"text": "bees"}, {"text": "pigeons"})
    revision = Client.objects.get(pk="C-1").revision
    bank.forget(next(fact for fact in bank.facts(field="interests") if fact.text == forgotten))

    assert bank.standing("interests") == {kept: "current"}
    assert forgotten not in bank.page("relationship")
    assert forgotten not in str([fact.model_dump() for fact in bank.facts(revision=revision)])
    for address in ("changes/", "relationship/versions/2/", "relationship/versions/3/"):
        assert forgotten not in client.get(f"/clients/C-1/{address}").text
    assert bank.problems() == []


def test_the_chat_withholds_what_was_forgotten_and_keeps_the_rest(bank, client):
    exchange = bank.say("Thanks for the coffee.")
    message = exchange.message
    message.text = f"Lunch today. {QUOTE}"
    message.save()
    fact = make_fact("interests", "bees", kind="chat", on=date(2026, 3, 2), quote=QUOTE)
    fact = fact.but(sources=(fact.source.but(ref=str(message)),))
    service.propose(bank.advisor, "C-1", [fact], judge=PlainJudge())
    bank.answer("add")
    bank.forget(fact)
    assert "Lunch today. [withheld]" in client.get("/chat/?client=C-1").text
