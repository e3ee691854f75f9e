"""The protocol, the failures and the trial of the language model, against a fake endpoint."""

import json
import logging
from datetime import timedelta

import openai
import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from memory.models import Setback
from memory.reading.language_model import endpoint
from remy.accounts.users import add_user
from remy.ops.doctor import examine
from remy.ops.language_model_trial import try_language_model
from tests.memory.reading.fake_llm import KEY, MODEL, SILENCE, FakeLLM, Response, completion, error, facts, links
from tests.memory.reading.language_model.props import HOUSE, THE_HOUSE, everything_kept, why_waiting

WHOLE = json.dumps({"excluded": [], "facts": [THE_HOUSE]})
# Each of these repeats the mail where it can, as real servers do.
FAILURES = {
    "cut off": (completion(WHOLE[:-20], "length"), "was cut off"),
    "cut off unannounced": (completion(WHOLE[:-20]), "not the JSON asked for"),
    "refusal": (completion(None, refusal=f"I cannot help with: {HOUSE}"), "refused"),
    "answer filtered": (completion(None, "content_filter"), "content filter"),
    "prompt filtered": (error(400, f"The response was filtered: {HOUSE}", "content_filter"), "content filter"),
    "too long": (error(400, f"This model's maximum context length is 4096 tokens: {HOUSE}"), "too long"),
    "prose": (completion(f"Certainly! The client says: {HOUSE}"), "not the JSON asked for"),
    "a gateway's page": (Response(f"<p>Blocked: {HOUSE}</p>"), "did not answer with a completion"),
    "no choice": (Response({"choices": []}), "did not answer with a completion"),
    "401": (error(401, f"Incorrect API key provided: {KEY}"), "check REMY_LLM_KEY"),
    "429": (error(429, "Slow down"), "answered 429"),
    "500": (error(500, f"Failed on: {HOUSE}"), "answered 500"),
    "time-out": (SILENCE, "timed out"),
}


def test_the_provider_is_asked_to_keep_no_copy(bank, llm):
    bank.night(HOUSE)
    [request] = llm.requests
    assert request.body["store"] is False
    assert request.headers["Authorization"] == f"Bearer {KEY}"


def test_azure_is_called_at_the_deployment_and_without_an_option_that_it_rejects(bank, llm, settings):
    settings.REMY_LLM_URL = llm.url
    settings.REMY_LLM_API_VERSION = "2024-08-01-preview"
    llm.knows_store = False
    llm.says(THE_HOUSE)
    assert len(bank.night(HOUSE)) == 1
    assert llm.requests[-1].path == f"/openai/deployments/{MODEL}/chat/completions?api-version=2024-08-01-preview"
    assert llm.requests[-1].headers["api-key"] == KEY


@pytest.mark.parametrize(
    "change",
    [{"properties": {"a": {"type": "string", "maxLength": 9}}}, {"required": []}, {"additionalProperties": True}],
)
def test_the_fake_refuses_a_schema_that_azure_would(llm, change):
    schema = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"]}
    asked = {"name": "a", "strict": True, "schema": schema | {"additionalProperties": False} | change}
    with openai.OpenAI(base_url=f"{llm.url}/v1", api_key=KEY) as client, pytest.raises(openai.BadRequestError):
        client.chat.completions.create(
            model=MODEL, messages=[], response_format={"type": "json_schema", "json_schema": asked}
        )


def test_json_in_a_code_fence_is_accepted(bank, llm):
    llm.model = lambda text: completion(f"<think>Hm.</think>\n```json\n{WHOLE}\n```\n")
    assert len(bank.night(HOUSE)) == 1


@pytest.mark.parametrize(("response", "cause"), FAILURES.values(), ids=FAILURES)
def test_after_a_failure_the_item_waits_for_the_next_run_and_leaves_no_trace(
    bank, llm, settings, monkeypatch, caplog, response, cause
):
    caplog.set_level(logging.DEBUG)
    if response is SILENCE:
        settings.REMY_LLM_TIMEOUT = 0.2
        monkeypatch.setattr(endpoint, "RETRIES", 0)
    llm.model = lambda text: response
    bank.mail(HOUSE)

    assert cause in why_waiting(bank.refresh())
    kept = everything_kept(bank) + caplog.text.lower()
    assert "lenzerheide" not in kept
    assert KEY not in kept

    settings.REMY_LLM_TIMEOUT = 120
    llm.says(THE_HOUSE)
    assert bank.refresh().state == "complete"
    assert len(bank.cards()) == 1


@pytest.mark.parametrize("context", [2050, 4096])
def test_a_prompt_that_the_server_has_silently_cut_is_a_failure(bank, llm, context):
    llm.context = context
    llm.says(THE_HOUSE)
    bank.mail(HOUSE + " The view from the terrace is as lovely as it ever was on a long summer evening." * 130)
    assert f"cut the text to {context} tokens" in why_waiting(bank.refresh())


