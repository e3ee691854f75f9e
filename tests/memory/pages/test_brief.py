"""A brief says what matters for a meeting and how far it can be relied on."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.briefs.fit_on_one_page import PAGE_HEIGHT, height_of
from memory.briefs.line_wording import FactWording
from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.saved_context import load_brief_context
from memory.briefs.sections import compose
from memory.briefs.what_matters import what_matters
from memory.models import Briefing, Client, ExchangeRate
from memory.text.values import Amount, When
from policies.loading import rulebook
from tests.memory.reading.fake_llm import claims, completion
from tests.memory.reading.language_model.conftest import llm  # noqa: F401
from tests.support import PlainJudge, make_fact

TODAY = timezone.localdate()


def ago(days):
    return TODAY - timedelta(days)


def sections(brief):
    """Return a brief's lines in words, by the title of their section."""
    return {section.title: [str(line) for line in section.all_lines] for section in brief.printed_sections}


def leads(brief):
    return [line.lead for line in brief.sections[0].lines]


def said(field, text, *, days_ago=5, **more):
    return make_fact(field, text, on=ago(days_ago), **more)


def task(text, *, due_in, owner="Anna Berger", **more):
    return said("next-steps", text, due=When.of(ago(-due_in)), cells={"owner": owner, "state": "open"}, **more)


def again(brief):
    client = Client.objects.get(pk="C-1")
    return compose(client, load_brief_context(client, brief.context.id), rulebook())


@pytest.fixture
def writer(llm, settings):  # noqa: F811
    settings.REMY_LLM_USES = "write"
    return llm


def test_figures_are_read_live(bank):
    bank.export_clients(managed_assets="CHF 5000000")
    text = bank.brief().markdown()
    assert "Figures read live at" in text
    assert "CHF 5,000,000" in text
    assert "CHF 5,000,000" in bank.page("balance-sheet")


def test_in_an_outage_it_says_how_old_the_figures_are(bank):
    export = bank.export_clients(managed_assets="CHF 5000000")
    bank.refresh()
    export.unlink()
    text = bank.brief().markdown()
    assert f"Figures are from {TODAY.day} {TODAY:%b %Y}" in text
    assert "CHF 5,000,000" in text
    assert "read live" not in text


def one_of_each_kind():
    return [
        task("Send the fund list", due_in=6),
        said("family", "Her twins were born in May"),
        said("expected-inflows", "Inheritance from an aunt", amount="CHF 900,000"),
        task("Send the pledge form", due_in=-3),
        said("relationship-health", "Annoyed by the custody charges"),
        said("pipeline", "May take the bonds to another bank"),
        said("interests", "Golf"),
    ]


def test_what_matters_comes_first_and_in_the_order_of_the_policy(bank):
    bank.accept(*one_of_each_kind())
    brief = bank.brief()
    kinds = [lead.partition(",")[0] for lead in leads(brief)]
    assert kinds == ["Business at risk", "Complaint", "Overdue", "Money coming in", "In their life", "Deadline"]
    assert brief.markdown().split("## ")[1].startswith("What matters")


def test_a_bank_can_rank_otherwise(bank):
    bank.override("briefs-and-letters.md", "leaving, complaint, overdue, money, life event,", "life event, leaving,")
    bank.accept(*one_of_each_kind())
    assert leads(bank.brief())[:2] == ["In their life", "Business at risk"]


def test_each_thing_is_said_once_and_without_labels_or_ids(bank):
    facts = one_of_each_kind()
    bank.accept(*facts)
    text = bank.brief().markdown()
    for fact in facts:
        assert text.count(fact.text) == 1
        assert fact.id not in text
        assert f"{rulebook().schema.fields[fact.field].label}:" not in text


