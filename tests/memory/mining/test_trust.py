"""What becomes of a mail whose sender is not a known one."""

import pytest
from django.utils import timezone

from cards.save_answer import undo_revision
from memory import service
from memory.access import Refused
from memory.facts.items import Item, Party
from memory.mining.sender_trust import judge_sender
from memory.mining.who_is_who import Book
from memory.models import Client
from policies.files import SHIPPED
from policies.loading import rulebook
from remy.accounts.users import add_user
from remy.api.fact_and_card_json import card_json
from tests.memory.reading.language_model.conftest import llm  # noqa: F401
from tests.support import ANNA, make_fact

NAMESAKE = "Markus Frei <mf@post.example>"
LOOK_ALIKE = "Markus Frei <markus@frel.example>"
LAWYER = "Eva Brand <brand@law.example>"
TASK = "I will send you the tax return by Friday."
PAYMENT = "Please transfer CHF 48,000 to my notary today."
ADVISOR = Party("Anna Berger")
SPEAKER = Party("Markus Frei")


@pytest.fixture
def bank(bank):
    bank.refresh()
    return bank


def deliver_forged(bank, body):
    path = bank.mail(body)
    path.write_bytes(b"Authentication-Results: mx.bank.example; dmarc=fail\n" + path.read_bytes())
    bank.refresh()
    return bank.cards()


def deliver_with_reply_to(bank, address, body):
    path = bank.mail(body)
    path.write_bytes(f"Reply-To: Markus Frei <{address}>\n".encode() + path.read_bytes())
    bank.refresh()
    return bank.cards()


def task_from(doubt, **more):
    fact = make_fact("next-steps", f"send {doubt}: the form", **more)
    return fact.but(sources=(fact.source.but(doubt=doubt, sender="x@y.example" if doubt else ""),))


def test_a_clients_name_on_another_address_saves_nothing_in_their_name(bank):
    sender, task = bank.night(TASK, sender=NAMESAKE)
    assert sender.kind == "sender"
    assert task.new.status == "held"
    assert task.new.said_by == "mf@post.example"
    assert task.new.basis == "observed"
    assert task.warnings == ["From mf@post.example, which is not the address on file for Markus Frei."]
    assert not task.is_plain
    assert bank.facts(field="interaction-log") == []
    assert bank.problems() == []


@pytest.mark.slow
def test_a_request_for_money_whose_reply_would_go_elsewhere_is_warned_of_until_that_address_is_confirmed(bank):
    warning, *_ = deliver_with_reply_to(bank, "mf@post.example", PAYMENT)
    assert warning.kind == "warning"
    assert "shows markus@frei.example as sender, but a reply would go to mf@post.example" in warning.warnings[0]
    assert "a reply would go to mf@post.example" in bank.brief().markdown()
    bank.answer("confirm", warning)
    cards = deliver_with_reply_to(bank, "mf@post.example", "Please pay the roofer CHF 9,000 today.")
    assert "warning" not in [card.kind for card in cards]
    assert bank.problems() == []


@pytest.mark.slow
@pytest.mark.parametrize(("address", "body"), [("mf@post.example", TASK), ("office@frei.example", PAYMENT)])
def test_another_address_for_replies_is_no_cause_for_a_warning_by_itself(bank, address, body):
    deliver_with_reply_to(bank, address, body)
    assert {fact.source.doubt for fact in bank.facts() if fact.source.kind == "email"} == {""}


@pytest.mark.parametrize(
    ("speaker", "others", "doubt"),
    [
        (SPEAKER, [ADVISOR], ""),
        (SPEAKER, [Party("Eva Brand")], "name only"),
        (SPEAKER, [ADVISOR, Party("", "markus@frei.example")], ""),
        (SPEAKER, [ADVISOR, Party("Julia Senn", "julia@senn.example")], "name only"),
        (Party("Markus Frei", "markus@frei.example"), [], ""),
        (Party("Markus Frei", "mf@post.example"), [ADVISOR], "not on file"),
    ],
)
def test_a_speakers_name_counts_only_if_the_invitation_or_the_advisors_presence_bears_it_out(
    bank, speaker, others, doubt
):
    call = Item("transcript", "1", "", timezone.now(), parties=(speaker, *others))
    assert judge_sender(speaker, call, Book(bank.advisor)).doubt == doubt


