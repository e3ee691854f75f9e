"""Typed queries, run with a user's rights."""

import pytest
from pydantic import ValidationError

from memory import service
from memory.access import NotFound, Refused
from memory.models import Read
from memory.queries.typed.query import Filter, Query
from memory.queries.typed.running import run_query
from memory.text.values import Amount, When
from tests.memory.queries.conftest import in_days
from tests.support import PlainJudge, make_fact

ELSEWHERE = Filter(fields=["held-away-assets"])


def test_totals_rankings_and_amounts_say_what_they_count(book):
    def of_markus(condition, **settings):
        return run_query(book.advisor, Query(filters=[condition], clients=["C-1"], **settings))

    assert of_markus(Filter(fields=["stated-income"]), total=True).sentence == "CHF 324,000 a year in all."

    mixed = of_markus(ELSEWHERE, total=True)
    assert mixed.sentence == "CHF 1,500,000 and EUR 400,000 in all."
    assert mixed.notes == ["Not added up: the bank supplies no rate for EUR."]

    large = of_markus(ELSEWHERE.but(currency="CHF", min_amount=100_000))
    assert [row.text for row in large.rows] == ["Chalet in Arosa"]
    assert large.notes[0].startswith("Left out: 1 amount of Markus Frei")

    smallest = Query(filters=[Filter(fields=["expected-inflows"])], order="smallest", limit=1)
    assert [row.text for row in run_query(book.advisor, smallest).rows] == ["Bonus", "Inheritance"]


def test_a_payment_whose_date_has_passed_counts_only_if_its_days_are_asked_for(book):
    roof = make_fact("planned-outflows", "New roof", amount=Amount.parse("CHF 100,000"), due=When.of(in_days(-40)))
    boat = make_fact("planned-outflows", "A boat", amount=Amount.parse("CHF 30,000"), due=When.of(in_days(40)))
    service.record_facts("C-1", [roof, boat], judge=PlainJudge())
    for card in book.cards():
        book.answer("add", card)
    outflows = Filter(fields=["planned-outflows"])

    ahead = run_query(book.advisor, Query(filters=[outflows], clients=["C-1"], total=True))
    assert ahead.sentence == "CHF 30,000 in all."
    assert "Some amounts are not counted (the date has passed)." in ahead.notes

    lately = outflows.but(first_day=in_days(-60))
    assert (
        run_query(book.advisor, Query(filters=[lately], clients=["C-1"], total=True)).sentence == "CHF 130,000 in all."
    )


def test_a_removed_part_widens_the_answer(book):
    soon = Filter(kind="tasks", owed_by="advisor", last_day=in_days(14))
    result = run_query(book.advisor, Query(filters=[soon], clients=["C-1"]))
    assert [row.text for row in result.rows] == ["Send the mortgage offer"]

    kind, owner, days, client = result.parts
    assert kind.without is None
    assert len(run_query(book.advisor, owner.without).rows) == 2
    assert run_query(book.advisor, days.without).client_ids == ["C-1"]
    assert client.without.clients == ()


def test_a_query_reaches_only_the_users_clients_and_is_logged(book, otto):
    assert run_query(otto, Query(filters=[ELSEWHERE])).rows == []
    with pytest.raises(NotFound):
        run_query(otto, Query(clients=["C-1"]))
    with pytest.raises(Refused, match="no field"):
        run_query(book.advisor, Query(filters=[Filter(fields=["boats"])]))

    run_query(book.advisor, Query(filters=[ELSEWHERE]))
    assert Read.objects.filter(what="query").get().clients == " C-1 "


@pytest.mark.parametrize(
    "settings", [{"min_amount": 2, "max_amount": 1}, {"owed_by": "client"}, {"country": "Spain"}, {"colour": "red"}]
)
def test_a_filter_that_makes_no_sense_is_refused(settings):
    with pytest.raises(ValidationError):
        Filter(**settings)


def test_a_sum_takes_its_date_from_the_sentence_beside_it(book):
    day = in_days(900)
    handover = make_fact("expected-inflows", "The handover is planned for the spring", due=When.of(day))
    price = make_fact("expected-inflows", "The price is paid on handover", amount=Amount.parse("CHF 3,000,000"))
    deposit = make_fact("expected-inflows", "A deposit stays with the notary", amount=Amount.parse("CHF 2,000,000"))
    facts = [fact.but(sources=handover.sources) for fact in (handover, price, deposit)]
    service.record_facts("C-2", facts, judge=PlainJudge())

    large = Filter(fields=["expected-inflows"], first_day=day, last_day=day, min_amount=1_000_000)
    [row] = run_query(book.advisor, Query(filters=[large])).rows
    assert (row.text, row.day, row.remark) == (price.text, day, "dated by another sentence")