def test_one_429_is_outwaited_within_the_run(bank, llm):
    responses = iter([error(429, "Slow down"), facts(THE_HOUSE)])
    llm.model = lambda text: next(responses)
    assert len(bank.night(HOUSE)) == 1


def test_an_outage_is_not_tried_for_every_mail_nor_held_against_any(bank, llm, settings):
    settings.REMY_LLM_CALLS = 1
    llm.outage = error(503, "Down")
    for number in range(4):
        bank.mail(f"We own {number + 2} flats in Lugano.")
    assert "answered 503" in why_waiting(bank.refresh())
    assert len({request.text for request in llm.asked("facts")}) == 1
    assert not Setback.objects.exists()


def test_mails_that_always_fail_do_not_hold_up_later_ones(bank, llm, settings):
    settings.REMY_LLM_CALLS = 1
    llm.model = lambda text: error(500, "Not this one") if "Lugano" in text else facts(THE_HOUSE)
    for number in range(3):
        bank.mail(f"We own {number + 2} flats in Lugano.", on="2026-03-01")
    bank.mail(HOUSE)
    assert "answered 500" in why_waiting(bank.refresh())
    assert len(bank.cards()) == 1


@pytest.fixture
def resting(bank, llm):
    llm.model = lambda text: completion("No.")
    bank.mail(HOUSE)
    for _ in range(3):
        bank.refresh()
    llm.requests.clear()


def test_an_item_that_always_fails_rests_and_is_still_reported(bank, llm, resting):
    cause = why_waiting(bank.refresh())
    assert "not the JSON asked for" in cause
    assert "item of 2026-03-02 has failed 3 times" in cause
    assert not llm.requests


def test_each_further_failure_doubles_the_rest(bank, llm, resting):
    Setback.objects.update(next_try=timezone.localdate())
    bank.refresh()
    assert len(llm.requests) == 1
    assert Setback.objects.get().next_try == timezone.localdate() + timedelta(8)


def test_a_change_of_the_settings_ends_the_rest(bank, llm, settings, resting):
    settings.REMY_LLM_TIMEOUT = 300
    llm.says(THE_HOUSE)
    assert bank.refresh().state == "complete"
    assert not Setback.objects.exists()


def test_a_refresh_can_be_told_to_retry(bank, llm, resting, capsys):
    llm.says(THE_HOUSE)
    call_command("refresh", "--user", "anna", "--retry")
    assert "calls to read: 1;" in capsys.readouterr().out
    assert len(bank.cards()) == 1


def test_a_redirect_is_not_followed(bank, llm):
    with FakeLLM() as elsewhere:
        llm.outage = Response("", 307, {"Location": f"{elsewhere.url}/v1/chat/completions"})
        bank.mail(HOUSE)
        assert "follows no redirect" in why_waiting(bank.refresh())
        assert not elsewhere.requests


def test_the_trial_reads_and_compares(bank, llm, settings):
    settings.REMY_LLM_USES = "all"
    llm.says(THE_HOUSE)
    llm.comparer = lambda request: links((1, 1, "ends"))
    works, words = try_language_model()
    assert works
    assert "read the sample mail" in words
    assert "told a changed value" in words


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("REMY_LLM_MODEL", "", "REMY_LLM_MODEL is not set"),
        ("REMY_LLM_MODEL", "another", "check REMY_LLM_URL and REMY_LLM_MODEL"),
        ("REMY_LLM_URL", "{url}", "check REMY_LLM_URL and REMY_LLM_MODEL"),
        ("REMY_LLM_URL", "{url}x/v1", "check the REMY_LLM settings"),
        ("REMY_LLM_USES", "read,compair", "names “compair”"),
        ("REMY_LLM_USES", "all", "missed a plain conflict"),
    ],
)
def test_the_trial_names_what_is_wrong(bank, llm, settings, setting, value, cause):
    llm.says(THE_HOUSE)
    setattr(settings, setting, value.format(url=llm.url))
    works, words = try_language_model()
    assert not works
    assert cause in words


def test_the_doctor_finds_a_context_that_is_too_small(bank, llm):
    llm.says(THE_HOUSE)
    llm.context = 4096
    finding = next(finding for finding in examine() if finding.name == "language model")
    assert not finding.ok
    assert "context of 16384" in finding.detail


def test_an_admin_tries_the_model_and_ends_the_rests(bank, llm, client, resting):
    client.force_login(add_user("ada", name="Ada Root", email="ada@bank.example", role="admin"))
    page = reverse("admin:language-model")
    llm.says()
    tried = client.post(page, {"action": "test"}, follow=True).text
    assert "found no fact in the sample mail" in tried
    assert "1 item rests" in tried
    client.post(page, {"action": "retry"})
    assert not Setback.objects.exists()
