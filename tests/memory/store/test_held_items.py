"""A page with many held facts is written from its stored list items, and must read as if it were rendered whole."""

from datetime import date
from random import Random
from unittest.mock import patch

import pytest

from memory import service
from memory.models.contents import PageRow
from memory.store import held_items
from tests.support import make_fact

TEXTS = ["Golf", "golf", "Öl *und* Essig", "A\n- list", "## Heading", " Tennis", "CHF 5,000", "Zug · Bern", "<b>"]


def some_facts(random, count):
    facts = []
    for _ in range(count):
        text = f"{random.choice(TEXTS)} {random.randrange(10**6)}"
        facts.append(make_fact("interests", text, on=date(2026, 3, random.randint(1, 3)), quote=f"So: {text}"))
    return facts


def bodies():
    return dict(PageRow.objects.values_list("name", "body"))


def assert_is_as_if_rebuilt(bank):
    written = bodies()
    service.rebuild(bank.advisor, "C-1")
    assert written == bodies()


@pytest.fixture
def bank(bank):
    bank.sync(name="Markus Frei")
    bank.record(*some_facts(Random(0), 30))
    return bank


@pytest.mark.slow
def test_the_page_is_the_same_after_answers_and_further_facts(bank):
    random = Random(1)
    for option in ("add", "decline") * 3:
        bank.answer(option, random.choice(bank.cards()))
        assert_is_as_if_rebuilt(bank)
        bank.record(*some_facts(random, 3))
        assert_is_as_if_rebuilt(bank)
    assert bank.problems() == []


def test_a_further_fact_is_the_only_held_one_to_be_rendered(bank):
    with patch.object(held_items, "write_fact", wraps=held_items.write_fact) as write_fact:
        bank.record(make_fact("interests", "Opera"))
    assert [call.args[0].text for call in write_fact.call_args_list] == ["Opera"]


def test_a_stored_page_that_lacks_a_held_fact_is_rendered_whole(bank):
    [fact] = bank.facts(field="interests")[:1]
    page = PageRow.objects.get(name=fact.page)
    page.body = page.body.replace("\n".join(held_items.write_fact(fact)) + "\n", "")
    assert fact.id not in page.body
    page.save()
    bank.record(make_fact("interests", "Opera"))
    assert fact.id in bodies()[fact.page]


def test_the_list_of_sources_loses_a_source_with_the_last_declined_fact_from_it(bank):
    from_documents = [make_fact("interests", text, kind="document") for text in ("Opera", "Chess")]
    bank.record(*from_documents)
    first, last = [card for card in bank.cards() if card.new.source.kind == "document"]
    bank.answer("decline", first)
    assert "- Documents" in bank.page("documents")
    bank.answer("decline", last)
    assert "- Documents" not in bank.page("documents")
