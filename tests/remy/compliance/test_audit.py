"""What an auditor can trace: a fact's history, who read a client, and all that is held on a person."""

import csv
import json

from memory import service
from tests.support import PlainJudge, make_fact

JULIA = "Julia Senn <julia@senn.example>"


def exported(officer, **filters):
    lines = b"".join(officer.get("reads/", export="", **filters).streaming_content).decode().splitlines()
    return [(row["user"], row["client"], row["what"]) for row in csv.DictReader(lines)]


def test_a_fact_shows_its_source_question_policy_version_extractor_and_person(bank, colin):
    colin.publish("conflict-policy", "say otherwise on this subject?", "contradict it?")
    bank.night("I am now tax resident in Portugal.")
    [fact] = bank.mined()
    bank.answer("reported")
    colin.publish("conflict-policy", "contradict it?", "clash with it?")
    response = colin.get(f"facts/{fact.id}/")
    first, *_, last = response.context["steps"]
    assert first.question == "Does the memory contradict it?"
    assert first.policy.number == 2
    assert last.actor == "anna"
    for part in (fact.source.ref.strip("<>"), "I am now tax resident in Portugal.", "Markus Frei", fact.extractor[1:]):
        assert part
        assert part in response.text


def test_what_an_advisor_forgot_is_shown_to_compliance_alone(bank, colin, client):
    fact = make_fact("interests", "falconry")
    bank.accept(fact)
    service.forget(bank.advisor, "C-1", fact.id, reason="Wrong", judge=PlainJudge())
    assert "falconry" not in client.get("/clients/C-1/changes/").text
    for address in ("clients/C-1/log/", "clients/C-1/pages/relationship/2/", f"facts/{fact.id}/"):
        assert "falconry" in colin.get(address).text


def test_the_read_log_says_who_read_which_client(bank, colin, sina, client):
    client.get("/clients/C-1/tax/")
    client.post("/search/", {"text": "julia"})
    colin.get("clients/C-1/log/")
    assert [row[:2] for row in exported(sina)] == [("colin", "C-1"), ("anna", "C-2"), ("anna", "C-1")]
    assert [row[:2] for row in exported(sina, client="C-1", user="Anna")] == [("anna", "C-1")]
    assert exported(sina, last_day="2001-01-01") == []
    assert "julia" not in str(exported(sina)).lower()


def test_the_read_log_takes_a_name_and_reversed_days_and_says_what_it_cannot_find(bank, sina, client):
    client.get("/clients/C-1/tax/")
    client.get("/clients/C-2/tax/")
    page = sina.post("reads/", client="frei, markus", user="Berger", first_day="2999-01-01", last_day="2001-01-01")
    assert [(read.user, ids) for read, ids in page.context["lines"]] == [("anna", ["C-1"])]
    assert "frei" not in page.redirect_chain[0][0].lower()
    assert exported(sina, client="c-2") == exported(sina, client="C-2")
    for mistake, words in (({"client": "Meier"}, "No client has"), ({"user": "nobody"}, "exactly one user")):
        page = sina.post("reads/", **mistake).text
        assert words in page
        assert "No reads" not in page


def test_an_access_request_has_the_persons_folder_and_the_mentions_without_other_clients(bank, colin):
    bank.record(make_fact("interests", "falconry"))
    bank.answer("decline")
    bank.night("My friend Markus Frei introduced me to your bank.\n\nI play tennis every week.", sender=JULIA)
    bank.say("She plays bridge with Markus Frei.", "C-2")
    export = colin.export_person("markus frei")
    [own] = export["own_folders"]
    mentions = json.dumps(export["mentions"])
    assert {"falconry", "Switzerland"} <= {fact["text"] for fact in own["facts"]}
    assert "introduced me" in mentions
    assert "tennis" not in mentions
    assert "falconry" in own["change_log"]
    assert "C-2" not in json.dumps(export)
    assert "julia" not in json.dumps(export).lower()
    assert ("colin", "C-2", "access request") in exported(colin)


def test_an_access_request_finds_someone_who_is_no_client(bank, colin):
    bank.accept(make_fact("family", "Daughter Léa Müller studies law"))
    export = colin.export_person("Lea Mueller")
    assert export["own_folders"] == []
    assert {fact["text"] for fact in export["mentions"]} == {"Daughter Léa Müller studies law"}
