"""Whole rereads, after a first reading by a reader that missed things."""

import json
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from memory import service
from memory.mining.manual_filing import refile
from memory.models import Client, Clue, Mined, Unfiled
from memory.reading.reader import Reader
from memory.text.markers import screened_name
from policies.loading import rulebook
from remy.accounts.users import add_user
from remy.jobs.runner import reread_now
from remy.models import Position, SeenFile
from tests.remy.connectors.graph_support import connect, graph_fixture  # noqa: F401
from tests.support import source

SINCE = date(2026, 1, 1)
RETIRING = "I plan to retire in 2030."
HOUSE = "We own a holiday house in Lenzerheide worth CHF 2,400,000."
SAILING = "I love sailing on the lake."


@contextmanager
def missing(*words):
    """Stand in for an earlier reader, which overlooked the statements with these words and quoted less of the rest."""
    read = Reader.read

    def read_less(self, item):
        reading = read(self, item)
        kept = []
        for statement in reading.statements:
            if not any(word in statement.quote for word in words):
                kept.append(replace(statement, quote=statement.quote.partition(" ")[2].rstrip(".")))
        return replace(reading, statements=tuple(kept))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Reader, "read", read_less)
        yield


def reread(bank, since=SINCE):
    run = reread_now(bank.advisor, since)
    assert run.state == "complete", run.sources
    return run


def everything(bank):
    tables = [list(table.objects.order_by("pk").values()) for table in (Clue, Mined, Unfiled, Position, SeenFile)]
    return bank.files(), tables


def asked(bank):
    return sorted(card.new.source.quote for card in bank.cards())


def test_only_what_was_missed_is_new_and_a_second_reread_changes_nothing(bank):
    with missing("Lenzerheide"):
        bank.night(f"{RETIRING}\n\n{HOUSE}")
    bank.answer("add")
    [confirmed] = bank.mined()

    run = reread(bank)
    assert run.items_read == 1
    assert asked(bank) == [HOUSE]
    assert bank.mined(status="current") == [confirmed]

    before = everything(bank)
    reread(bank)
    assert everything(bank) == before
    assert bank.problems() == []


def test_registers_clues_and_the_log_of_exclusions_stay_as_they_are(bank):
    bank.mail("I was diagnosed with diabetes last month.\n\nPlease do not contact my sister.", attach={"a.txt": "Hi."})
    bank.refresh()
    assert "did not store a passage" in bank.page("changes")
    assert Clue.objects.exists()
    before = everything(bank)
    reread(bank)
    assert everything(bank) == before


def test_items_before_the_day_are_left_alone(bank):
    with missing("Lenzerheide", "retire"):
        bank.mail(HOUSE, on="2026-03-01")
        bank.night(RETIRING, on="2026-03-02")
    reread(bank, since=date(2026, 3, 2))
    assert asked(bank) == [RETIRING]


def test_an_old_statement_leaves_a_newer_confirmed_fact_alone(bank):
    with missing("2030"):
        bank.mail(RETIRING, on="2026-03-02")
        bank.night("I now plan to retire in 2032.", on="2026-06-01")
    bank.answer("add")
    before = everything(bank)
    reread(bank)
    assert everything(bank) == before


def test_a_refresh_after_a_reread_adds_only_the_register_row_of_a_new_mail(bank):
    bank.refresh()
    bank.mail(HOUSE)
    reread(bank)
    bank.refresh()
    assert asked(bank) == [HOUSE]
    assert len(bank.facts(field="interaction-log")) == 1


NOTE = "Call with Markus.\n\nHe plans to retire in 2030.\n\nHe owns a house in Lenzerheide worth CHF 2,400,000."


@pytest.mark.parametrize(("answer", "cards"), [("C-1", 2), ("decline", 0)])
def test_an_answered_whose_is_this_holds_for_what_was_missed(bank, answer, cards):
    bank.put("anna/call 2026-03-02.txt", NOTE)
    with missing("Lenzerheide"):
        bank.refresh()
    bank.answer(answer)
    reread(bank)
    assert [card.kind for card in bank.cards()] == ["new"] * cards


