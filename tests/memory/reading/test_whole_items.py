"""Correspondence as people really write it, through a real refresh with the real reader."""

from datetime import date

import pytest

from memory.facts.currency_conversion import Rates
from memory.facts.source_of_wealth import reconcile
from tests.support import ANNA, CLIENTS, MARKUS


def reply(answer, question):
    return f"{answer}\n\nOn 1 Mar 2026 at 10:00, {ANNA} wrote:\n> {question}"


def note(bank, text, day="2026-03-02"):
    bank.put(f"anna/{day} note.txt", f"Call with Markus Frei\n\n{text}")
    bank.refresh()
    return bank.cards()


def call(bank, *turns, day="2026-04-01"):
    """The advisor speaks first, and the two take turns."""
    speakers = ["Anna Berger", "Markus Frei"]
    cues = [f"00:{n:02}:00.000 --> 00:{n:02}:30.000\n<v {speakers[n % 2]}>{turn}</v>" for n, turn in enumerate(turns)]
    bank.put(f"anna/{day} call.vtt", "\n\n".join(["WEBVTT", *cues]))
    bank.refresh()
    return bank.cards()


def on_file(bank, text):
    for card in bank.night(text, on="2026-01-05"):
        bank.answer("add", card)
    [fact] = bank.mined()
    return fact


def amounts(bank):
    return {fact.field: str(fact.amount) for fact in bank.mined()}


def test_a_terse_yes_accepts_the_quoted_advice_at_its_own_amount(bank):
    advice = "I would suggest putting 200k to 400k into our global bond fund. Shall I go ahead?"
    [card] = bank.night(reply("Yes please, do 400k.", advice), subject="Re: Cash")
    assert card.new.field == "advice"
    assert card.new.cells["decision"] == "accepted"
    assert card.new.amount.value == 400_000
    assert "global bond fund" in card.new.text


def test_a_correction_after_a_terse_no_is_one_fact_with_the_new_amount(bank):
    question = "Is CHF 42,000 still right for the new kitchen, payable on 20 April?"
    [card] = bank.night(reply("Sadly not. The joiner now wants 47,500.", question), subject="Re: Kitchen")
    assert str(card.new.amount) == "CHF 47,500"


def test_a_date_that_the_answer_denies_is_not_kept(bank):
    question = "Do you still plan to hand the firm over to Nina on 30 June 2031?"
    [card] = bank.night(reply("No, that has changed, it will be a good deal sooner.", question), subject="Re: Plans")
    assert card.new.due is None


def test_a_reply_that_changes_the_quoted_sum_conflicts_with_that_fact(bank):
    stored = on_file(bank, "We must pay the builder CHF 260,000 for the extension on 1 September.")
    answer = reply("Make it 310, prices have gone up.", "Is CHF 260,000 still the right figure?")
    [card] = bank.night(answer, subject="Re: September")
    assert card.kind == "conflict"
    assert card.stored.id == stored.id


def test_make_it_replaces_the_sum_in_the_question(bank):
    question = "Shall I apply to raise your credit line from CHF 1m to 1.5m?"
    [card] = bank.night(reply("Yes please. And make it 2.", question), subject="Re: Credit line")
    assert str(card.new.amount) == "CHF 2,000,000"


def test_a_new_exclusion_is_no_repeat_of_another(bank):
    stored = on_file(bank, "I want nothing to do with coal in my portfolio.")
    [card] = bank.night("No tobacco, please. That is new, and we both feel strongly about it.")
    assert card.new.id != stored.id


def test_a_case_that_has_ended_is_not_open(bank):
    [card] = bank.night("We have withdrawn our lawsuit against the roofer, so that matter is closed for good.")
    assert card.new.has_ended
    assert "state" not in card.new.cells


def test_a_list_has_the_currency_that_is_stated_for_all_of_it(bank):
    cards = bank.night("What I own elsewhere, all in euros\n\nflat in Porto, 640k\nshares with Tagus Brokers, 210k")
    assert {str(card.new.amount) for card in cards} == {"EUR 640,000", "EUR 210,000"}


