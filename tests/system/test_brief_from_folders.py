"""A brief can be made again from `kb/` alone."""

from datetime import timedelta

import pytest
from django.utils import timezone

pytestmark = pytest.mark.slow

FACTS = """
from django.contrib.auth.models import User
from django.utils import timezone
from memory.text.values import When

today = timezone.localdate()
bank = Bank(settings.REMY_HOME, User.objects.get())
bank.accept(
    make_fact("pipeline", "May take the bonds to another bank", on=today),
    make_fact("stated-constraints", "No tobacco"),
    make_fact("stated-goals", "Chalet: Flims", amount="CHF 2,000,000", on=today),
    make_fact("next-steps", "Send the form", due=When.of(today), cells={"owner": "Anna Berger"}, on=today),
)
bank.record(make_fact("tax-advisor", "Rita Moser", on=today))
bank.answer("open")
bank.record(make_fact("stated-goals", "Chalet: Flims", amount="CHF 2,600,000", on=today))
"""


def without_how_it_was_read(markdown):
    return [line for line in markdown.splitlines() if not line.startswith("Figures ") and "Brief r" not in line]


def test_an_earlier_brief_is_the_same_after_the_database_and_the_exports_are_lost(remy):
    remy.add_anna()
    expiry = timezone.localdate() + timedelta(20)
    exports = [
        remy.export_clients(managed_assets="CHF 5,000,000"),
        remy.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": expiry}]),
    ]
    remy.as_anna("refresh")
    assert remy.script(FACTS).wait() == 0
    first = remy.as_anna("brief", "--client", "C-1")
    for words in ("another bank", "No tobacco", "CHF 2,600,000", "correctly: “Rita Moser”", "Send the form"):
        assert words in first["markdown"]
    [conflict] = [card for card in remy.as_anna("cards") if card["kind"] == "conflict"]
    remy.as_anna("answer", "--with", "update", conflict["id"])

    for export in exports:
        export.unlink()
    remy.database.lose()
    remy("restore")
    again = remy.as_anna("brief", "--client", "C-1", "--id", first["id"])
    assert again["live"] is None
    assert without_how_it_was_read(again["markdown"]) == without_how_it_was_read(first["markdown"])
