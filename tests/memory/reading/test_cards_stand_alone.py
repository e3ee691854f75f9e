"""A card can be filed as it stands: it names its subject and its speaker, and has no doubtful value."""

import pytest
from django.urls import reverse

from tests.memory.reading.test_whole_items import call, on_file, reply

pytestmark = pytest.mark.slow


def test_a_pronoun_in_a_call_brings_along_the_turn_that_names_it(bank):
    [card] = call(
        bank,
        "And how is the boat?",
        "Oh, the Marigold, don't ask.",
        "Why's that?",
        "She's getting new engines and the yard wants a hundred and ninety thousand francs, payable the third of June.",
    )
    assert "Marigold" in card.new.text


def test_each_of_two_answers_has_its_own_question(bank):
    questions = "Who is your tax adviser?\n> Do you still have the life policy with Talvie?"
    cards = bank.night(
        reply("Sandra Meili, in Vevey.\n\nYes still, about 450,000 euros.", questions), subject="Re: Tax"
    )
    assert {card.new.text for card in cards} == {
        "Who is your tax adviser? — Sandra Meili, in Vevey.",
        "Do you still have the life policy with Talvie? — Yes still, about 450,000 euros.",
    }


def test_a_small_figure_whose_scale_nothing_states_is_no_amount(bank):
    [card] = bank.night("What I own, all in CHF:\n- Flat in Chur 450")
    assert card.new.amount is None


def test_the_head_of_a_list_gives_its_figures_their_scale(bank):
    cards = bank.night("Anbei die Übersicht, alles in TEUR:\n- Depot Saalebank: 1.250\n- Haus Jena: 1,4 Mio.")
    assert sorted(str(card.new.amount) for card in cards) == ["EUR 1,250,000", "EUR 1,400,000"]


def test_a_figure_whose_scale_stands_at_the_head_of_its_list_is_shown_in_full(bank):
    [card] = bank.night("Anbei die Übersicht, alles in TEUR:\n- Depot Saalebank: 1.250")
    assert card.new.text == "Depot Saalebank: EUR 1,250,000."


def test_a_german_noun_is_no_part_of_a_name(bank):
    [card] = bank.night("Mein Schulfreund Sepp Arnold leitet die Kantonalbank, wir kennen uns seit vierzig Jahren.")
    assert card.new.cells["person"] == "Sepp Arnold"


def test_words_for_two_relationships_leave_the_cell_empty(bank):
    [card] = bank.night("Clara Wendt, the notary, is a close friend of mine.")
    assert card.new.cells["person"] == "Clara Wendt"
    assert "relationship" not in card.new.cells


def test_a_political_risk_is_no_level_of_risk(bank):
    [card] = bank.night("Wegen der geopolitischen Risiken will ich zehn Prozent in Gold halten.")
    assert "level" not in card.new.cells


def test_the_end_of_a_spoken_sum_is_no_false_start(bank):
    [card] = call(bank, "Et ailleurs ?", "on a encore l'hypothèque à la banque du lac un million un")
    assert card.new.text.endswith("un million un.")


def test_an_asset_that_is_said_to_be_somebody_elses_gets_no_card(bank):
    [card] = bank.night("Mein Depot bei der Saalebank hat 800'000 Franken.\n\nKarls Konto (300'000 Franken) ist seins.")
    assert "Saalebank" in card.new.text


def test_a_title_is_no_part_of_a_name_and_a_visit_no_deadline(bank):
    [card] = bank.night("I know Prof. Iain Gold, the head of the institute, very well and will see him on 20 June.")
    assert card.new.cells["person"] == "Iain Gold"
    assert card.new.due is None


def test_a_third_partys_own_words_say_whose_they_are(bank):
    text = "Markus Frei wants to sell his house in Arosa and lend me CHF 400,000 for my restaurant."
    cards = bank.night(text, sender="Nadia Koch <koch@frei.example>")
    assert f"Nadia Koch says: {text}" in [card.new.text for card in cards]


def test_a_request_for_a_visit_is_a_task(bank):
    bank.night("Je possède un chalet à Verbier qui vaut 2 millions.\n\nPourriez-vous venir me voir en avril ?")
    [task] = bank.facts(field="next-steps")
    assert task.cells["owner"] == "Anna Berger"


def test_a_missing_will_gets_a_card(bank):
    [card] = call(bank, "Have you made a will?", "No, not yet.")
    assert card.new.text == "Have you made a will? — No, not yet."


@pytest.mark.parametrize(
    ("later", "is_shown"),
    [("They have talked me into staying on until 2031.", True), ("I now plan to retire in 2031.", False)],
)
def test_a_page_shows_what_a_change_replaced_if_the_change_does_not_name_it(bank, client, later, is_shown):
    stored = on_file(bank, "I plan to retire in 2028.")
    [card] = bank.night(later)
    bank.answer("update", card)
    client.force_login(bank.advisor)
    page = client.get(reverse("page", args=[card.client.id, stored.page])).content.decode()
    assert ("Before: I plan to retire in 2028." in page) == is_shown