@pytest.mark.parametrize(
    ("field", "text", "amount", "lead"),
    [
        ("pipeline", "Will 1,2 Mio. zur Konkurrenz verschieben", "CHF 1,200,000", "Business at risk"),
        ("stated-goals", "Je pourrais transférer le dépôt ailleurs", "CHF 700,000", "Business at risk"),
        ("mandate-views", "Se continua così, penso di cambiare banca", None, "Business at risk"),
        ("pipeline", "Moving his pension from another bank to us", "CHF 700,000", "Business in play"),
        ("pipeline", "May move the cash to Hallwyl", "CHF 700,000", "Business at risk"),
        ("pipeline", "Met Hallwyl and might shift half there", "CHF 700,000", "Business at risk"),
        ("mandate-views", "Sono deluso del rendimento", None, "Complaint"),
        ("held-away-assets", "Is selling the vineyard", "EUR 2,000,000", "Money coming in"),
        ("relationship-health", "Feels like a number since the merger", None, "How they see us"),
        ("relationship-health", "Very happy with the service", None, None),
        ("held-away-assets", "Has an account with another bank", "CHF 700,000", None),
        ("held-away-assets", "Will never sell the vineyard", "EUR 2,000,000", None),
        ("family", "His son is unhappy at school", None, None),
        ("expected-inflows", "Rita Moser bekommt die Hälfte", "CHF 4,000,000", None),
        ("expected-inflows", "Herr Frei bekommt die Hälfte", "CHF 4,000,000", "Money coming in"),
        ("planned-outflows", "A new kitchen", "CHF 30,000", None),
    ],
)
def test_a_threat_is_told_from_an_offer_and_from_small_talk(field, text, amount, lead, bank):
    known = MeetingFacts([said(field, text, amount=amount)], "Markus Frei", TODAY, rulebook())
    found = [line.lead for line in what_matters(known, Client(id="C-1", name="Markus Frei"))]
    assert found == ([lead] if lead else [])


def test_old_tasks_and_past_sums_do_not_lead(bank):
    imported = task("Send the fee table", due_in=-200, days_ago=220).but(learned=TODAY)
    bank.accept(imported, said("planned-outflows", "Tax bill", amount="CHF 800,000", due=When.of(ago(2))))
    brief = bank.brief()
    assert leads(brief) == []
    assert "Nothing pressing is on file." in brief.markdown()
    assert "Send the fee table" in sections(brief)["Check if done"][0]


def test_restrictions_are_there_however_old_and_however_full_the_page(bank):
    old = [
        said("stated-constraints", "No tobacco", days_ago=3000),
        said("risk-attitude", "Can bear a loss of 8%", days_ago=3000),
        said("family", "A son abroad", days_ago=3000, cells={"handling_rule": "do not mention to Rita"}),
    ]
    fields = ("interests", "career", "stated-goals", "communication-preferences", "next-steps", "pipeline")
    bank.record(*old, *(said(fields[n % 6], f"Remark {n} {'and so on ' * 28}") for n in range(48)))
    brief = bank.brief()
    assert [line.partition(" (said in")[0] for line in sections(brief)["Careful"]] == [
        "Do not mention to Rita: A son abroad",
        "Restriction: No tobacco",
        "On risk: Can bear a loss of 8%",
    ]
    assert height_of(brief) <= PAGE_HEIGHT
    assert brief.markdown().count("Remark ") + sum(section.left_out for section in brief.sections) == 48


def test_a_confidential_sum_leads_and_is_named_under_careful(bank):
    secret = {"handling_rule": "do not mention"}
    bank.accept(said("expected-inflows", "Sale of the foundry", amount="CHF 9,000,000", cells=secret))
    found = sections(bank.brief())
    assert found["What matters"] == ["Money coming in: Sale of the foundry (CHF 9,000,000) (do not mention)"]
    assert found["Careful"] == ["Do not mention: the whole matter of the CHF 9,000,000 under “Money coming in”, above."]


def test_the_rest_of_a_confidential_matter_is_marked_too(bank):
    price = said("expected-inflows", "A first sum", cells={"handling_rule": "do not mention to Rita"})
    bank.accept(price, said("expected-inflows", "A later sum").but(sources=price.sources))
    assert sections(bank.brief())["Lately"] == ["A later sum (do not mention to Rita)"]


def test_only_what_the_client_must_settle_is_to_be_cleared_up(bank):
    bank.export_clients(language="de-CH")
    bank.accept(said("stated-goals", "Chalet: Flims", amount="CHF 2,000,000"))
    bank.record(said("interests", "Golf"), said("tax-advisor", "Rita Moser"))
    bank.record(said("stated-goals", "Chalet: Flims", amount="CHF 2,600,000"))
    [card] = [card for card in bank.cards() if card.new.text == "Rita Moser"]
    bank.answer("open", card)
    found = sections(bank.brief())
    assert found["What matters"] == [
        "To clear up: Was gilt heute: “Chalet: Flims” (CHF 2,000,000) oder “Chalet: Flims” (CHF 2,600,000)?"
    ]
    assert found["To clear up"] == ["Habe ich das richtig verstanden: “Rita Moser”?"]
    assert found["Personal"] == ["Golf (unconfirmed)"]


