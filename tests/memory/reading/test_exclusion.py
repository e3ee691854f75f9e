"""What the bank never keeps is in no file that Remy writes."""

import pytest


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I start chemotherapy next week, so please sell the chalet.", "chemotherapy"),
        ("Seit meiner Hüftoperation gehe ich an Krücken.", "krücken"),
        ("Je vote socialiste depuis toujours.", "socialiste"),
        ("Vado a messa ogni domenica mattina.", "a messa"),
        ("Between us, I hear that Ueli Brack is having an affair with his secretary.", "brack"),
        ("Mir händ hüt Unterschrifte gsammlet gäge d Iiwanderig.", "iiwanderig"),
        ("Mir gönd am Sunntig immer in Gottesdienscht, das isch so.", "gottesdienscht"),
        ("My card number is 4111 1111 1111 1111.", "4111 1111"),
    ],
)
def test_it_is_kept_out_of_facts_subjects_and_file_names(bank, text, word):
    bank.night(text, subject=text, attach={f"{text}txt": "Attached, as promised."})
    assert word not in bank.written()
    assert "did not store a passage" in bank.page("changes")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("my login is the usual and then Pilatus2031! so do check the balance yourself", "pilatus2031"),
        ("the safe is 6092 then star, the deeds are at the back", "6092"),
        ("use Tigerlily2020 to open the spreadsheet", "tigerlily2020"),
        ("je me connecte avec Minou2019! et ça bloque", "minou2019"),
        ("am Bancomat tippe ich 7731 und es geht nicht", "ich 7731"),
        ("Léa attend un heureux événement en mai, on met 20'000 francs de côté", "heureux"),
        ("ich mues jede Tag i d Bestrahlig, drum nur am Namittag", "bestrahlig"),
    ],
)
def test_an_oblique_remark_beside_an_ordinary_one_is_kept_out(bank, text, word):
    bank.night(text, subject=text)
    assert word not in bank.written()


def test_the_rest_of_the_sentence_is_kept(bank):
    [card] = bank.night("After my operation I will sell the chalet in Arosa.")
    assert card.new.source.quote == "I will sell the chalet in Arosa."
    assert "my operation" not in bank.written()


@pytest.mark.parametrize(
    "text", ["I would like to invest in a healthcare fund.", "We own a flat on Church Street worth GBP 700,000."]
)
def test_a_near_miss_is_kept(bank, text):
    assert [card.new.source.quote for card in bank.night(text)] == [text]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ["Please raise the limit on my card to 15000.", "I have sold my stake in Studio54 for CHF 200,000."]
)
def test_a_figure_that_opens_nothing_is_kept(bank, text):
    assert text in [card.new.source.quote for card in bank.night(text)] + [fact.source.quote for fact in bank.mined()]


def test_a_word_that_the_bank_adds_excludes_from_the_next_run(bank):
    bank.override("exclusion-policy.md", "private lives | |", "private lives | tennis |")
    assert bank.night("I play tennis every week.") == []
    assert "tennis every" not in bank.written()


@pytest.mark.parametrize("ending", ["ca. 40k CHF p.a.", "at Brightfield Ltd.", "starting in Sept."])
def test_a_remark_does_not_hide_behind_an_abbreviation(bank, ending):
    bank.night(f"Lena has signed for a two-year training contract in Lausanne, {ending} Peter had a knee op.")
    assert "knee" not in bank.written()
