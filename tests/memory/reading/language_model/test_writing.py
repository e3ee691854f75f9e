import json
from dataclasses import replace
from datetime import date

import pytest

from memory.reading.language_model.commissions import Claim, Commission, Given
from memory.reading.reader import Reader
from policies.loading import rulebook
from tests.memory.reading.fake_llm import claims

DAY = date(2026, 3, 2)
CHALET = Given("chalet-id", "Buys a chalet in Arosa · amount: CHF 1,300,000 · date: 2027-06-30", DAY)
LOAN = Given("loan-id", "Has a loan with Raiffeisen · amount: EUR 400,000", DAY)
COMMISSION = Commission("write", "Sum up.", (CHALET, LOAN), names=("Markus Frei",))


@pytest.fixture
def write(db, llm, settings):
    settings.REMY_LLM_USES = "write"

    def answer_with(text, facts, commission=COMMISSION):
        llm.writer = lambda request: claims((text, facts))
        return Reader(rulebook()).write(commission)

    return answer_with


@pytest.mark.parametrize(
    "text",
    [
        "Markus buys a chalet in Arosa for CHF 1.3 million by 30 June 2027.",
        "Sie kaufen bis zum 30. Juni 2027 ein Chalet in Arosa für CHF 1'300'000.",
    ],
)
def test_a_claim_that_its_facts_bear_out_is_kept_with_their_ids(write, text):
    assert write(text, [1]) == [Claim(text, ("chalet-id",))]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("He buys a chalet.", []),
        ("He buys a chalet.", [1, 3]),
        ("He buys a chalet in Davos.", [1]),
        ("He buys a chalet for CHF 1,400,000.", [1]),
        ("He buys a chalet for EUR 1,300,000.", [1]),
        ("He buys a chalet by 30 July 2027.", [1]),
        ("He buys a chalet with a loan from Raiffeisen.", [1]),
        ("He buys a chalet, see www.chalets.example.", [1]),
        ("He buys a chalet after his chemotherapy.", [1]),
    ],
)
def test_a_claim_is_dropped_unless_the_facts_that_it_cites_bear_it_out(write, text, facts):
    assert write(text, facts) == []


def test_no_id_is_sent(write, llm):
    write("He buys a chalet.", [1])
    [request] = llm.requests
    assert "chalet-id" not in json.dumps(request.material)


def test_nothing_is_sent_for_a_use_that_the_bank_has_not_allowed(write, llm):
    assert write("He buys a chalet.", [1], replace(COMMISSION, use="chat")) == []
    assert llm.requests == []