def test_a_speaker_who_corrects_a_day_means_the_second(bank):
    call(bank, "I'll send you the pension comparison by the 8th, no, make it the 9th.", "Good, thank you.")
    [task] = bank.mined()
    assert str(task.due) == "2026-04-09"


def test_what_a_wife_writes_of_her_husband_is_his(bank):
    bank.export("household", [{"client_id": "C-1", "name": "Lena Frei", "role": "spouse", "email": "lena@x.example"}])
    mail = "He has ordered a new boat and must pay the yard CHF 96,000 on 15 May."
    [card] = bank.night(mail, sender="Lena Frei <lena@x.example>")
    assert str(card.new.amount) == "CHF 96,000"


def test_the_advisors_we_makes_no_goal_joint(bank):
    [card] = call(bank, "We said that you would retire in 2033, is that right?", "No, I want to retire in 2030.")
    assert card.new.cells["owner"] == "client"


def test_an_answer_to_a_quoted_question_contradicts_what_is_on_file(bank):
    stored = on_file(bank, "My tax adviser is Bruno Kessler.")
    [card] = bank.night("> Does Mr Kessler still do your tax?\nNo longer, it's Ines Valdez at Revisa now.")
    assert card.kind == "conflict"
    assert card.stored.id == stored.id
    assert "Ines Valdez" in card.new.text


def test_a_bare_figure_takes_its_scale_and_currency_from_the_question(bank):
    on_file(bank, "My shares in Norvik Labs are worth USD 800,000.")
    [card] = bank.night(reply("Sadly not, 550 now.", "Are your Norvik Labs shares still worth USD 800k?"))
    assert card.kind == "conflict"
    assert str(card.new.amount) == "USD 550,000"


def test_a_rule_that_is_dropped_in_a_call_is_a_conflict(bank):
    stored = on_file(bank, "I never want any airline shares in my portfolio.")
    [card] = call(bank, "We still exclude airlines for you.", "Oh, you can, um, you can drop that now.")
    assert card.kind == "conflict"
    assert card.stored.id == stored.id
    assert card.new.text == "We still exclude airlines for you. — You can drop that now."


def test_a_row_with_a_value_and_a_debt_is_an_asset_and_a_liability(bank):
    bank.night("What I have elsewhere:\n\nWhat\tWhere\tValue (CHF)\tDebt (CHF)\nStudio\tBiel\t620'000\t250'000")
    assert amounts(bank) == {"held-away-assets": "CHF 620,000", "outside-liabilities": "CHF 250,000"}


VENDOR_LOAN = "Meine Nichte zahlt CHF 3 Mio. für die Firma, davon lasse ich CHF 2 Mio. als Darlehen stehen."


def test_a_loan_that_the_client_gives_is_no_debt_of_theirs(bank):
    bank.night(VENDOR_LOAN)
    assert "outside-liabilities" not in amounts(bank)
    assert "CHF 3,000,000" in amounts(bank).values()


def test_a_loan_that_the_client_gives_keeps_its_own_amount(bank):
    bank.night(VENDOR_LOAN)
    assert set(amounts(bank).values()) == {"CHF 3,000,000", "CHF 2,000,000"}


def test_two_plans_in_one_sentence_keep_their_own_figures(bank):
    cards = note(bank, "He intends to stop working in 2033 and wants to hold CHF 180,000 as a cash reserve.")
    assert {(str(card.new.due), str(card.new.amount)) for card in cards} == {("2033", "None"), ("None", "CHF 180,000")}


@pytest.mark.parametrize(
    ("written", "statement"),
    [
        ("- no emails after 6 on Fridays", "No emails after 6 on Fridays."),
        ("Comme cadeau, j'aime le chocolat (pas de noir).", "Comme cadeau, j'aime le chocolat (pas de noir)."),
        ("Im Sommer gehe ich jede Woche segeln.", "Im Sommer gehe ich jede Woche segeln."),
        (
            "If the sale goes through, I will bring CHF 2m to you.",
            "If the sale goes through, I will bring CHF 2m to you.",
        ),
    ],
)
def test_a_statement_is_a_whole_clause(bank, written, statement):
    [card] = bank.night(written)
    assert card.new.text == statement


