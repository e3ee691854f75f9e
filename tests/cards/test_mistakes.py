"""An advisor can mend a mistake: undo an answer, take back or forget a fact, or refile a source."""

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
    text = ""
    for path, content in bank.files().items():
        if path.suffix == ".md" and path.stem != "changes":
            text += content.decode()
    return text


@pytest.mark.parametrize("option", ["update", "keep", "add", "decline", "open"])
def test_undo_puts_back_the_facts_and_the_card(bank, option):
    bank.accept(make_fact(GOALS, "retire: 2030"))
    bank.record(make_fact(GOALS, "retire: 2032"))
    facts = bank.facts()
    [card] = bank.cards()
    log = bank.page("changes")
    assert undo(bank, bank.answer(option)) == card.id
    assert bank.facts() == facts
    [reopened] = bank.cards()
    assert reopened.question.state == "open"
    assert bank.problems() == []
    assert bank.page("changes").startswith(log)
    [answer] = QuestionRow.objects.get(pk=card.id).question.answers
    assert answer.option == option
    assert answer.undone is True
    bank.answer("update")
    assert bank.standing(GOALS) == {"retire: 2030": "history", "retire: 2032": "current"}


def test_undo_keeps_a_source_that_came_in_since(bank):
    bank.record(make_fact(GOALS, "retire: 2030"))
    result = bank.answer("add")
    bank.record(make_fact(GOALS, "retire: 2030"))
    undo(bank, result)
    [fact] = bank.facts(field=GOALS)
    assert fact.status == "held"
    assert len(fact.sources) == 2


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
    action = make_fact("next-steps", "Call", cells={"state": "open"})
    bank.record(action)
    service.undo_revision(bank.advisor, "C-1", service.close(bank.advisor, "C-1", action.id), judge=PlainJudge())
    assert "Call" in bank.page("in-flight")


def test_what_was_saved_without_asking_is_listed_and_can_be_taken_back(bank, client):
    action = make_fact("next-steps", "Send the deed")
    bank.record(action)
    goal = make_fact(GOALS, "Retire early")
    bank.accept(goal)
    page = client.get("/saved/").text
    assert "Send the deed" in page
    assert "Retire early" not in page
    assert client.post(f"/clients/C-1/facts/{action.id}/take-back/").status_code == 302
    assert client.post(f"/clients/C-1/facts/{goal.id}/take-back/").status_code == 409
    bank.record(make_fact("next-steps", "Send the deed"))
    assert bank.facts(field="next-steps") == []
    assert bank.cards() == []


def test_a_forgotten_fact_is_gone_from_every_page_with_its_earlier_values(bank, client):
    bank.accept(make_fact("held-away-assets", "yacht: Zephyr I"))
    yacht = make_fact("held-away-assets", "yacht: Zephyr II")
    bank.record(yacht)
    bank.answer("update")
    bank.say("What does he own?")
    assert "Zephyr II" in client.get("/chat/?client=C-1").text
    forget(bank, yacht)

    assert "Zephyr" not in pages(bank)
    assert "Zephyr" in bank.page("changes")
    assert bank.problems() == []
    assert search(clients_of(bank.advisor), "zephyr").hits == []
    urls = [
        "/answered/",
        "/briefs/C-1/",
        "/chat/?client=C-1",
        "/clients/C-1/",
        "/clients/C-1/changes/",
        "/clients/C-1/changes/markdown/",
        "/clients/C-1/index/versions/2/",
        "/clients/C-1/index/versions/3/",
        "/clients/C-1/balance-sheet/versions/2/",
        "/clients/C-1/balance-sheet/versions/3/",
    ]
    for url in urls:
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        assert "Zephyr" not in response.text, url
    assert "The client asked" in bank.page("changes")


def test_a_forgotten_fact_is_never_mined_again_but_the_advisor_may_enter_it(bank):
    yacht = make_fact("held-away-assets", "yacht: Zephyr")
    bank.accept(yacht)
    forget(bank, yacht)
    bank.record(make_fact("held-away-assets", "yacht: Zephyr"))
    assert bank.cards() == []
    service.propose(
        bank.advisor, "C-1", [make_fact("held-away-assets", "yacht: Zephyr", kind="chat")], judge=PlainJudge()
    )
    assert [card.kind for card in bank.cards()] == ["new"]


def test_forgetting_one_side_of_a_conflict_takes_it_off_the_card(bank):
    old = make_fact(GOALS, "retire: 2030")
    bank.accept(old)
    bank.record(make_fact(GOALS, "retire: 2032"))
    forget(bank, old)
    [card] = bank.cards()
    assert card.kind == "new"
    assert card.stored is None
    assert "2030" not in card.question.model_dump_json(include={"evaluation": {"stored"}})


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

    assert sorted(str(fact.amount) for fact in bank.mined()) == ["CHF 900,000", "None"]
    for fact in bank.mined():
        assert fact.status == "current"
        assert fact.last_heard == date(2026, 3, 2)
    assert [card.client.id for card in bank.cards()] == ["C-2"] * 3
    assert "Alpacas" not in bank.page("commitments", "C-1")
    assert "Alpacas" in bank.page("commitments", "C-2")
    assert "lpacas" not in client.get("/clients/C-1/changes/").text
    files = bank.files()
    bank.refresh()
    assert bank.files() == files
    assert bank.problems() == []


def test_a_source_can_be_about_none_of_the_clients_but_a_core_export_cannot(bank):
    golf = make_fact("interests", "Golf")
    bank.record(golf)
    markus = Client.objects.get(pk="C-1")
    refile(bank.advisor, markus, golf.source, None)
    assert bank.cards() == []
    assert "Golf" not in pages(bank)
    with pytest.raises(Refused):
        refile(bank.advisor, markus, bank.facts(field="name")[0].source, None)
