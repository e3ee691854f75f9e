"""An officer sees what a lesson would catch, and marks its wrong hits, without a client's words entering a policy."""

import pytest

from memory.models import Read
from memory.reading.reader import Reader
from policies.loading import rulebook, rulebook_with_draft
from policies.publishing import in_force
from remy.admin.compliance.policy_editor import new_catches
from tests.remy.compliance.test_configuring import BOATS
from tests.support import make_fact

pytestmark = pytest.mark.slow
EXCLUSION = "exclusion-policy"
HUNTING = {
    "name": "Hunting",
    "covers": "Hunting and shooting game",
    "examples": "He goes hunting every autumn.\nShe shoots pheasant in Norfolk.\nI have a hunting lease in Alsace.\n"
    "Er geht auf die Jagd.\nIl chasse le sanglier.",
}
DEER = "I shot a stag in Scotland last October."
CLAYS = "On Sundays I shoot clay pigeons with my shotgun at the club."
HOBBIES = ["I play tennis every week.", "We sail every summer.", "I love the opera.", "My wife has taken up pottery."]


@pytest.fixture
def stored(bank):
    """The stored facts, by their quotes."""
    facts = {quote: make_fact("interests", quote, quote=quote) for quote in (DEER, CLAYS, *HOBBIES)}
    bank.accept(*facts.values())
    return facts


@pytest.fixture
def draft(colin):
    return colin.post("policies/never-stored/", **HUNTING).context["form"].initial["text"]


def caught(officer, text, name=EXCLUSION):
    response = officer.post(f"policies/{name}/look/", pane="catches", text=text, after=0)
    return {catch.row.fact.text for catch in response.context["search"].catches}


def marked(officer, text, lesson, fact, name=EXCLUSION):
    response = officer.post(f"policies/{name}/", text=text, base=1, mark="", wrong=f"{lesson} {fact.id}")
    return response.context["form"].initial["text"]


def test_a_draft_shows_its_catches_leaves_other_hobbies_and_logs_the_read(colin, stored, draft):
    assert caught(colin, draft) == {DEER, CLAYS}
    assert Read.objects.filter(user="colin", what__contains="would catch", clients=" C-1 ").exists()


def test_the_search_goes_through_all_facts_a_batch_at_a_time(colin, stored, draft, monkeypatch):
    monkeypatch.setattr(new_catches, "BATCH", 4)
    rules = rulebook_with_draft(EXCLUSION, draft)
    first = new_catches.find_new_catches(colin.user, rules, EXCLUSION, 0)
    second = new_catches.find_new_catches(colin.user, rules, EXCLUSION, first.last)
    assert (first.left, second.left) == (2, 0)
    assert len(first.catches + second.catches) == 2


def test_a_lesson_is_not_published_before_its_catches_were_shown(colin, stored, draft):
    refused = colin.submit(EXCLUSION, draft)
    assert refused.context["pane"] == "catches"
    assert in_force(EXCLUSION).number == 1
    colin.submit(EXCLUSION, draft, seen=refused.context["form"]["seen"].value())
    assert in_force(EXCLUSION).number == 2


def test_a_wrong_hit_is_named_by_its_id_and_counts_until_it_is_purged(bank, colin, stored, draft, uncompacted):
    text = marked(colin, draft, "hunting", stored[CLAYS])
    assert f"- fact {stored[CLAYS].id}" in text
    assert "clay" not in text
    assert caught(colin, text) == {DEER}
    colin.submit(EXCLUSION, text, seen=new_catches.seal_of(rulebook_with_draft(EXCLUSION, text)))
    alike = "I shoot clay pigeons at my club most weekends."
    assert Reader(rulebook()).excluded_among([alike, DEER]) == {DEER}

    colin.purge(stored[CLAYS])
    assert "clay" not in bank.written()
    assert Reader(rulebook()).excluded_among([CLAYS]) == {CLAYS}
    assert "no longer counts" in colin.look(EXCLUSION, "preview").text


@pytest.mark.parametrize("words", ["", "- Words: sail*\n"])
def test_a_fields_wrong_hit_can_be_marked_too(bank, colin, words):
    quote = "We charter a sailing yacht every summer."
    fact = make_fact("interests", quote, quote=quote)
    bank.accept(fact, make_fact("interests", HOBBIES[0], quote=HOBBIES[0]))
    text = colin.draft("memory-schema", "#### family\n", BOATS.replace("- Label", f"{words}- Label"))
    assert caught(colin, text, "memory-schema") == {quote}
    assert caught(colin, marked(colin, text, "boats", fact, "memory-schema"), "memory-schema") == set()


def test_the_approver_can_open_each_fact_that_was_marked(colin, carla, stored, draft):
    text = marked(colin, draft, "hunting", stored[CLAYS])
    seal = new_catches.seal_of(rulebook_with_draft(EXCLUSION, text))
    page = colin.submit(EXCLUSION, text, seen=seal, wants_approval="on").text
    assert f'href="/admin/facts/{stored[CLAYS].id}/"' in page
    assert "clay" not in page


def test_a_clients_sentence_is_refused_as_an_example(colin, stored, draft):
    page = colin.submit(EXCLUSION, draft.replace("Er geht auf die Jagd.", DEER.upper())).text
    assert "every user can read a policy" in page
    assert in_force(EXCLUSION).number == 1