@pytest.mark.parametrize(
    "text",
    [
        "My cousin has a mortgage of CHF 700'000 with Migros Bank and worries about it.",
        "A friend of mine owns a villa in Cannes worth EUR 4 million. He wants to retire in 2030.",
        "Mein Nachbar besitzt ein Ferienhaus in Laax, das 1,5 Mio. Franken wert ist.",
    ],
)
def test_what_other_people_own_and_owe_is_not_the_clients(bank, text):
    bank.night(text)
    assert bank.mined() == []


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("Markus will send me the land register extract by Friday.", "Markus Frei"),
        ("I am to send him the pension comparison by Friday.", "Anna Berger"),
    ],
)
def test_a_task_in_a_note_says_who_owes_it(bank, text, owner):
    note(bank, text)
    [task] = bank.mined(field="next-steps")
    assert task.cells["owner"] == owner


def test_a_complaint_that_something_has_not_come_is_the_advisors_task(bank):
    bank.night("I am still waiting for the fee overview from you.")
    assert [fact.cells.get("owner") for fact in bank.mined()] == ["Anna Berger"]


def test_a_wanted_proposal_is_the_advisors_task_with_its_own_deadline(bank):
    note(bank, "Pitch against two banks 24 April, wants our offer by 15 April")
    [task] = bank.mined(field="next-steps")
    assert task.cells["owner"] == "Anna Berger"
    assert str(task.due) == "2026-04-15"


def test_declined_advice_is_no_payment_instruction(bank):
    [card] = note(bank, "I advised moving CHF 300,000 into private equity and he said no.")
    assert card.new.field == "advice"
    assert card.new.cells["decision"] == "declined"


def test_a_wish_for_less_risk_is_never_a_high_level(bank):
    [card] = note(bank, "She has become anxious in falling markets and would like to take less risk.")
    assert card.new.field == "risk-attitude"
    assert card.new.cells.get("level", "low") == "low"


def test_the_tense_decides_the_year(bank):
    [past] = note(bank, "His daughter got married on 14 October.", day="2026-01-10")
    assert past.new.due is None
    assert past.new.date == date(2025, 10, 14)
    bank.answer("add")
    [coming] = note(bank, "Er braucht am 15. Februar CHF 90'000 für die Steuern.", day="2026-12-10")
    assert str(coming.new.due) == "2027-02-15"


def test_a_sale_ends_the_asset_and_offers_the_proceeds(bank):
    stored = on_file(bank, "We own a farmhouse in Umbria worth EUR 900,000.")
    ending, proceeds = bank.night("We have sold the farmhouse in Umbria for EUR 1.1m.")
    assert ending.kind == "conflict"
    assert ending.stored.id == stored.id
    assert ending.new.amount is None
    assert proceeds.new.field == "expected-inflows"
    assert str(proceeds.new.amount) == "EUR 1,100,000"
    bank.answer("update", ending)
    assert reconcile(bank.facts(), Rates()) == []
    assert "Umbria" not in bank.page("index")


def test_the_sale_of_what_was_never_on_file_is_only_its_proceeds(bank):
    [card] = bank.night("We have sold the farmhouse in Umbria for EUR 1.1m.")
    assert card.new.field == "expected-inflows"


def test_a_cost_keeps_its_period_and_is_no_wealth(bank):
    [card] = bank.night("Our new flat in town costs CHF 6,200 a month in rent.")
    assert card.new.field == "stated-spending"
    assert card.new.sum_in_words == "CHF 6,200 a month"


def test_an_amount_keeps_its_range(bank):
    [card] = bank.night("My stake in Ferrum AG is worth CHF 4-5 million.")
    assert card.new.sum_in_words == "CHF 4,000,000 to 5,000,000"


def test_a_goal_has_its_priority_and_flexibility(bank):
    [card] = bank.night(
        "I want to buy a vineyard by 2030. That is my highest priority, and the date is not negotiable."
    )
    assert card.new.cells["priority"] == "high"
    assert card.new.cells["flexibility"] == "fixed"


