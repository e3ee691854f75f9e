"""The bank's own exchange rates, and totals that use no others."""

from datetime import date
from decimal import Decimal

import pytest

from memory.facts.currency_conversion import Rate, Rates, add_up
from memory.models import Client
from memory.queries.exchange_rates import bank_rates, reference_currencies
from memory.text.values import Amount
from tests.support import source

CLEAN = "from,to,rate,units,date\nEUR,CHF,0.95,1,2026-03-02\nJPY,CHF,0.55,100,2026-03-02\n"
DAY = date(2026, 3, 2)
RATES = Rates([Rate("EUR", "CHF", Decimal("0.95"), DAY), Rate("USD", "CHF", Decimal("0.8"), date(2026, 2, 27))])


def amounts(*texts):
    return [Amount.parse(text) for text in texts]


def in_francs(text):
    return str(bank_rates().convert(Amount.parse(text), "CHF"))


@pytest.mark.parametrize(
    ("given", "currency", "total", "note"),
    [
        (["EUR 100", "EUR 50"], "", "EUR 150", ""),
        (["CHF 100", "EUR 100"], "", "CHF 195", "At the bank's rates of 2 Mar 2026."),
        (["CHF 95", "EUR 100"], "EUR", "EUR 200", "At the bank's rates of 2 Mar 2026."),
        (["USD 950"], "EUR", "EUR 800", "At the bank's rates of 27 Feb 2026."),
        (["CHF 1", "GBP 100"], "CHF", "CHF 1 and GBP 100", "Not added up: the bank supplies no rate for GBP."),
        (["CHF 1", "100"], "CHF", "CHF 1 and 100 (currency not stated)", ""),
        ([], "CHF", "", ""),
    ],
)
def test_a_total_says_how_it_was_made(given, currency, total, note):
    result = add_up(amounts(*given), RATES, currency)
    assert str(result) == total
    assert result.note == note


def test_without_rates_nothing_is_converted():
    assert str(add_up(amounts("EUR 300", "CHF 100"), Rates(), "CHF")) == "CHF 100 and EUR 300"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rates.csv", CLEAN),
        ("rates.csv", "from,to,rate\nEUR,CHF,0.95\nJPY,CHF,5.5E-03\n"),
        ("FX Rates 2026-03-02.csv", "Tageskurse\n\nCurrency;To;Kurs;Per\neur;Fr.;0,95;\n\nJPY;CHF;0,55;100\n"),
        ("exchange-rates.csv", CLEAN + "EUR,CHF,0.90,1,27.02.2026\nCHF,CHF,1,1,2026-03-02\n"),
    ],
)
def test_rates_are_read_however_the_file_was_saved(bank, name, text):
    bank.put(f"core/{name}", text)
    assert source(bank.refresh(), "core")["status"] == "ok"
    assert in_francs("EUR 1,000") == "CHF 950"
    assert in_francs("JPY 100,000") == "CHF 550"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("EUR,CHF,0\n", "row 2, rate: it must be a number above zero"),
        ("EUR,CHF,1.075\n", "can be read two ways"),
        ("XYZZY,CHF,0.9\n", "row 2, from: it is not a currency"),
        ("EUR,CHF,0.9\nEUR,CHF,0.8\n", "an earlier row has another rate"),
        ("EUR,CHF,0.9", "it ends in mid-line"),
        ("", "may be cut short"),
    ],
)
def test_a_bad_file_is_named_and_the_last_rates_stay(bank, rows, cause):
    bank.put("core/rates.csv", CLEAN)
    bank.refresh()
    bank.put("core/rates.csv", "from,to,rate\n" + rows)
    assert cause in source(bank.refresh(), "core")["detail"]
    assert in_francs("EUR 1,000") == "CHF 950"


def test_rates_that_are_no_longer_supplied_stay_until_that_is_accepted(bank):
    path = bank.put("core/rates.csv", CLEAN)
    bank.refresh()
    path.unlink()
    assert source(bank.refresh(), "core")["status"] == "partial"
    assert in_francs("EUR 1,000") == "CHF 950"
    assert source(bank.refresh(accept_exports=True), "core")["status"] == "ok"
    assert bank_rates().convert(Amount.parse("EUR 1"), "CHF") is None


def test_the_reference_currency_is_kept_as_its_code(bank):
    bank.export_clients(reference_currency="Euro")
    bank.refresh()
    assert reference_currencies(Client.objects.all()) == {"C-1": "EUR"}