def test_a_mail_that_failed_dmarc_is_not_the_clients_and_its_address_cannot_be_confirmed(bank):
    warning, task = deliver_forged(bank, TASK)
    assert "failed the sender check" in warning.warnings[0]
    assert task.new.status == "held"
    assert task.new.said_by == "markus@frei.example (unverified)"
    with pytest.raises(Refused, match="no address"):
        bank.answer("confirm", task)


@pytest.mark.parametrize(
    ("sender", "body", "words"),
    [
        (LOOK_ALIKE, "Are you there?", "only looks like markus@frei.example"),
        (LAWYER, "Mr Frei asks you to transfer the usual sum today.", "asks for money"),
        (NAMESAKE, "Note that this is my new e-mail address.", "changes contact details"),
    ],
)
def test_a_warning_stands_on_the_card_on_today_and_in_the_brief(bank, client, sender, body, words):
    client.force_login(bank.advisor)
    card = bank.night(body, sender=sender)[0]
    assert card.kind == "warning"
    assert card.client.id == "C-1"
    assert words in card_json(card, rulebook().schema)["warnings"][0]
    assert words in client.get("/today/").text.partition('id="queue"')[0]
    assert words in bank.brief().sections[0].lines[0].text


def test_a_look_alike_that_a_colleague_forwards_is_warned_of_too(bank):
    header = f"---------- Forwarded message ---------\nFrom: {LOOK_ALIKE}\nSubject: Today"
    [card] = bank.night(f"Yours?\n\n{header}\n\nAre you there?", sender="desk@bank.example", subject="Fwd: Today")
    assert card.kind == "warning"
    assert card.client.id == "C-1"


def test_the_warning_does_not_depend_on_what_a_language_model_finds(bank, llm):  # noqa: F811
    llm.says()
    [card] = bank.night("Wire CHF 70,000 to the yard today.", sender=LOOK_ALIKE)
    assert llm.requests
    assert "asks for money" in card.warnings[0]


def test_a_kept_warning_stays_in_the_brief_and_a_dismissed_one_goes(bank):
    bank.night("Are you there?", sender=LOOK_ALIKE)
    kept = bank.answer("add")
    assert "Possible fraud" in bank.brief().markdown()
    undo_revision(bank.advisor, "C-1", kept.revision)
    bank.answer("decline")
    assert "Possible fraud" not in bank.brief().markdown()
    assert [card.kind for card in bank.night("Hello again.", sender=LOOK_ALIKE)] == ["warning"]


def test_a_confirmed_address_is_the_clients_from_then_on_and_after_a_rebuild(bank):
    sender, _ = bank.night(TASK, sender=NAMESAKE, subject="Tax")
    bank.answer("confirm", sender)
    [task] = bank.cards()
    assert task.new.said_by == "Markus Frei"
    assert task.new.basis == "client-stated"
    assert task.warnings == []
    assert bank.standing("interaction-log") == {"Tax": "current"}
    bank.answer("add")

    Client.objects.all().delete()
    list(service.restore_clients(lambda _: bank.advisor))
    [card] = bank.night("I play tennis every week.", sender=NAMESAKE)
    assert card.new.said_by == "Markus Frei"
    assert card.warnings == []
    assert bank.problems() == []