def test_an_item_that_gave_nothing_asks_whose_it_is_once(bank):
    bank.put("anna/call 2026-03-02.txt", NOTE)
    with missing("Lenzerheide", "retire"):
        bank.refresh()
    reread(bank)
    reread(bank)
    assert [card.kind for card in bank.cards()] == ["attribution"]


def test_a_source_can_be_moved_to_another_client_and_back(bank):
    [card] = bank.night(HOUSE)
    markus, julia = Client.objects.order_by("pk")
    refile(bank.advisor, markus, card.new.source, julia)
    refile(bank.advisor, julia, card.new.source, markus)
    assert [card.client.id for card in bank.cards()] == ["C-1"]


def test_a_purge_closes_its_clients_earlier_items_and_no_others(bank):
    with missing("Lenzerheide"):
        bank.mail(HOUSE, sender="Julia Senn <julia@senn.example>")
        bank.mail(HOUSE)
        [card] = bank.night(RETIRING)
    colin = add_user("colin", name="Colin Kern", email="colin@bank.example", role="compliance")
    service.purge(colin, "C-1", [card.new.id], reference="P-1", words=["Lenzerheide"])
    run = reread(bank)
    assert [card.client.id for card in bank.cards()] == ["C-2"]
    assert "held back" in source(run, "removals")["detail"]


def test_an_erased_client_comes_back_neither_by_her_mail_nor_by_a_mention(bank):
    with missing("Julia", "retire"):
        bank.mail(f"{HOUSE} Markus Frei has seen it.", sender="Julia Senn <julia@senn.example>")
        bank.night(f"{RETIRING}\n\nMy lawyer is Julia Senn.")
    colin = add_user("colin", name="Colin Kern", email="colin@bank.example", role="compliance")
    sina = add_user("sina", name="Sina Kern", email="sina@bank.example", role="security")
    service.erase(sina, service.request_erasure(colin, "C-2", names=[], reference="DSR-7").pk)
    reread(bank)
    assert asked(bank) == [RETIRING]
    assert "senn" not in bank.written()
    assert "lenzerheide" not in bank.written()


def test_a_live_source_is_read_again_and_its_cursor_stays(bank, graph):
    connect(bank, graph, "mail")
    graph.deliver(bank.mail(HOUSE))
    with missing("Lenzerheide"):
        bank.refresh()
    graph.deliver(bank.mail("Thank you."))
    cursors = list(Position.objects.values())
    reread(bank)
    assert asked(bank) == [HOUSE]
    assert list(Position.objects.values()) == cursors
    assert bank.refresh().items_read == 1


def test_the_command_prints_what_a_refresh_does(bank, capsys):
    bank.night(SAILING)
    call_command("reread", "--user", "anna", "--since", "2026-01-01", "--json")
    printed = json.loads(capsys.readouterr().out)
    assert printed["items_read"] == 1
    assert {source["status"] for source in printed["sources"]} == {"ok"}


def test_a_source_that_cannot_be_read_gives_status_1(bank, graph):
    bank.refresh()
    connection = connect(bank, graph, "mail")
    connection.paused = True
    connection.save()
    with pytest.raises(SystemExit, match="1"):
        call_command("reread", "--user", "anna", "--since", "2026-01-01")


@pytest.mark.parametrize("day", ["yesterday", "2026-02-30", "2999-01-01", "0001-01-01", ""])
def test_a_bad_day_is_a_wrong_call(bank, day):
    with pytest.raises(CommandError, match="--since"):
        call_command("reread", "--user", "anna", "--since", day)


@pytest.mark.parametrize("name", ["diabetes diagnosis.pdf", "diabetes diagnosis", "my.diabetes diagnosis"])
def test_a_screened_name_is_spelled_as_the_reader_spells_it(home, name):
    assert Reader(rulebook()).redact_file_name(name) == screened_name(name)
