from datetime import date

import pytest

from memory import service
from memory.access import NotFound, Refused, clients_of
from memory.mining.manual_filing import refile
from memory.models import Client
from memory.models.contents import QuestionRow
from memory.queries.search import search
from tests.support import PlainJudge, make_fact

GOALS = "stated-goals"


def undo(bank, result):
    return service.undo_revision(bank.advisor, result.client, result.revision, judge=PlainJudge())


def forget(bank, fact):
    service.forget(bank.advisor, "C-1", fact.id, reason="The client asked", judge=PlainJudge())


def pages(bank):
    return "".join(
        text.decode() for path, text in bank.files().items() if path.suffix == ".md" and path.stem != "changes"
    )


@pytest.mark.parametrize("option", ["update", "keep", "add", "decline", "open"])
def test_undo_puts_back_the_facts_and_the_card(bank, option):
    bank.accept(make_fact(GOALS, "retire: 2030"))
    bank.record(make_fact(GOALS, "retire: 2032"))
    facts, [card], log = bank.facts(), bank.cards(), bank.page("changes")
    assert undo(bank, bank.answer(option)) == card.id
    assert (bank.facts(), [one.question.state for one in bank.cards()], bank.problems()) == (facts, ["open"], [])
    assert bank.page("changes").startswith(log)
    assert [(answer.option, answer.undone) for answer in QuestionRow.objects.get(pk=card.id).question.answers] == [
        (option, True)
    ]
    bank.answer("update")
    assert bank.standing(GOALS) == {"retire: 2030": "history", "retire: 2032": "current"}


def test_undo_keeps_a_source_that_came_in_since(bank):
    bank.record(make_fact(GOALS, "retire: 2030"))
    result = bank.answer("add")
    bank.record(make_fact(GOALS, "retire: 2030"))
    undo(bank, result)
    assert [(fact.status, len(fact.sources)) for fact in bank.facts(field=GOALS)] == [("held", 2)]


def test_undo_is_refused_twice_and_once_a_later_answer_builds_on_it(bank):
    bank.record(make_fact(GOALS, "retire: 2030"))
    first = bank.answer("add")
    bank.record(make_fact(GOALS, "retire: 2032"))
    second = bank.answer("update")
    with pytest.raises(Refused, match="has changed since"):
        undo(bank, first)
    undo(bank, second)
    with pytest.raises(Refused, match="undone already"):
        undo(bank, second)


def test_a_sync_cannot_be_undone(bank):
    with pytest.raises(NotFound):
        service.undo_revision(bank.advisor, "C-1", 1, judge=PlainJudge())


def test_done_can_be_undone(bank):
    bank.record(action := make_fact("next-steps", "Call", cells={"state": "open"}))
    service.undo_revision(bank.advisor, "C-1", service.close(bank.advisor, "C-1", action.id), judge=PlainJudge())
    assert "Call" in bank.page("in-flight")


def test_what_was_saved_without_asking_is_listed_and_can_be_taken_back(bank, client):
    bank.record(action := make_fact("next-steps", "Send the deed"))
    bank.accept(goal := make_fact(GOALS, "Retire early"))
    assert [text in client.get("/saved/").text for text in ("Send the deed", "Retire early")] == [True, False]
    assert [client.post(f"/clients/C-1/facts/{f.id}/take-back/").status_code for f in (action, goal)] == [302, 409]
    bank.record(make_fact("next-steps", "Send the deed"))
    assert (bank.facts(field="next-steps"), bank.cards()) == ([], [])


def test_a_forgotten_fact_is_gone_from_every_screen_with_its_earlier_values(bank, client):
    bank.accept(make_fact("held-away-assets", "yacht: Zephyr I"))
    bank.record(yacht := make_fact("held-away-assets", "yacht: Zephyr II"))
    bank.answer("update")
    bank.say("What does he own?")
    assert "Zephyr II" in client.get("/chat/?client=C-1").text
    forget(bank, yacht)

    assert ("Zephyr" in pages(bank), "Zephyr" in bank.page("changes"), bank.problems()) == (False, True, [])
    assert search(clients_of(bank.advisor), "zephyr").hits == []
    urls = [
        "",
        "changes/",
        "changes/markdown/",
        *(f"{p}/versions/{n}/" for p in ("index", "balance-sheet") for n in (2, 3)),
    ]
    for url in ("/answered/", "/briefs/C-1/", "/chat/?client=C-1", *(f"/clients/C-1/{url}" for url in urls)):
        response = client.get(url, follow=True)
        assert (url, response.status_code, "Zephyr" in response.text) == (url, 200, False)
    assert "The client asked" in bank.page("changes")


def test_a_forgotten_fact_is_never_mined_again_but_the_advisor_may_enter_it(bank):
    bank.accept(yacht := make_fact("held-away-assets", "yacht: Zephyr"))
    forget(bank, yacht)
    bank.record(make_fact("held-away-assets", "yacht: Zephyr"))
    assert bank.cards() == []
    service.propose(
        bank.advisor, "C-1", [make_fact("held-away-assets", "yacht: Zephyr", kind="chat")], judge=PlainJudge()
    )
    assert [card.kind for card in bank.cards()] == ["new"]


def test_forgetting_one_side_of_a_conflict_takes_it_off_the_card(bank):
    bank.accept(old := make_fact(GOALS, "retire: 2030"))
    bank.record(make_fact(GOALS, "retire: 2032"))
    forget(bank, old)
    [card] = bank.cards()
    assert (card.kind, card.stored, "2030" in card.question.model_dump_json(include={"evaluation": {"stored"}})) == (
        "new",
        None,
        False,
    )


def test_a_mirror_value_cannot_be_forgotten(bank):
    with pytest.raises(Refused, match="core system"):
        forget(bank, bank.facts(field="tax-residence")[0])


def test_wrong_client_retracts_a_whole_source_and_refiles_it(bank, client):
    bank.night("Our flat in Arosa is worth CHF 900,000.\n\nI play tennis every week.")
    for card in bank.cards():
        bank.answer("add", card)
    text = "Our flat in Arosa is now worth CHF 1,400,000.\n\nI play tennis every week.\n\nI breed alpacas as a hobby."
    conflict, _ = bank.night(text, on="2026-04-01", subject="Alpacas")
    bank.answer("update", conflict)
    client.post(f"/clients/C-1/facts/{conflict.new.id}/sources/0/wrong-client/", {"target": "C-2"})

    assert sorted((f.status, str(f.amount), f.last_heard) for f in bank.mined()) == [
        ("current", amount, date(2026, 3, 2)) for amount in ("CHF 900,000", "None")
    ]
    assert [card.client.id for card in bank.cards()] == ["C-2"] * 3
    assert [("Alpacas" in bank.page("commitments", key)) for key in ("C-1", "C-2")] == [False, True]
    assert "lpacas" not in client.get("/clients/C-1/changes/").text
    files = bank.files()
    bank.refresh()
    assert (bank.files(), bank.problems()) == (files, [])


def test_a_source_can_be_about_none_of_the_clients_but_a_core_export_cannot(bank):
    bank.record(golf := make_fact("interests", "Golf"))
    markus = Client.objects.get(pk="C-1")
    refile(bank.advisor, markus, golf.source, None)
    assert (bank.cards(), "Golf" in pages(bank)) == ([], False)
    with pytest.raises(Refused):
        refile(bank.advisor, markus, bank.facts(field="name")[0].source, None)