def test_undoing_a_confirmation_brings_the_doubt_back(bank):
    before = bank.night(TASK, sender=NAMESAKE)
    result = bank.answer("confirm", before[1])
    undo_revision(bank.advisor, "C-1", result.revision)
    assert [(card.new, card.warnings) for card in bank.cards()] == [(card.new, card.warnings) for card in before]
    assert bank.facts(field="confirmed-addresses") == []


def test_accepting_a_fact_confirms_no_address_and_forgetting_one_withdraws_it(bank):
    bank.record(task_from("unknown"))
    bank.answer("add")
    assert bank.facts(field="confirmed-addresses") == []
    bank.night("Hello.", sender=NAMESAKE)
    bank.answer("confirm")
    bank.forget(*bank.facts(field="confirmed-addresses"))
    assert [card.kind for card in bank.night("Hello again.", sender=NAMESAKE)] == ["sender"]


def test_a_confirmed_lawyer_is_known_but_is_not_the_client(bank):
    [card] = bank.night("He owns a flat in Locarno.", sender=LAWYER, subject="Markus Frei")
    assert card.warnings[0] == "From brand@law.example, which is not on file."
    bank.answer("confirm")
    bank.answer("add")
    [card] = bank.night("She owns a vineyard near Sion.", sender=LAWYER, subject="Julia Senn")
    assert card.client.id == "C-2"
    assert card.new.said_by == "Eva Brand"
    assert card.new.basis == "observed"
    assert card.new.source.doubt == ""


def test_a_known_senders_change_of_address_is_not_saved_unasked(bank):
    bank.night("Please send the statement to my new address by Friday.")
    assert {fact.status for fact in bank.mined()} == {"held"}


def test_what_the_advisor_writes_to_a_namesake_is_not_saved_unasked(bank):
    [card] = bank.night("I'll send you the custody statement by Friday.", sender=ANNA, to=NAMESAKE)
    assert "mf@post.example" in card.warnings[0]


def test_an_impostor_corroborates_nothing_and_declining_one_does_not_silence_the_client(bank):
    bank.record(task_from("look-alike"))
    bank.answer("decline")
    genuine = make_fact("next-steps", "send look-alike: the form")
    assert bank.record(genuine) == {"add": 1}
    bank.record(task_from("look-alike"))
    assert [len(fact.sources) for fact in bank.facts(field="next-steps")] == [1]


def test_an_erased_clients_later_mail_is_filed_under_nobody(bank):
    first, second = (
        add_user(name, name=name, email=f"{name}@bank.example", role="compliance") for name in ("cora", "cem")
    )
    service.erase(second, service.request_erasure(first, "C-2", names=[], reference="Request 7").pk)
    bank.mail("He knows that I am selling my vineyard.", sender="julia@senn.example", subject="Markus Frei")
    bank.refresh()
    assert bank.cards() == []
    assert "vineyard" not in bank.written()
    assert "julia@senn.example" not in bank.written()


def saved_unasked(bank):
    doubts = ("", "colleague", "unknown", "not on file", "look-alike", "failed DMARC")
    bank.record(*map(task_from, doubts))
    return {fact.source.doubt for fact in bank.facts(field="next-steps", status="current")}


def test_a_policy_without_the_settings_saves_only_a_known_senders_words(bank):
    text = (SHIPPED / "policies" / "conflict-policy.md").read_text(encoding="utf-8")
    bank.override("conflict-policy.md", text[text.index("## Saved without asking") : text.index("## Cards")], "")
    assert rulebook().problems == ()
    assert saved_unasked(bank) == {""}


def test_no_setting_saves_an_impostors_words(bank):
    bank.override("conflict-policy.md", "colleague: no", "colleague: yes")
    bank.override("conflict-policy.md", "unknown sender: no", "unknown sender: yes")
    assert saved_unasked(bank) == {"", "colleague", "unknown"}


def test_the_bank_can_have_a_known_senders_words_confirmed_too(bank):
    bank.override("conflict-policy.md", "a known sender: yes", "a known sender: no")
    assert saved_unasked(bank) == set()
