"""The overview of a client, and the accounts of their group."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from memory.facts.currency_conversion import Rates
from memory.facts.wealth_totals import holdings_in
from memory.models import Read
from memory.models.contents import Entry
from memory.queries.typed.query import Filter, Query
from memory.queries.typed.running import run_query
from memory.text.values import Amount, When
from remy.accounts import move_book_and_cover
from tests.support import CLIENTS, make_fact


def said(field, text, **more):
    return make_fact(field, text, on=timezone.localdate(), **more)


def asset(text, amount, **more):
    return said("held-away-assets", text, amount=Amount.parse(amount), **more)


def test_the_overview_is_a_portrait_as_of_any_day(bank, client):
    today = timezone.localdate()
    bank.export("household", [{"client_id": "C-1", "name": "Tim Frei", "role": "son"}])
    bank.export("interactions", [{"client_id": "C-1", "date": today, "channel": "phone", "subject": "Mortgage"}])
    bank.refresh()
    Entry.objects.update(at=timezone.now() - timedelta(days=5))
    bank.accept(
        said("relationship-health", "Very unhappy with the fees"),
        said("disclosure", "No word to my son", cells={"person": "Tim", "may_be_told": "nothing"}),
        said("powers-of-attorney", "Eva Lang may sign", cells={"person": "Eva Lang", "power": "in force"}),
        said("stated-goals", "A chalet in Flims", due=When(today.year + 2)),
        said("promises", "Send the offer", due=When.of(today + timedelta(60))),
    )
    page = client.get("/clients/C-1/")
    portrait = page.context["portrait"]
    assert portrait.matters[0].text == "Very unhappy with the fees"
    assert [person.name for person in portrait.people] == ["Tim Frei", "Eva Lang"]
    assert "May be told nothing" in page.text
    assert [stop.lead for stop in portrait.stops] == [str(today.year + 2)]
    assert [task.fact.text for task in portrait.tasks] == ["Send the offer"]
    assert [contact.subject for contact in portrait.contacts] == ["Mortgage"]

    then = client.get("/clients/C-1/", {"as_of": today - timedelta(2)}).text
    assert "Tim Frei" in then
    for later in ("unhappy", "May be told nothing", "Flims", "Send the offer", "Mortgage"):
        assert later not in then


def test_wealth_is_added_up_only_at_the_banks_rates(bank, client):
    bank.export_clients(managed_assets="CHF 2850000", reference_currency="EUR")
    bank.refresh()
    bank.accept(
        asset("Flat", "CHF 475,000"),
        asset("Account", "EUR 500,000"),
        asset("Boat, sold", "EUR 90,000", cells={"ended": "yes"}),
        asset("Her own savings", "EUR 70,000", person="Sandra Frei"),
    )
    holdings = client.get("/clients/C-1/balance-sheet/").context["holdings"]
    assert str(holdings.elsewhere) == "EUR 500,000 and CHF 475,000"
    assert holdings.percent_here is None

    bank.put("core/rates.csv", "from,to,rate,date\nEUR,CHF,0.95,2026-03-02\n")
    bank.refresh()
    page = client.get("/clients/C-1/balance-sheet/")
    assert str(page.context["holdings"].elsewhere) == "EUR 1,000,000"
    assert "75% of the assets on file are with us" in page.text
    assert "rates of 2 Mar 2026" in page.text
    assert "CHF 475,000" in bank.page("balance-sheet")


def test_a_group_is_seen_together_only_as_far_as_the_user_may(bank, otto, client):
    trust = {"client_id": "C-3", "name": "Alba Trust", "advisor": "otto"}
    bank.export("clients", [row | {"group_id": "1001", "managed_assets": "CHF 100"} for row in [*CLIENTS, trust]])
    bank.refresh()
    bank.refresh(otto)
    bank.accept(said("relationship-health", "Very unhappy with the fees"))
    page = client.get("/clients/C-2/").text
    assert "Very unhappy with the fees" in page
    assert "CHF 200 managed" in page
    assert "Alba" not in page
    assert "unhappy" not in bank.page("commercial", "C-2")
    assert Read.objects.get(what="group, on page index").clients == " C-1 "

    client.force_login(otto)
    assert "group" not in client.get("/clients/C-3/").context
    today = timezone.localdate()
    move_book_and_cover.grant_cover(bank.advisor, otto, today, today, by=bank.advisor)
    assert "CHF 300 managed" in client.get("/clients/C-3/").text


def test_a_card_offers_the_clients_currency_for_a_bare_amount_and_assumes_none(bank, client):
    bank.export_clients(managed_assets="CHF 2850000", reference_currency="EUR")
    bank.refresh()
    bank.record(asset("Has 1.5m at another bank", "1,500,000"))
    [card] = bank.cards()
    assert card.new.amount.currency == ""
    assert "Save as EUR 1,500,000" in client.get("/questions/?client=C-1").text
    client.post(f"/cards/{card.id}/edit/", {"amount": "EUR 1,500,000", "seen": card.seal})
    [saved] = bank.facts(field="held-away-assets", status="current")
    assert str(saved) == "Has 1.5m at another bank · EUR 1,500,000"


def test_what_was_sold_or_told_twice_is_listed_and_not_added_up(bank, client):
    bank.accept(
        said("held-away-assets", "Winterthur flat, sold on 1 Feb", cells={"ended": "yes"}),
        asset("Rental flat in Winterthur", "CHF 950,000"),
        asset("A house in Winterthur", "CHF 2,000,000"),
        asset("Also has some cash at ZKB", "1,500,000"),
        asset("Savings with ZKB", "CHF 1,500,000"),
        asset("Savings with Valiant", "CHF 1,500,000"),
    )
    page = client.get("/clients/C-1/")
    assert str(page.context["holdings"].elsewhere) == "CHF 5,000,000"
    assert "What is held elsewhere (5)" in page.text
    assert page.text.count("Not counted: may be sold") == page.text.count("Not counted: told twice") == 1


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("EBITDA ~CHF 9m", "CHF 1,000,000"),
        ("Die Firma macht CHF 9 Mio. Umsatz", "CHF 1,000,000"),
        ("Chiffre d'affaires d'environ CHF 9 millions", "CHF 1,000,000"),
        ("The firm has a turnover of CHF 20m, and is worth CHF 9m", "CHF 10,000,000"),
        ("On its earnings the firm is worth CHF 9m", "CHF 10,000,000"),
    ],
)
def test_what_a_firm_earns_is_not_added_up(bank, client, text, total):
    bank.accept(asset(text, "CHF 9,000,000"), asset("Pension fund with Publica", "CHF 1,000,000"))
    assert str(client.get("/clients/C-1/").context["holdings"].elsewhere) == total


@pytest.mark.parametrize(
    ("later", "total"),
    [
        ("Paid it from Valiant, so only about four twenty is left", "CHF 300,000"),
        ("Bei der Valiant liegt nur noch wenig", "CHF 300,000"),
        ("Only a little is left at Migros Bank", "CHF 1,200,000"),
        ("The portfolio at Valiant is down to a few funds", "CHF 1,200,000"),
        ("Her aunt left her an account with Valiant", "CHF 1,200,000"),
    ],
)
def test_a_balance_of_which_less_is_left_is_not_added_up(bank, client, later, total):
    bank.accept(make_fact("held-away-assets", "Savings with Valiant", on=date(2020, 1, 6), amount="CHF 900,000"))
    bank.accept(asset("Pension fund with Publica", "CHF 300,000"), said("held-away-assets", later))
    assert str(client.get("/clients/C-1/").context["holdings"].elsewhere) == total


@pytest.mark.parametrize(
    ("vague", "precise", "total"),
    [
        ("Her second pillar is at roughly 900k", "Pension fund with Publica", "CHF 1,000,000"),
        ("Die Firma dürfte 900k wert sein", "Owns all of Rytz Metall GmbH", "CHF 1,000,000"),
        ("Reckons firm is worth 900k", "Owns all of Rytz Metall GmbH", "CHF 1,000,000"),
        ("A flat in Thun, about 900k", "The flat in Spiez", "CHF 1,900,000"),
        ("Thun flat, about 900k", "Spiez flat", "CHF 1,900,000"),
        ("The boat cost 900k", "Pension fund with Publica", "CHF 1,900,000"),
    ],
)
def test_two_estimates_of_one_kind_count_once_unless_names_tell_them_apart(bank, client, vague, precise, total):
    bank.accept(make_fact("held-away-assets", vague, on=date(2020, 1, 6), amount="CHF 900,000"))
    bank.accept(asset(precise, "CHF 1,000,000"))
    assert str(client.get("/clients/C-1/").context["holdings"].elsewhere) == total
    query = Query(filters=(Filter(fields=("held-away-assets",)),), clients=("C-1",), total=True)
    assert run_query(bank.advisor, query).sentence == f"{total} in all."


@pytest.mark.parametrize(
    ("whole", "part", "is_counted"),
    [
        ("Owns all of Rytz Metall GmbH", "Part of the price stays in as a vendor loan", False),
        ("Die Firma ist viel wert", "Einen Teil lasse ich als Darlehen stehen", False),
        ("Sa société à Bulle", "Il accordera un crédit-vendeur", False),
        ("The villa in Thun", "Will leave a third of the villa's price as a loan", False),
        ("The villa in Thun", "Holds a vendor loan", True),
        ("Owns all of Rytz Metall GmbH", "Has made a loan to his brother", True),
    ],
)
def test_a_part_of_the_price_does_not_count_beside_what_is_still_to_be_sold(bank, whole, part, is_counted):
    facts = [asset(whole, "CHF 9,000,000", status="current"), asset(part, "CHF 2,000,000", status="current")]
    assert str(holdings_in(facts, Rates()).elsewhere) == ("CHF 11,000,000" if is_counted else "CHF 9,000,000")


def test_a_vendor_loan_counts_once_a_firm_is_sold(bank):
    facts = [
        said("held-away-assets", "The company is sold", cells={"ended": "yes"}, status="current"),
        asset("Holds a vendor loan", "CHF 2,000,000", status="current"),
        asset("Owns a stake in Aare Bau", "CHF 9,000,000", status="current"),
    ]
    assert str(holdings_in(facts, Rates()).elsewhere) == "CHF 11,000,000"


def test_the_portraits_goals_are_the_clients_own_and_a_payment_is_an_open_item(bank, client):
    bank.export("household", [{"client_id": "C-1", "name": "Jon Frei", "role": "nephew"}])
    bank.refresh()
    soon = When.of(timezone.localdate() + timedelta(9))
    bank.accept(
        said("family", "Has changed his will", cells={"handling_rule": "do not mention to Jon"}),
        said("stated-goals", "Wants to lend to Jon", due=soon, said_by="Jon Frei", basis="observed"),
        said("advice", "A timber fund", due=soon, cells={"decision": "declined"}),
        said("planned-outflows", "The notary's bill", amount="CHF 40,000", due=soon),
    )
    portrait = client.get("/clients/C-1/").context["portrait"]
    assert portrait.stops + portrait.further_goals == []
    assert [line.fact.text for line in portrait.other_rules] == ["Wants to lend to Jon"]
    assert [line.text for _, line, _ in portrait.task_lines] == ["Have CHF 40,000 ready"]
    tasks = client.get("/tasks/").context
    assert [str(task.words) for task in tasks["task_list"].ours] == ["Have CHF 40,000 ready"]
    assert "The notary's bill" not in [line.fact.text for line in tasks["deadlines"]]