def test_it_tells_what_changed_since_the_last_meeting_and_who_owes_what(bank):
    bank.accept(
        said("meetings", "Lunch", days_ago=30, key="m", cells={"channel": "calendar"}),
        said("career", "Chairs the dairy", days_ago=40),
        said("tax-advisor", "Rita Moser does his tax", days_ago=10),
        said("open-cases", "A lawsuit over the roof"),
        task("Waive the fee", due_in=90, owner="Anna"),
        task("Send the will", due_in=-2, owner="Markus Frei"),
    )
    found = sections(bank.brief())
    assert found[f"Since {ago(30).day} {ago(30):%b}"] == ["Rita Moser does his tax"]
    assert found["You owe"] == [f"By {ago(-90).day} {ago(-90):%b}: Waive the fee"]
    assert found["Under way"] == ["A lawsuit over the roof"]
    assert found["They owe"] == [f"Overdue since {ago(2).day} {ago(2):%b}: Send the will"]


def test_goals_stand_in_the_order_of_time(bank):
    far = When(TODAY.year + 9)
    near = When(TODAY.year + 4, 3)
    bank.accept(said("stated-goals", "Retire", due=far), said("stated-goals", "A boat", due=near, amount="CHF 90,000"))
    assert sections(bank.brief())["Goals and plans"] == [
        f"March {near.year}: A boat (CHF 90,000)",
        f"{far.year}: Retire",
    ]


def test_a_breached_band_comes_first_and_says_so_in_words(bank):
    row = {"client_id": "C-1", "band_min": 35, "band_max": 55}
    bank.export("bands", [row | {"asset_class": "Bonds", "weight": 50}, row | {"asset_class": "Gold", "weight": 4}])
    assert "Gold 4%, below 35-55% · Bonds 50%, within 35-55%" in bank.brief().markdown()


def test_somebody_elses_words_are_not_given_as_the_clients(bank):
    wish = "Send all post to me."
    bank.accept(said("communication-preferences", wish, quote=wish, said_by="Jon Frei", basis="observed"))
    assert sections(bank.brief())["In touch"] == ["Jon Frei wrote “Send all post to me.” (not the client's word)"]


def test_the_wish_of_somebody_who_is_not_to_be_told_is_a_caution_and_no_preference(bank):
    bank.export("household", [{"client_id": "C-1", "name": "Jon Frei", "role": "nephew"}])
    bank.refresh()
    bank.accept(
        said("family", "Has changed his will", cells={"handling_rule": "do not mention to Jon"}),
        said("communication-preferences", "Post goes to Jon", said_by="Jon Frei", basis="observed"),
    )
    found = sections(bank.brief())
    assert found["Careful"][0].startswith("Do not act on this without the client: According to Jon Frei (nephew)")
    assert "In touch" not in found


def test_an_old_goal_is_asked_about_and_one_that_came_up_again_is_marked(bank):
    bank.accept(
        said("stated-goals", "Sail to Norway", days_ago=500, due=When(TODAY.year + 3)),
        said("stated-goals", "A scholarship for two pupils", days_ago=200),
        said("stated-goals", "The scholarship is for five"),
    )
    brief = bank.brief()
    assert "Is this still so: “Sail to Norway”" in brief.markdown()
    assert sections(brief)["Goals and plans"] == [
        "The scholarship is for five",
        f"A scholarship for two pupils (said in {ago(200):%B %Y}) (perhaps changed on {ago(5).day} {ago(5):%b})",
    ]


def test_all_that_is_owed_is_in_one_list_by_date(bank):
    bank.accept(task("Send the fund list", due_in=6), task("Book the lunch", due_in=100))
    bank.accept(said("next-steps", "Attached is the summary", basis="firm-confirmed", cells={"owner": "Anna Berger"}))
    assert sections(bank.brief())["You owe"] == [
        f"By {ago(-6).day} {ago(-6):%b}: see “Deadline”, above.",
        f"By {ago(-100).day} {ago(-100):%b}: Book the lunch",
    ]


