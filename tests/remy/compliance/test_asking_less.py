"""Answers are counted by topic, and enough of them suggest a topic for the allowlist."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.models import Client
from memory.models.contents import AnswerRow
from policies.loading import rulebook
from tests.support import PlainJudge, make_fact

SPORTS = "golf", "tennis", "chess", "rowing"


@pytest.fixture
def colin(colin):
    colin.publish("governance-policy", "Fewest answers: 50", "Fewest answers: 4")
    return colin


def topic(officer):
    [(found, chart)] = officer.get("answers/").context["rows"]
    return found, chart.parts


def test_answers_are_counted_by_topic_and_month_and_never_by_advisor(bank, colin):
    bank.record(*(make_fact("interests", sport) for sport in SPORTS))
    accepted, edited, declined, undone = bank.cards()
    bank.answer("add", accepted)
    AnswerRow.objects.update(day=timezone.localdate() - timedelta(62))
    bank.edit(edited, {"text": "padel"})
    bank.answer("decline", declined)
    bank.answer("add", undone)
    service.undo_revision(bank.advisor, "C-1", Client.objects.get(pk="C-1").revision, judge=PlainJudge())
    found, blocks = topic(colin)
    assert found.page.id == "relationship"
    assert found.totals == [1, 1, 1, 1]
    assert not found.qualifies
    assert len(blocks) == 4
    assert len({block.period for block in blocks}) == 2
    assert "anna" not in colin.get("answers/").text.lower()


def test_enough_evidence_drafts_a_change_that_only_compliance_can_publish(bank, colin):
    bank.accept(*(make_fact("interests", sport) for sport in SPORTS[1:]))
    assert not topic(colin)[0].qualifies
    bank.accept(make_fact("interests", SPORTS[0]))
    assert "meets your thresholds" in colin.get("").text
    draft = colin.get("policies/conflict-policy/", allow="relationship").context["form"].initial
    assert "4 of 4 answers" in draft["reason"]
    bank.refresh()
    assert "relationship" not in rulebook().conflict.allowlist

    colin.submit("conflict-policy", draft["text"], reason=draft["reason"])
    bank.record(make_fact("interests", "sailing", on=timezone.localdate()))
    assert bank.cards() == []
    assert topic(colin)[0].saved_unasked == 1


def test_cards_that_would_be_asked_anyway_are_no_evidence(bank, colin):
    bank.accept(*(make_fact("interests", sport, kind="chat") for sport in SPORTS))
    found, _ = topic(colin)
    assert found.totals[0] == 4
    assert not found.qualifies
