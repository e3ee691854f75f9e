"""The drafts with a language model: a fake one that errs, and the recorded answers of a large model.

An answer is looked up by the material of its request. If that changes, have the new requests answered afresh.
"""

import json
from pathlib import Path

import pytest
import yaml

from tests.memory.reading.fake_llm import claims, completion, error
from tests.memory.reading.language_model.conftest import llm as llm
from tests.remy.meetings.support import ANNA, MARKUS, drafts, mail, said, talk, task, with_every_tick

RECORDED = yaml.safe_load(Path(__file__).with_name("recorded.yaml").read_text(encoding="utf-8"))
BOTH = (ANNA, MARKUS)
pytestmark = pytest.mark.slow


@pytest.fixture
def writer(llm, settings):
    settings.REMY_LLM_USES = "write"
    return llm


def play_back(request):
    for exchange in RECORDED["exchanges"]:
        if exchange["material"] == request.material:
            return completion(json.dumps(exchange["answer"]))
    print("Not recorded:", json.dumps(request.material, ensure_ascii=False))
    return error(400, "Not recorded")


def test_the_model_sees_only_what_is_in_the_mail(bank, writer):
    others = said("stated-goals", "He wants a boat"), said("relationship-health", "He is tiresome")
    talk(bank, task("Send the plan"), *others, speakers=BOTH)
    mail("worded=1")
    [request] = writer.requests
    assert [fact["text"].split(" · ")[0] for fact in request.material["facts"]] == ["Send the plan"]


def test_a_line_keeps_the_words_on_file_if_one_of_its_claims_is_dropped(bank, writer):
    talk(bank, task("Send the deed"), task("Send the plan"), speakers=BOTH)
    writer.writer = lambda request: claims(
        ("Deine Urkunde sende ich dir.", [1]), ("I will send you the plan.", [2]), ("I will waive CHF 5,000.", [2])
    )
    assert [line.text for line in mail("worded=1").lines] == ["Deine Urkunde sende ich dir.", "Send the plan"]


def test_the_page_is_drawn_without_a_call_and_a_failed_call_is_named(bank, writer):
    talk(bank, task("Send the plan"), speakers=BOTH)
    assert drafts()["awaits_model"]
    assert writer.requests == []

    writer.outage = error(401, "No")
    context = drafts("worded=1")
    assert "REMY_LLM_KEY" in context["model_failure"]
    assert "Send the plan" in context["draft"].text


def test_nothing_is_sent_unless_the_model_may_write(bank, writer, settings):
    settings.REMY_LLM_USES = "chat"
    talk(bank, task("Send the plan"), speakers=BOTH)
    assert "Send the plan" in mail("worded=1").text
    assert writer.requests == []


@pytest.mark.parametrize("language", RECORDED["talks"])
def test_recorded_answers_word_every_line_of_both_drafts(bank, writer, language):
    recorded = RECORDED["talks"][language]
    bank.sync(**recorded["client"])
    talk(bank, *(said(**fact) for fact in recorded["facts"]))
    writer.writer = play_back

    follow_up = mail(f"{with_every_tick()}&worded=1")
    crm_note = drafts("draft=crm&worded=1")["draft"]

    assert [line.text for line in follow_up.lines + crm_note.lines if not line.is_models] == []
    assert follow_up.text.splitlines()[0] == recorded["greeting"]
    assert not follow_up.needs_translating
    for words in recorded["only in the note"]:
        assert words in crm_note.text
        assert words not in follow_up.text


def test_a_stored_fact_that_the_screen_now_drops_is_not_sent(bank, writer):
    talk(bank, task("Send the plan"), said("interests", "Pays with 4111 1111 1111 1111"))
    assert "4111" in drafts("draft=crm&worded=1")["draft"].text
    [request] = writer.requests
    assert "4111" not in json.dumps(request.material)
