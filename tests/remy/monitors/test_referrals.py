"""The referrals monitor proposes introductions, and never someone who is off limits."""

import pytest

from memory import service
from tests.support import make_fact, source

SOLD = "My old friend Solveig Brandt has just sold her software company."


def knows(bank, quote, person="Solveig Brandt", relationship="friend", **cells):
    cells |= {"person": person, "relationship": relationship}
    bank.accept(make_fact("connections", quote, quote=quote, cells=cells))


def shortlist(bank):
    return [fact for fact in bank.facts(field="introduction-shortlist") if fact.status != "history"]


def test_a_referral_counts_like_a_connection(bank):
    quote = "I would gladly introduce you to Urs Meier, who is looking for a new bank."
    bank.record(make_fact("referrals", quote, quote=quote))
    assert bank.monitor("referrals").told == ["Proposed introduction: Urs Meier (May be looking for a bank)"]


def test_from_a_mail_to_a_proposal_with_its_reason(bank, client):
    bank.night(SOLD)
    run = bank.monitor("referrals")
    [entry] = shortlist(bank)
    assert entry.text == "Solveig Brandt"
    assert entry.confirmation == "proposed"
    assert entry.source.quote == SOLD
    assert "come into money" in entry.cells["reason"]
    assert source(run, "web")["detail"] == "Switched off."
    assert "Proposed introduction: Solveig Brandt" in client.get("/today/").text
    assert "Solveig Brandt: Has come into money, or will **(proposed)**" in bank.brief().markdown()
    client.post(f"/clients/C-1/facts/{entry.id}/confirm/")
    bank.monitor("referrals")
    assert [entry.confirmation for entry in shortlist(bank)] == ["human-confirmed"]


@pytest.mark.parametrize(
    "connection",
    [
        {"quote": SOLD, "handling_rule": "only through the client"},
        {"quote": f"{SOLD} Please do not contact her."},
        {"quote": "In confidence, my friend Solveig Brandt sold her firm."},
        {"quote": "My lawyer Solveig Brandt runs her own firm.", "relationship": "adviser"},
        {"quote": "My friend Julia Senn sold her firm.", "person": "Julia Senn"},
    ],
)
def test_who_is_neither_shortlisted_nor_looked_up(bank, web, connection):
    knows(bank, **connection)
    bank.monitor("referrals")
    assert shortlist(bank) == []
    assert web.requests == []


@pytest.mark.parametrize("wish", ["Never mention Solveig to anyone.", "Please, no introductions."])
def test_a_later_wish_withdraws_the_proposal(bank, wish):
    knows(bank, SOLD)
    bank.monitor("referrals")
    bank.accept(make_fact("communication-preferences", wish, quote=wish))
    assert bank.monitor("referrals").tally == {"withdrawn": 1}
    assert shortlist(bank) == []


def test_a_dismissed_proposal_stays_dismissed(bank):
    knows(bank, SOLD)
    bank.monitor("referrals")
    service.take_back(bank.advisor, "C-1", shortlist(bank)[0].id)
    assert bank.monitor("referrals").told == []
    assert shortlist(bank) == []


def test_a_forgotten_connection_leaves_the_shortlist_at_once(bank):
    knows(bank, SOLD)
    bank.monitor("referrals")
    bank.forget(bank.facts(field="connections")[0])
    assert "Solveig" not in bank.page("referrals") + bank.brief().markdown()


def test_research_can_give_the_reason_and_says_that_it_may_be_a_namesake(bank, web):
    knows(bank, "I sail with my friend Solveig Brandt.")
    assert bank.monitor("referrals").told == []
    web.publish("Founder Solveig Brandt opens a plant")
    bank.monitor("referrals")
    web.json_is_on = False
    bank.monitor("referrals")
    assert [entry.cells["reason"] for entry in shortlist(bank)] == [
        "Owns or leads a business, if the web means the same person"
    ]


def test_a_wish_counts_though_it_is_mined_as_no_fact(bank):
    knows(bank, SOLD)
    bank.night("Merci de ne pas contacter Solveig Brandt.")
    assert bank.monitor("referrals").told == []


def test_a_reason_that_is_denied_is_none_and_a_role_is_no_name(bank):
    knows(bank, "My friend Paul Weber is happy where he is and is not looking for a new bank.", "Paul Weber")
    knows(bank, "Mein Freund Urs Keller hat seine Firma verkauft.", "Freund Urs Keller")
    bank.monitor("referrals")
    assert [entry.text for entry in shortlist(bank)] == ["Urs Keller"]
