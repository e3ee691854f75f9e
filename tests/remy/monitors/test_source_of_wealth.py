"""The source of wealth monitor weighs what a client claims against the evidence."""

import pytest
from django.utils import timezone

from cards.today.watch_column import WatchList
from memory.access import book_of
from memory.facts.currency_conversion import Rates
from memory.facts.source_of_wealth import reconcile
from memory.models import Clue
from policies.loading import rulebook
from tests.support import make_fact

CONTRACT = {
    "SharePurchaseAgreement.txt": "Share purchase agreement\n\nThe price is CHF 3,000,000, with a fee of CHF 9,000."
}


@pytest.fixture
def bank(bank):
    bank.export_clients(managed_assets="CHF 5,000,000")
    return bank


@pytest.fixture
def claimed(bank):
    bank.night("My wealth comes from selling my company for CHF 3m.")
    return bank


def components(bank):
    """Return the status, kind, amount and coverage of each component that is not history."""
    found = []
    for fact in bank.facts(field="wealth-origin"):
        if fact.status != "history":
            amount = str(fact.amount or "")
            found.append((fact.status, fact.cells["component"], amount, fact.cells["evidence_coverage"]))
    return found


def figures(bank):
    """Return the wealth, and what of it is evidenced, claimed and unexplained, in thousands."""
    [gap] = reconcile(bank.facts(), Rates())
    return [int(amount.value) // 1000 for amount in (gap.wealth, gap.evidenced, gap.claimed, gap.remainder)]


def test_a_clients_word_is_no_evidence_however_often_it_is_written_down(claimed, client, colin):
    claimed.mail("As I said, my wealth comes from selling my company for CHF 3m.", on="2026-03-05")
    claimed.put("anna/Notes on the sale agreement.txt", "Markus Frei\n\nHe sold his company for CHF 3,000,000.")
    run = claimed.monitor("sow")
    assert {coverage for *_, coverage in components(claimed)} == {"none"}
    assert figures(claimed) == [5000, 0, 3000, 2000]
    assert run.state == "complete"
    assert "**Unexplained** · CHF 2,000,000 · _proposed_" in claimed.page("sow")
    for text in (
        claimed.brief().markdown(),
        client.get("/clients/C-1/sow/").text,
        colin.get("findings/", show="wealth").text,
    ):
        assert "CHF 2,000,000" in text


def test_a_document_with_the_amount_covers_a_proposal_in_full(claimed):
    claimed.mail("Here it is.", attach=CONTRACT)
    claimed.monitor("sow")
    assert ("held", "business sale", "CHF 3,000,000", "full") in components(claimed)
    assert figures(claimed) == [5000, 3000, 0, 2000]
    before = claimed.files()
    claimed.monitor("sow")
    assert claimed.files() == before


def test_a_documents_sum_is_not_put_into_the_clients_mouth(bank):
    bank.record(make_fact("wealth-origin", "Sold the company", cells={"component": "business sale"}))
    bank.mail("Here it is.", attach=CONTRACT)
    bank.monitor("sow")
    assert ("held", "business sale", "", "partial") in components(bank)


@pytest.mark.parametrize("price", ["CHF 1,000,000", "EUR 3,000,000"])
def test_another_amount_or_currency_is_never_full_coverage(claimed, price):
    claimed.mail("Here it is.", attach={"Sale agreement.txt": f"Signed in Zug.\n\nTotal: {price}"})
    claimed.monitor("sow")
    assert figures(claimed)[1] == 0
    assert [card.kind for card in claimed.cards()] == ["conflict"] or components(claimed)[0][3] == "partial"


@pytest.mark.parametrize(("option", "coverage"), [("update", "full"), ("keep", "none")])
def test_what_the_advisor_confirmed_changes_only_by_their_answer(claimed, option, coverage):
    claimed.answer("add")
    claimed.mail("Here it is.", attach=CONTRACT)
    claimed.monitor("sow")
    assert "evidence coverage" not in claimed.brief().markdown()
    assert ("current", "business sale", "CHF 3,000,000", "none") in components(claimed)
    [card] = [card for card in claimed.cards() if card.kind == "conflict"]
    assert [button.label for button in card.buttons[:2]] == ["Use “full”", "Keep “none”"]
    claimed.answer(option, card)
    claimed.monitor("sow")
    assert components(claimed) == [("current", "business sale", "CHF 3,000,000", coverage)]


def test_core_data_and_documents_propose_what_the_client_never_said(bank):
    bank.export("income", [{"client_id": "C-1", "source": "Salary", "amount": "CHF 300000"}])
    bank.put("anna/Erbschein Markus Frei.txt", "Bezirksgericht Meilen\n\nTotal: CHF 800'000")
    bank.monitor("sow")
    bank.monitor("sow")
    assert sorted(components(bank)) == [
        ("held", "employment", "", "partial"),
        ("held", "inheritance", "CHF 800,000", "full"),
    ]
    for card in bank.cards():
        bank.answer("decline", card)
    bank.monitor("sow")
    assert components(bank) == []


def test_a_public_report_is_partial_evidence_and_outlasts_an_outage(claimed, web):
    web.publish("Markus Frei sells his logistics company for CHF 3m")
    claimed.monitor("sow")
    web.suspended = web.engines
    assert claimed.monitor("sow").state == "partial"
    assert components(claimed) == [("held", "business sale", "CHF 3,000,000", "partial")]
    assert claimed.facts(field="wealth-origin")[0].sources[-1].link == "https://news.example/a/1"


def test_debts_count_and_currencies_are_kept_apart(bank):
    def fact(field, amount, **more):
        return make_fact(field, "x", amount=amount, status="current", **more)

    facts = [fact("managed-assets", "CHF 5,000"), fact("liabilities", "CHF 1,000"), fact("held-away-assets", "EUR 900")]
    facts.append(fact("wealth-origin", "EUR 2,000", cells={"evidence_coverage": "full"}))
    assert [str(gap.remainder) for gap in reconcile(facts, Rates())] == ["CHF 4,000", "EUR 0"]


def test_a_debt_is_no_wealth_and_a_forgotten_document_no_evidence(bank):
    bank.put("anna/Erbschein Markus Frei.txt", "Meilen\n\nThe estate owes CHF 4,000,000. Total: CHF 50,000")
    bank.refresh()
    assert "4,000,000" not in str(list(Clue.objects.values()))
    assert Clue.objects.exists()
    bank.forget(*bank.facts(field="documents"))
    bank.monitor("sow")
    assert not any(fact.monitor for fact in bank.facts())


def watched(bank, visitors):
    watch = WatchList(book_of(bank.advisor), timezone.localdate(), rulebook()).by_client(visitors)
    return [gap.summary for _, theirs in watch for gap in theirs.gaps]


def test_the_brief_names_wealth_that_is_wholly_unexplained_unless_kyc_is_complete(bank):
    bank.refresh()
    assert "Nothing on file yet accounts for CHF 5,000,000" in bank.brief().markdown()
    bank.export_clients(managed_assets="CHF 5,000,000", kyc_status="Complete")
    assert "Nothing on file yet accounts" not in bank.brief().markdown()


def test_watch_names_wholly_unexplained_wealth_only_for_todays_visitors(bank):
    bank.refresh()
    assert watched(bank, ["C-1"]) == ["all of CHF 5,000,000 is unexplained"]
    assert watched(bank, []) == []


def test_wealth_made_in_another_currency_is_not_comparable(bank, colin):
    bank.refresh()
    bank.record(make_fact("wealth-origin", "Sold the mill", amount="EUR 6,000,000"))
    verdict = "all of CHF 5,000,000 is not comparable with an origin of EUR 6,000,000"
    assert verdict in bank.brief().markdown()
    assert watched(bank, ["C-1"]) == [verdict]
    assert "Unexplained" not in bank.page("sow")
    assert "CHF 5,000,000 against EUR 6,000,000" in colin.get("findings/", show="wealth").text


def test_a_component_that_is_used_up_in_its_own_currency_explains_no_other(bank):
    amounts = {"managed-assets": "CHF 700", "held-away-assets": "USD 200", "wealth-origin": "USD 200"}
    facts = [make_fact(field, "x", amount=amount, status="current") for field, amount in amounts.items()]
    assert reconcile(facts, Rates())[0].summary == "all of CHF 700 is unexplained"


def test_the_banks_rates_make_currencies_comparable_and_their_date_is_given(bank, colin, client):
    bank.put("core/rates.csv", "from,to,rate,date\nEUR,CHF,0.9,2026-03-02\n")
    bank.refresh()
    bank.accept(
        make_fact("wealth-origin", "Sold the mill", amount="EUR 3,000,000"),
        make_fact("held-away-assets", "A flat in Lyon", amount="EUR 1,000,000"),
    )
    assert watched(bank, ["C-1"]) == ["CHF 3,200,000 of CHF 5,900,000 is unexplained"]
    screens = [
        bank.brief().markdown(),
        client.get("/clients/C-1/sow/").text,
        colin.get("findings/", show="wealth").text,
    ]
    for text in screens:
        assert "CHF 3,200,000" in text
        assert "rates of 2 Mar 2026" in text
    assert "EUR 3,000,000" in bank.page("sow")


def test_the_reference_currency_is_used_and_one_without_a_rate_stays_apart(bank):
    bank.export_clients(managed_assets="CHF 4,500,000", reference_currency="EUR")
    bank.put("core/rates.csv", "from,to,rate,date\nEUR,CHF,0.9,2026-03-02\n")
    bank.refresh()
    bank.accept(make_fact("held-away-assets", "A flat in Bath", amount="GBP 700,000"))
    assert watched(bank, ["C-1"]) == ["all of EUR 5,000,000 is unexplained", "all of GBP 700,000 is unexplained"]
