"""A prepared query keeps its SQL, and nothing that could go stale or belong to somebody else."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.utils import timezone

from memory.models import Client
from memory.queries.prepared import prepared


@pytest.fixture
def names(anna):
    """Return a prepared query for the clients' names, which counts in `builds` how often it was put together."""
    for client_id, name in (("C-1", "Frei"), ("C-2", "Meier"), ('"C", {3}\\', "Odd")):
        Client.objects.create(id=client_id, name=name, advisor=anna)

    @prepared
    def names(clients, **lookups):
        names.builds += 1
        return Client.objects.filter(pk__in=clients, **lookups).order_by("name").values_list("name", flat=True)

    names.builds = 0
    return names


def test_one_statement_serves_any_clients(names):
    assert names(["C-1"]) == ["Frei"]
    assert names(Client.objects.filter(name="Meier")) == ["Meier"]
    assert names(list(Client.objects.all())) == ["Frei", "Meier", "Odd"]
    assert names([]) == []
    assert names.builds == 1


def test_an_id_stays_text(names):
    assert names(['"C", {3}\\']) == ["Odd"]
    assert names(["C-1,C-2", "%"]) == []


def test_the_rows_are_read_anew(names):
    names(["C-1"])
    Client.objects.filter(pk="C-1").update(name="Frey")
    assert names(["C-1"]) == ["Frey"]


def test_other_arguments_get_their_own_statement(names):
    assert names(["C-1", "C-2"], name="Frei") == ["Frei"]
    assert names(["C-1", "C-2"], name="Meier") == ["Meier"]
    assert names(["C-1", "C-2"], name__in=()) == []


def test_it_is_put_together_again_on_another_day(names):
    names(["C-1"])
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days=2)):
        names(["C-1"])
    assert names.builds == 2


def test_it_is_put_together_again_under_other_policies(names, bank):
    names(["C-1"])
    bank.override("conflict-policy.md", "Cards shown: 10", "Cards shown: 11")
    names(["C-1"])
    assert names.builds == 2


@pytest.mark.django_db(transaction=True)
def test_another_thread_runs_it_on_its_own_connection(names):
    def in_thread():
        try:
            return names(["C-2"])
        finally:
            connection.close()

    names(["C-1"])
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(in_thread).result() == ["Meier"]
    assert names.builds == 1