def test_a_secret_says_from_whom_it_is_kept(bank):
    [card] = note(bank, "Plans to sell his firm in 2028. Not to be discussed in front of Doris.")
    assert card.new.cells["handling_rule"] == "do not mention to Doris"


@pytest.mark.parametrize(
    "text",
    [
        "My neighbour Rolf Egli is selling his bakery, but do not bring it up with him.",
        "Meine Nachbarin Rita Egli gibt ihren Laden auf. Sprich sie bitte nicht darauf an.",
    ],
)
def test_a_ban_on_bringing_something_up_is_never_small_talk(bank, text):
    [card] = bank.night(text)
    assert card.new.text == text
    assert card.new.cells["handling_rule"].startswith("do not mention")


@pytest.mark.parametrize(
    "text",
    [
        "The hotel was lovely, not to mention the view of Lugano.",
        "Don't mention it! It was a pleasure to see you.",
        "My friend Rolf Egli has cancer. Do not bring it up with Rolf.",
    ],
)
def test_an_idiom_or_an_excluded_matter_makes_no_secret(bank, text):
    assert bank.night(text) == []


def test_a_secret_is_filed_with_the_rest_of_its_item(bank):
    bank.export("clients", [*CLIENTS, {"client_id": "C-3", "name": "Frei Holding AG", "advisor": "anna"}])
    secret = "I plan to sell Frei Holding AG in 2028. Please do not mention it to Doris."
    cards = bank.night(f"I own a chalet in Arosa worth CHF 2 million.\n\n{secret}")
    [card] = [card for card in cards if "handling_rule" in card.new.cells]
    assert card.client.id == "C-1"


def test_one_mail_of_a_colleague_serves_two_clients(bank):
    body = "Markus Frei rang. He needs CHF 120,000 for a new roof in May. And Julia Senn has bought a flat in Sion."
    cards = bank.night(body, sender="Otto Graf <otto@bank.example>", subject="While you were out")
    assert {card.client.id: "roof" in card.new.text for card in cards} == {"C-1": True, "C-2": False}


def test_a_decision_is_kept_without_its_medical_cause(bank):
    [card] = bank.night("Depuis mon malaise du mois dernier, j'ai décidé de vendre l'appartement de Sierre.")
    assert "Sierre" in card.new.text
    assert "malaise" not in bank.written()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("We have slowed down a bit since the scare with her lungs.", "lungs"),
        ("Ich mues im Mai d Hüft mache lah und bi denn sächs Wuche a de Chrucke.", "chrucke"),
    ],
)
def test_an_oblique_remark_on_health_is_never_stored(bank, text, word):
    bank.night(text, subject=text)
    assert word not in bank.written()


def test_a_gift_to_an_aid_charity_is_a_planned_outflow(bank):
    [card] = note(bank, "He wants to give CHF 30,000 to Médecins Sans Frontières in December.")
    assert card.new.field == "planned-outflows"


def test_sharing_a_name_does_not_make_a_further_source(bank):
    on_file(bank, "Ne communiquez aucune information à mon fils Gaspard.")
    cards = note(bank, "Ne veut PAS vendre le chalet, pas de prêt à Gaspard")
    assert cards
    assert [len(fact.sources) for fact in bank.mined(status="current")] == [1]


def test_one_of_two_passions_is_corroborated(bank):
    on_file(bank, "My great loves are rowing and the ballet.")
    assert bank.night("I adore the ballet.") == []
    assert [len(fact.sources) for fact in bank.mined()] == [2]


def test_an_unrelated_fact_is_not_shown_as_similar(bank):
    on_file(bank, "I don't believe in cryptocurrencies at all.")
    [card] = bank.night("Our son's school fees are CHF 35,000 a year.")
    assert card.stored is None


def test_general_talk_in_a_call_is_no_next_step(bank):
    call(bank, "Many people start with a savings plan. I'm always glad to help you on your way.", "Good to know.")
    assert bank.mined() == []