def test_lines_from_one_source_share_its_number(bank):
    golf = said("interests", "Golf", said_by="Markus Frei")
    bank.accept(golf, said("career", "Chairs the dairy", said_by="Markus Frei").but(sources=golf.sources))
    text = bank.brief().markdown()
    assert "Golf [1]" in text
    assert "Chairs the dairy [1]" in text
    assert f"1. Mail from Markus Frei, {ago(5).day} {ago(5):%b %Y}" in text


@pytest.mark.parametrize(("option", "stays"), [("add", True), ("decline", False)])
def test_an_open_chat_card_counts_until_it_is_declined(bank, option, stays):
    note = said("pipeline", "May move the account to a competitor", kind="chat")
    service.propose(bank.advisor, "C-1", [note], judge=PlainJudge())
    first = bank.brief()
    assert sections(first)["What matters"] == ["Business at risk: May move the account to a competitor (unconfirmed)"]
    assert "1 question awaits your answer." in first.markdown()
    bank.answer(option)
    assert ("competitor" in again(first).markdown()) == stays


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
    assert found["Careful"][0].startswith("Do not mention: Friend of Jean Favre")
    assert "To clear up" not in found
    assert "Namesake" not in brief.markdown()
    for lines in found.values():
        for line in lines:
            if "Favre" in line:
                assert "do not mention" in line.lower()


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


def test_an_earlier_brief_keeps_the_exchange_rates_of_its_day(bank):
    bank.export_clients(managed_assets="CHF 5000000")
    bank.accept(make_fact("held-away-assets", "Flat in Lisbon", amount=Amount.parse("EUR 1,000,000")))
    ExchangeRate.objects.create(source="EUR", target="CHF", value="0.9", day=TODAY)
    first = bank.brief()
    assert "CHF 5,900,000" in first.markdown()

    ExchangeRate.objects.update(value="0.8")
    assert again(first).markdown() == first.markdown()
    assert "CHF 5,800,000" in bank.brief().markdown()


def test_a_forgotten_fact_leaves_earlier_briefs_too(bank):
    yacht = make_fact("held-away-assets", "Owns the yacht Zephyr", on=TODAY)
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


def test_the_model_words_what_matters_and_remy_keeps_what_it_leaves_out_or_invents(bank, writer):
    bank.accept(*one_of_each_kind()[2:6])
    writer.writer = lambda request: claims(
        ("He is thinking of moving the bonds.", [1]),
        ("He wants CHF 12,000 back.", [2]),
        ("All is well.", []),
    )
    brief = bank.brief()
    texts = [line.text for line in brief.sections[0].lines]
    assert texts[:3] == [
        "He is thinking of moving the bonds.",
        "Annoyed by the custody charges",
        "Send the pledge form",
    ]
    assert "A language model worded" in brief.closing
    assert again(brief).markdown() == brief.markdown()
    assert len(writer.requests) == 1


def test_the_models_words_go_with_a_forgotten_fact(bank, writer):
    threat = said("pipeline", "May take the bonds to another bank")
    bank.accept(threat)
    writer.writer = lambda request: claims(("He is thinking of moving the bonds.", [1]))
    first = bank.brief()
    bank.forget(threat)
    assert "bonds" in first.markdown()
    assert "bonds" not in again(first).markdown()


def test_a_failing_model_leaves_the_brief_in_its_own_words(bank, writer):
    bank.accept(said("pipeline", "May take the bonds to another bank"))
    writer.writer = lambda request: completion("no JSON")
    assert sections(bank.brief())["What matters"] == ["Business at risk: May take the bonds to another bank"]


def test_a_sale_that_an_outsider_wishes_for_is_no_money_coming_in(bank):
    bank.export("household", [{"client_id": "C-1", "name": "Jon Frei", "role": "nephew"}])
    bank.refresh()
    bank.accept(
        said("family", "Has changed his will", cells={"handling_rule": "do not mention to Jon"}),
        said("stated-goals", "He is selling the farm", amount="CHF 900,000", said_by="Jon Frei", basis="observed"),
    )
    brief = bank.brief()
    assert leads(brief) == []
    assert "selling the farm" in sections(brief)["Careful"][0]


