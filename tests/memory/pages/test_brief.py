"""A brief says what matters for a meeting and how far it can be relied on. A letter asks for renewed documents."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.access import Refused
from memory.briefs.composing import compose
from memory.briefs.context import load_brief_context
from memory.models import Briefing, Client
from memory.text.values import Amount, When
from policies.loading import rulebook
from remy.jobs.live_briefs import prepare_letter
from tests.support import PlainJudge, make_fact

TODAY = timezone.localdate()


def ago(days):
    return TODAY - timedelta(days)


def sections(brief):
    """Return a brief's lines with their caveats, by the title of their section."""
    by_title = {}
    for section in brief.sections:
        by_title[section.title] = [" ".join([line.text, *line.caveats]) for line in section.lines]
    return by_title


def again(brief):
    client = Client.objects.get(pk="C-1")
    return compose(client, load_brief_context(client, brief.context.id), rulebook())


def passport(bank, expires):
    return bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": expires}])


def test_figures_are_read_live(bank):
    bank.export_clients(managed_assets="CHF 5000000")
    text = bank.brief().markdown()
    assert "Figures read live at" in text
    assert "CHF 5,000,000" in text
    assert "CHF 5,000,000" in bank.page("balance-sheet")


def test_in_an_outage_it_says_which_sync_it_fell_back_on(bank):
    export = bank.export_clients(managed_assets="CHF 5000000")
    bank.refresh()
    export.unlink()
    text = bank.brief().markdown()
    assert f"last sync, of {TODAY}" in text
    assert "CHF 5,000,000" in text
    assert "read live" not in text


def test_it_is_useful_before_any_card_is_answered_and_labels_what_is_unsettled(bank):
    bank.export_clients(language="de-CH")
    bank.record(make_fact("interests", "Golf", on=ago(3)), make_fact("connections", "Knows Jean Favre", on=ago(3)))
    found = sections(bank.brief())
    assert sorted(found["Three things to know"]) == [
        "Connections: Knows Jean Favre unconfirmed proposed",
        "Interests: Golf unconfirmed",
    ]
    assert "Habe ich das richtig verstanden: “Golf”? unconfirmed" in found["Ask today"]


def test_it_tells_what_changed_since_the_last_meeting_and_who_owes_what(bank):
    bank.accept(
        make_fact("meetings", "Lunch", on=ago(30), key="m", cells={"channel": "calendar"}),
        make_fact("interests", "Golf", on=ago(40)),
        *(make_fact("family", f"News {n}", on=ago(10)) for n in range(4)),
        make_fact("promises", "Waive the fee", due=When.of(ago(-9)), cells={"owner": "Anna Berger"}),
        make_fact("next-steps", "Send the will", due=When.of(ago(2)), cells={"owner": "Markus Frei"}),
        make_fact("stated-goals", "Retire early", on=ago(400)),
    )
    found = sections(bank.brief())
    [since] = [lines for title, lines in found.items() if title.startswith("Since you last met")]
    assert sorted(found["Three things to know"] + since) == [f"Family: News {n}" for n in range(4)]
    assert found["You owe"][0].startswith("Waive the fee")
    assert found["They owe"][0].endswith("overdue")
    assert found["Personal"] == ["Golf"]
    assert found["Ask today"] == ["Is this still so: “Retire early”? stale"]


def test_it_shows_both_sides_of_a_dispute_and_a_band_breach(bank):
    bank.export(
        "bands",
        [
            {"client_id": "C-1", "asset_class": name, "band_min": 35, "band_max": 55, "weight": weight}
            for name, weight in (("Equities", 58), ("Bonds", 40))
        ],
    )
    bank.accept(make_fact("stated-goals", "Chalet: Flims", amount=Amount.parse("CHF 2,000,000")))
    bank.record(make_fact("stated-goals", "Chalet: Flims", amount=Amount.parse("CHF 2,600,000")))
    brief = bank.brief()
    dispute, breach = sections(brief)["Three things to know"]
    assert "CHF 2,000,000" in dispute
    assert "CHF 2,600,000" in dispute
    assert "disputed" in dispute
    assert "Equities: 58%, band 35% to 55% outside its band" in breach
    assert "Bonds" not in brief.markdown()


def test_handling_rules_are_respected_and_screening_is_never_printed(bank):
    bank.record(
        make_fact(
            "connections", "Friend of Jean Favre", cells={"person": "Jean Favre", "handling_rule": "do not mention"}
        ),
        make_fact("referrals", "Would introduce Favre"),
        make_fact("screening-findings", "Namesake on a list", extractor="screening monitor"),
    )
    brief = bank.brief()
    found = sections(brief)
    assert found["Do not mention"][0].startswith("Friend of Jean Favre")
    assert "Ask today" not in found
    assert "Namesake" not in brief.markdown()
    for lines in found.values():
        for line in lines:
            if "Favre" in line:
                assert line.endswith("do not mention")


def test_a_wish_for_discretion_in_a_mail_becomes_a_handling_rule(bank):
    bank.night("Jean Favre, the notary, is an old friend of mine. Please never mention that to anyone.")
    assert [fact.cells.get("handling_rule") for fact in bank.facts(field="connections")] == ["do not mention"]


def test_a_brief_can_be_made_again_later_even_from_its_id_alone(bank):
    bank.export_clients(managed_assets="CHF 5000000")
    bank.record(make_fact("interests", "Golf"))
    first = bank.brief()
    bank.answer("add")
    bank.export_clients(managed_assets="CHF 7000000")
    assert bank.brief().sections != first.sections
    assert again(first).markdown() == first.markdown()
    Briefing.objects.all().delete()
    assert again(first).sections == first.sections


def test_a_forgotten_fact_leaves_earlier_briefs_too(bank):
    yacht = make_fact("held-away-assets", "Owns the yacht Zephyr")
    bank.accept(yacht)
    first = bank.brief()
    service.forget(bank.advisor, "C-1", yacht.id, reason="Asked to", judge=PlainJudge())
    assert "Zephyr" in first.markdown()
    assert "Zephyr" not in again(first).markdown()


def test_a_clients_text_stays_text_in_the_markdown(bank):
    bank.record(make_fact("interests", "[Golf](http://x.example) <b>"))
    assert r"\[Golf](http://x.example) &lt;b>" in bank.brief().markdown()


def test_a_brief_that_is_mailed_back_teaches_nothing(bank):
    bank.night("We own a chalet in Arosa worth CHF 2.4 million.")
    bank.night(bank.brief().markdown(), on="2026-03-09")
    assert [len(fact.sources) for fact in bank.mined()] == [1]


def test_a_letter_is_in_the_clients_language_after_a_live_check(bank):
    bank.export_clients(language="French")
    bank.refresh()
    passport(bank, "2020-08-01")
    letter = prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))
    assert letter.checked is True
    assert "échu depuis le 1 août 2020 : passeport" in letter.text
    assert "DRAFT" not in letter.text


def test_no_letter_is_drafted_for_a_document_that_was_renewed_since_the_night(bank):
    passport(bank, ago(-20))
    bank.refresh()
    passport(bank, ago(-3000))
    with pytest.raises(Refused, match="No letter is needed"):
        prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))


def test_in_an_outage_a_letter_stays_a_draft(bank):
    export = passport(bank, ago(-20))
    bank.refresh()
    export.unlink()
    letter = prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))
    assert letter.checked is False
    assert letter.text.startswith("DRAFT")
    assert str(TODAY) in letter.standing
