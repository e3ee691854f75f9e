"""What a draft would do, before it is published."""

from datetime import timedelta

from django.utils import timezone

from memory.models.contents import Entry
from remy.admin.compliance.policy_editor import stored_matches
from tests.support import make_fact

CONFLICT = "conflict-policy"
EXCLUSION = "exclusion-policy"
ALLOW = "| actions |", "| relationship |"
NO_TENNIS = "private lives | |", "private lives | tennis |"


def tried(officer, sentence, *changes, name=CONFLICT, client=""):
    response = officer.look(name, "sentence", *changes, run=1, sentence=sentence, voice="client", client=client)
    return response.context["evaluations"]


def test_a_sentence_gets_the_fixed_answer_under_the_draft_and_is_not_stored(bank, colin):
    before = bank.files()
    [now] = tried(colin, "I play tennis every week.")
    [then] = tried(colin, "I play tennis every week.", *ALLOW)
    assert now.outcome == "ask advisor"
    assert then.outcome == "add"
    assert now.policy.startswith("conflict-policy shipped-")
    assert "bank-" in then.policy
    assert [yes for _, yes in then.questions] == [False] * 5 + [True]
    assert bank.files() == before


def test_a_sentence_is_tried_against_a_clients_memory(colin):
    [answer] = tried(colin, "I am now tax resident in Portugal.", client="C-1")
    assert answer.client == "C-1"
    assert answer.stored == "Switzerland"
    assert answer.outcome == "ask advisor"
    response = colin.look(CONFLICT, "sentence", run=1, sentence="x", voice="note", client="C")
    assert "no client with this id" in response.text


def test_an_excluded_sentence_stops_at_the_second_question(colin):
    [answer] = tried(colin, "I play tennis every week.", *NO_TENNIS, name=EXCLUSION)
    assert answer.outcome == "not stored"
    assert len(answer.questions) == 2
    assert answer.new == ""


def test_a_replay_lists_only_the_facts_that_would_have_gone_differently(bank, colin, monkeypatch):
    today = timezone.localdate()
    bank.record(make_fact("interests", "golf", on=today), make_fact("stated-goals", "retire early", on=today))
    writes = Entry.objects.count()
    assert colin.look(CONFLICT, "replay", run=1).context["replay"].differences == []
    [difference] = colin.look(CONFLICT, "replay", *ALLOW, run=1).context["replay"].differences
    assert difference.fact.text == "golf"
    assert difference.now.split()[0] == "Asked"
    assert difference.then.split()[0] == "Saved"
    assert Entry.objects.count() == writes
    monkeypatch.setattr(timezone, "localdate", lambda *args: today + timedelta(91))
    assert colin.look(CONFLICT, "replay", *ALLOW, run=1).context["replay"].replayed == 0


def test_a_new_exclusion_is_matched_against_all_stored_facts_a_batch_at_a_time(bank, colin, monkeypatch):
    bank.accept(*(make_fact("interests", sport, quote=f"I play {sport} every week.") for sport in ("golf", "tennis")))
    monkeypatch.setattr(stored_matches, "BATCH", 3)
    batches = [colin.look(EXCLUSION, "excluded", *NO_TENNIS, run=1).context["batch"]]
    while batches[-1].left:
        batches.append(colin.look(EXCLUSION, "excluded", *NO_TENNIS, run=1, after=batches[-1].last).context["batch"])
    assert len(batches) > 1
    matches = []
    for batch in batches:
        matches += batch.matches
    assert [row.fact.text for row in matches] == ["tennis"]
    assert bank.standing("interests") == {"golf": "current", "tennis": "current"}