@pytest.mark.parametrize(
    ("refusal", "is_marked"),
    [("Will not sell the farm", True), ("Will nicht verkaufen, kein Kredit", True), ("Never sell the gold", False)],
)
def test_a_refusal_to_sell_is_marked_once_that_sale_is_told_of(bank, refusal, is_marked):
    bank.accept(said("stated-constraints", refusal, days_ago=60), said("stated-goals", "Is selling the farm"))
    [line] = sections(bank.brief())["Careful"]
    assert ("but selling came up on" in line) == is_marked


def test_an_old_task_that_the_client_has_chased_is_owed(bank):
    old = [task(text, due_in=-100, days_ago=110) for text in ("Send the custody tariff", "Book the lunch")]
    bank.accept(*(fact.but(learned=TODAY) for fact in old))
    bank.accept(said("relationship-health", "Still no custody tariff from you"))
    found = sections(bank.brief())
    assert found["You owe"] == [f"Overdue, chased on {ago(5).day} {ago(5):%b}: Send the custody tariff"]
    assert len(found["Check if done"]) == 1


def test_a_changed_goal_recalls_the_date_that_it_no_longer_gives(bank):
    year = TODAY.year + 2
    bank.accept(said("stated-goals", "Handover: to Jon", due=When(year), days_ago=50))
    bank.record(said("stated-goals", "Handover: a year later"))
    bank.answer("update")
    assert f"Handover: a year later Before ({year}): “Handover: to Jon”" in bank.brief().markdown()


def test_plans_without_a_date_are_set_apart_from_those_with_one(bank):
    bank.accept(said("stated-goals", "A boat", due=When(TODAY.year + 4)), said("stated-goals", "Learn to fly"))
    assert sections(bank.brief())["Goals and plans"][1] == "Other plans: Learn to fly"


def test_an_old_task_tells_that_the_sum_in_its_mail_has_changed(bank):
    advance = said("planned-outflows", "Advance: for Jon", amount="CHF 90,000", days_ago=200)
    ready = task("Have the money ready", due_in=-100, days_ago=200).but(sources=advance.sources, learned=TODAY)
    bank.accept(advance, ready)
    bank.record(said("planned-outflows", "Advance: not needed"))
    bank.answer("update")
    assert sections(bank.brief())["Check if done"][0].endswith("has changed since: Advance: not needed")


def test_a_bare_ban_recalls_what_it_came_with(bank):
    gift = said("stated-goals", "I will give my niece the farm")
    ban = said("stated-goals", "Don't tell Jon, please", cells={"handling_rule": "do not mention to Jon"})
    bank.accept(gift, ban.but(sources=gift.sources))
    assert sections(bank.brief())["Careful"][0].endswith("It is about: “I will give my niece the farm”")


def test_a_way_of_contact_through_somebody_who_must_not_know_is_marked(bank):
    bank.accept(
        said("family", "He is separating", cells={"handling_rule": "do not mention to Rita"}),
        said("communication-preferences", "Book meetings through Rita"),
    )
    assert sections(bank.brief())["In touch"] == ["Book meetings through Rita (something is kept from Rita)"]


def test_a_speaker_is_named_once(bank):
    text = "Jon Frei says: I sell insurance now"
    bank.accept(said("career", text, quote="I sell insurance now", said_by="Jon Frei", basis="observed"))
    assert sections(bank.brief())["Lately"] == ["Jon Frei wrote “I sell insurance now”"]


def in_one_mail(*facts):
    """Return the facts as the client's own words in one mail."""
    sources = (facts[0].source.but(quote=facts[0].text),)
    return [fact.but(sources=sources, said_by="Markus Frei", basis="client-stated") for fact in facts]


def test_a_line_without_a_subject_is_shown_with_what_it_belongs_to(bank):
    bank.export("household", [{"client_id": "C-1", "name": "Jon Frei", "role": "nephew"}])
    bank.refresh()
    price = said("expected-inflows", "He will pay CHF 3m.", amount="CHF 3,000,000")
    part = said("held-away-assets", "Of that, CHF 1m stays as a loan.", amount="CHF 1,000,000")
    farm = said("held-away-assets", "The farm is worth CHF 4m.", amount="CHF 4,000,000")
    bank.accept(*in_one_mail(price, part, farm, said("stated-goals", "Jon takes on the farm.")))
    assert sections(bank.brief())["What matters"] == [
        "Money coming in: “Jon takes on the farm. He will pay CHF 3m. Of that, CHF 1m stays as a loan.”"
    ]


