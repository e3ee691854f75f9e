"""Plain SQL must read and write what the ORM does, on each database."""

import pytest
from django.forms import model_to_dict

from memory.models import Client
from memory.models.client import CLIENTS
from memory.models.contents import ENTRIES, FACTS, PAGES, Entry, FactRow, PageRow

HOSTILE = "'); DROP TABLE memory_client; -- 100%s"


@pytest.fixture
def synced(bank):
    bank.refresh()


def test_rows_have_the_same_values_and_types_as_the_orms(synced):
    for table, model in ((CLIENTS, Client), (FACTS, FactRow), (ENTRIES, Entry)):
        expected = list(model.objects.order_by("pk"))
        found = table.rows(id=[row.pk for row in expected])

        assert found
        assert [repr(model_to_dict(row)) for row in found] == [repr(model_to_dict(row)) for row in expected]


def test_a_row_is_replaced_under_its_stored_key_and_text_stays_text(synced):
    stored = PageRow.objects.first()

    PAGES.insert([PageRow(client_id=stored.client_id, name=stored.name, body=HOSTILE)], unique=["client_id", "name"])

    assert PageRow.objects.get(body=HOSTILE).pk == stored.pk
    assert PAGES.values("id", body=HOSTILE) == [[stored.pk]]


def test_an_empty_choice_selects_no_row(synced):
    pages = PageRow.objects.count()

    PAGES.delete(name=[])

    assert pages
    assert PAGES.rows(name=[]) == []
    assert PageRow.objects.count() == pages