def test_forwarded_news_gives_nothing(bank):
    news = 'Seen this?\n\n"I sold my bakery for two million and will never own a share," says Hal Brody, 61.'
    bank.night(news, subject="Fwd: Sunday paper")
    assert bank.mined() == []


def test_office_business_gives_nothing(bank):
    bank.night("Team, please send me your comments on the supplier contract by Thursday. Legal will file it Monday.")
    assert bank.mined() == []


def test_what_a_daughter_owns_is_hers(bank):
    bank.export("household", [{"client_id": "C-1", "name": "Nina Frei", "role": "daughter", "email": "nina@x.example"}])
    [card] = bank.night("I have about USD 200,000 with Coastline Brokers.", sender="nina@x.example")
    assert card.new.person == "Nina Frei"
    bank.answer("add")
    assert reconcile(bank.facts(), Rates()) == []


def test_the_advisors_task_reads_as_a_sentence_and_is_saved_unasked(bank):
    assert bank.night("I'll send you the custody statement by Friday.", sender=ANNA, to=MARKUS) == []
    [task] = bank.mined()
    assert task.text == "I'll send you the custody statement by Friday."
    assert task.cells["owner"] == "Anna Berger"


def test_a_strangers_windfall_is_not_the_clients_money(bank):
    cards = note(bank, "Deal on track.\nLars Oppliger gets ~12m from the deal, no private bank yet.")
    assert [card.new for card in cards if card.new.amount] == []


def test_a_reply_belongs_to_the_quoted_paragraph_whose_sum_it_repeats(bank):
    advice = "I would suggest putting between 100k and 250k into our global bond fund. Shall I go ahead?"
    promise = "On fees, I have obtained approval to waive the custody fee from 1 July."
    [card] = bank.night(reply("Yes, go ahead with 250k.", f"{advice}\n> {promise}"), subject="Re: Cash")
    assert "global bond fund" in card.new.text


def test_a_sentence_that_ends_with_its_sum_stays_one_fact(bank):
    [card] = bank.night("I have ordered a greenhouse from Hortiplan and must pay CHF 52,000 for it by 29 May.")
    assert "Hortiplan" in card.new.text
    assert str(card.new.amount) == "CHF 52,000"


def test_a_new_valuation_contradicts_the_old_one(bank):
    on_file(bank, "My pension fund stands at about CHF 1,400,000.")
    [card] = bank.night("I have CHF 1,460,000 in the pension fund.")
    assert card.kind == "conflict"


def test_a_sum_that_is_said_to_stand_raises_no_card(bank):
    on_file(bank, "My stake in the bakery is worth CHF 900,000.")
    assert bank.night("The bakery stake is still worth CHF 900,000, by the way.") == []


def test_a_terse_dropping_in_a_call_contradicts_the_rule_on_file(bank):
    on_file(bank, "I want no tobacco shares in the portfolio.")
    [card] = call(bank, "We still have the tobacco exclusion in place.", "Oh, you can drop that actually.")
    assert card.kind == "conflict"


def test_two_terse_answers_go_to_their_own_questions(bank):
    questions = (
        "Your ID card expires in May, could you send me a copy of the new one? "
        "Also, you mentioned raising the Lombard limit from CHF 1m to 1.5m. Shall I apply for that?"
    )
    bank.night(reply("Will do, by the 20th. And make it 2.", questions), subject="Re: ID")
    [task] = [fact for fact in bank.mined() if "ID card" in fact.text]
    assert task.amount is None
    assert task.cells["owner"] == "Markus Frei"


def test_a_secret_that_may_be_another_clients_waits_for_its_owner(bank):
    text = (
        "Markus Frei owns a chalet in Arosa worth CHF 2 million.\n\n"
        "Markus Frei or Julia Senn plans to sell the bakery in 2028. Please do not mention it to Doris."
    )
    cards = bank.night(text, sender="Reto Huber <reto@bank.example>")
    [card] = [card for card in cards if "handling_rule" in card.new.cells]
    assert card.kind == "attribution"