@pytest.mark.parametrize(
    ("text", "does_lead"),
    [
        ("He will pay CHF 3m.", False),
        ("Elle me versera CHF 3m.", False),
        ("My buyer says he will pay CHF 3m.", True),
        ("Il faudra compter sur CHF 3m.", True),
    ],
)
def test_a_line_about_somebody_whom_nothing_names_does_not_lead(bank, text, does_lead):
    bank.accept(*in_one_mail(said("expected-inflows", text, amount="CHF 3,000,000")))
    brief = bank.brief()
    assert bool(leads(brief)) == does_lead
    assert text in brief.markdown()


def test_a_payment_that_the_client_must_soon_make_is_owed(bank):
    due = ago(-12)
    bank.accept(said("planned-outflows", "Needs it for the notary", amount="CHF 40,000", due=When.of(due)))
    assert sections(bank.brief())["You owe"] == [
        f"By {due.day} {due:%b}: Have CHF 40,000 ready. See “Deadline”, above."
    ]


def test_a_task_reads_as_one_and_keeps_what_else_was_said(bank):
    bank.accept(*in_one_mail(task("The lease ends in spring. Could you send me the deed?", due_in=90)))
    assert sections(bank.brief())["You owe"][0].endswith(": Send the deed. “The lease ends in spring.”")


def test_declined_advice_is_no_plan(bank):
    dated = said("advice", "A timber fund", due=When(TODAY.year + 1), cells={"decision": "declined"})
    bank.accept(dated, said("advice", "Gold bars", days_ago=500, cells={"decision": "declined"}))
    found = sections(bank.brief())
    assert found["Turned down"] == [f"A timber fund ({TODAY.year + 1})"]
    assert "Goals and plans" not in found


def test_a_refusal_among_the_preferences_is_a_caution(bank):
    texts = ("Likes property, no mining shares", "Likes small caps", "No strong view on bonds")
    bank.accept(*(said("investment-preferences", text) for text in texts))
    assert sections(bank.brief())["Careful"] == ["Preference: Likes property, no mining shares"]


def test_a_ban_on_telling_anyone_covers_all_of_its_letter(bank):
    ban = said("communication-preferences", "Nobody must hear of this", cells={"handling_rule": "do not mention"})
    bank.accept(ban, said("expected-inflows", "The price", amount="CHF 9,000,000").but(sources=ban.sources))
    assert sections(bank.brief())["What matters"][0].endswith("(do not mention)")


@pytest.mark.parametrize(("new", "keeps_its_day"), [("Gift: doubled", True), ("Gift: doubled, but later", False)])
def test_a_gift_keeps_its_secrecy_and_its_day_when_its_sum_changes(bank, new, keeps_its_day):
    due = ago(-20)
    gift = said("stated-goals", "Gift: for Mia", amount="CHF 20,000", due=When.of(due), days_ago=50)
    ban = said("stated-goals", "Don't tell Jon", cells={"handling_rule": "do not mention to Jon"}, days_ago=50)
    bank.accept(gift, ban.but(sources=gift.sources))
    bank.record(said("stated-goals", new, amount="CHF 40,000"))
    bank.answer("update")
    brief = bank.brief()
    assert leads(brief) == ([f"Deadline, by {due.day} {due:%b}"] if keeps_its_day else [])
    assert sections(brief)["Careful"][0].endswith(f"It is about: “{new}” (CHF 40,000)")
    assert "(do not mention to Jon)" in brief.markdown()


def test_last_years_words_about_next_year_come_with_their_month(bank):
    fact = make_fact("pipeline", "May switch banks next year", on=date(2025, 12, 10))
    for day, ending in ((date(2025, 12, 20), "next year"), (date(2026, 1, 5), "(said in December 2025)")):
        wording = FactWording(MeetingFacts([fact], "Markus Frei", day, rulebook()))
        assert wording.line(fact).text.endswith(ending)


def test_a_task_for_a_month_comes_before_one_for_a_day_in_it(bank):
    year = TODAY.year + 2
    month = task("Make an offer", due_in=0).but(due=When(year, 1))
    bank.accept(task("Book the lunch", due_in=0).but(due=When(year, 1, 20)), month)
    assert sections(bank.brief())["You owe"][0] == f"In January {year}: Make an offer"
