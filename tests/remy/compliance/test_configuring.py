"""Each test changes a policy, and nothing else."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.access import Refused
from memory.models import Client
from memory.reading.reader import Reader
from policies.loading import rulebook
from tests.support import make_fact

SCHEMA = "memory-schema"
CONFLICT = "conflict-policy"
BOATS = """#### boats

Boats that the client owns.

- Label: Boats
- Ownership: Mined

##### Examples

- We keep a sailing yacht in Antibes.
- Ich habe ein Motorboot gekauft.
- Our catamaran spends the winter in Palma.
- Notre voilier est amarré à Morges.
- I own an old wooden boat on Lake Como.

#### family
"""
GAMBLING = """### gambling

- He loses large sums at the casino.
- Sie wettet jede Woche auf Pferderennen.
- I play poker for money most nights.
- My son has debts from online betting.
- Il passe ses soirées aux machines à sous.

## Carve-outs"""
OUT_OF_SCOPE = "- Label: Interests\n", "- Label: Interests\n- In scope: no\n"
YACHT = "Our motor yacht is moored in Monaco."


def test_a_field_with_a_few_examples_is_mined_by_the_next_run(bank, colin):
    colin.publish(SCHEMA, "#### family\n", BOATS)
    cards = bank.night(f"{YACHT}\n\nI plan to retire at sixty.")
    assert {card.new.field for card in cards} == {"boats", "stated-goals"}
    bank.answer("add", next(card for card in cards if card.new.field == "boats"))
    assert YACHT in bank.page("relationship").partition("## Boats")[2].partition("## Family")[0]


def test_mail_that_was_read_before_is_read_again_for_the_new_field_alone(bank, colin):
    bank.night("The sloop came out of the boatyard with a new mast.\n\nI plan to retire at sixty.")
    bank.answer("add")
    colin.publish(SCHEMA, "#### family\n", BOATS)
    for _ in range(2):
        bank.refresh()
        assert [card.new.field for card in bank.cards()] == ["boats"]
    assert [len(fact.sources) for fact in bank.mined(field="stated-goals")] == [1]


def test_a_field_out_of_scope_is_frozen_and_hidden_until_it_comes_back(bank, colin, client):
    bank.accept(make_fact("interests", "falconry"))
    bank.record(make_fact("interests", "curling"))
    colin.publish(SCHEMA, *OUT_OF_SCOPE)
    assert bank.night("I play tennis every week.") == []
    addresses = ["/today/", "/backlog/", "/briefs/C-1/", "/clients/C-1/relationship/markdown/"]
    addresses += [f"/clients/C-1/{page}/" for page in ("index", "relationship", "changes", "relationship/versions")]
    shown = "".join(client.get(address, follow=True).text for address in addresses)
    shown += client.post("/search/", {"text": "falcon"}).text + bank.page("index")
    for word in ("falconry", "curling", "tennis"):
        assert word not in shown
    assert "falconry" in colin.get("clients/C-1/").text

    colin.publish(SCHEMA, *reversed(OUT_OF_SCOPE))
    bank.refresh()
    assert "falconry" in client.get("/clients/C-1/relationship/").text
    assert [card.new.text for card in bank.cards()] == ["curling"]


def test_a_page_out_of_scope_is_neither_synced_nor_shown(bank, colin, client):
    colin.publish(SCHEMA, "- Title: Tax\n", "- Title: Tax\n- In scope: no\n")
    bank.export_clients(tax_residence="Portugal")
    assert bank.refresh().state == "complete"
    assert client.get("/clients/C-1/tax/").status_code == 404
    assert "Switzerland" not in client.get("/clients/C-1/").text
    assert "portugal" not in bank.written()


def test_a_further_never_stored_category_is_learned_from_its_examples(bank, colin):
    row = "| gambling | Betting and games of chance | |\n| ethnicity |"
    colin.publish("exclusion-policy", "| ethnicity |", row, "\n## Carve-outs", f"\n{GAMBLING}")
    cards = bank.night("I lost CHF 80,000 at the roulette table.\n\nI plan to retire at sixty.")
    assert [card.new.field for card in cards] == ["stated-goals"]
    assert "roulette" not in bank.written()


@pytest.mark.parametrize("words", ["", "casino*"])
def test_a_category_without_examples_leaves_other_subject_lines_alone(colin, words):
    colin.publish("exclusion-policy", "| ethnicity |", f"| gambling | Casinos | {words} |\n| ethnicity |")
    reader = Reader(rulebook())
    titles = ["Annual review", "Portfolio update", "Hypothek", "Casino night"]
    assert [title for title in titles if reader.redact_title(title) != title] == ["Casino night"]


def test_retention_says_how_long_a_one_off_mention_lasts(bank, colin):
    bank.accept(make_fact("one-off-mentions", "Trip to Oslo", on=timezone.localdate() - timedelta(20)))
    bank.refresh()
    assert "Oslo" in bank.page("relationship")
    colin.publish("retention-policy", "Last days: 90", "Last days: 10")
    bank.refresh()
    assert "Oslo" not in bank.page("relationship")
    assert "Oslo" in bank.page("changes")


def test_retention_says_when_an_archive_comes_up_for_review(colin, monkeypatch):
    service.archive(colin.user, "C-1", archived=True, reference="A-1")
    later = timezone.localdate() + timedelta(400)
    monkeypatch.setattr(timezone, "localdate", lambda *args: later)
    assert "due for review" not in colin.get("").text
    colin.publish("retention-policy", "after days: 3650", "after days: 365")
    assert list(colin.get("clients/", show="review").context["rows"]) == [Client.objects.get(pk="C-1")]
    colin.post("clients/C-1/archive/", reference="A-2")
    assert "due for review" not in colin.get("").text


def test_an_enums_further_value_is_offered_by_the_form_and_mined(bank, colin, client):
    colin.publish(SCHEMA, "business, lifestyle |", "business, lifestyle, sabbatical |")
    assert '<option value="sabbatical">' in client.get("/clients/C-1/do/add/stated-goals/").text
    [card] = bank.night("My goal is to take a sabbatical in 2029.")
    assert "sabbatical" in card.new.cells.values()


@pytest.mark.parametrize(
    ("name", "old", "new", "is_shown"),
    [
        (CONFLICT, "The {system} says otherwise | This", "Not what we hold | This", "Not what we hold"),
        (CONFLICT, "| 5 | I've reported it |", "| 5 | Ticket raised |", "Ticket raised"),
        ("core-exports", "Ask the client for written confirmation", "Send form K-7", "Send form K-7"),
    ],
)
def test_an_open_card_takes_up_new_wording(bank, colin, client, name, old, new, is_shown):
    bank.record(make_fact("tax-residence", "Portugal", on=timezone.localdate()))
    assert is_shown not in client.get("/today/").text
    colin.publish(name, old, new)
    assert is_shown in client.get("/today/").text


def test_an_option_that_is_withdrawn_cannot_be_chosen(bank, colin):
    bank.record(make_fact("interests", "golf"))
    colin.publish(CONFLICT, "| new | open | 4 | Ask the client |\n", "")
    with pytest.raises(Refused):
        bank.answer("open")
