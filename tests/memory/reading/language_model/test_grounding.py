"""Which names and figures the cited lines bear out."""

from datetime import date

import pytest

from memory.reading.language_model.grounding import A_CURRENCY, A_DATE, A_FIGURE, A_NAME, CitedLines
from memory.reading.language_model.text_sent import windows_of
from memory.reading.statements import Correspondence, Passage
from memory.text.values import When


def evidence_of(cited, elsewhere="Kind regards."):
    passages = tuple(Passage(text, "client", date(2026, 10, 6)) for text in (cited, elsewhere))
    [window] = windows_of(Correspondence(passages, clients=("Markus Frei",)), ())
    return CitedLines([line for line in window.lines if line.excerpt.passage == 0], window)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("Das Haus ist Fr. 1'200'000.- wert.", "House worth CHF 1.2 million"),
        ("And in millions, sterling? Two and a half.", "Worth GBP 2,500,000"),
        ("It was CHF 900,000. Now 600.", "Down to CHF 600,000"),
        ("Wir ziehen nach Spanien.", "Moves to Spain"),
        ("Je pars aux États-Unis.", "Moves to the United States"),
        ("Perhaps I move some of it.", "May move some money"),
        ("Ich bin Schweizer.", "Is a Swiss citizen"),
        ("Mittwochs bitte keine Anrufe, und auf Französisch.", "No calls on Wednesdays; writes in French"),
        ("Ich zahle bis Ende März.", "Pays by 31 March 2027"),
        ("Meine drei Enkel besuchen Leas Schule.", "His 3 grandchildren attend the school of Lea"),
        ("Herr Müller ist Geschäftsführer.", "Mr Mueller is the CEO"),
        ("I take half as capital.", "Markus takes 50% as capital"),
        ("Call me on 079 123 45 67.", "Phone is 079 123 45 67"),
        ("Ich möchte das Haus in Chur verkaufen.", "Er will das Haus und die Garage in Chur verkaufen"),
    ],
)
def test_what_follows_from_the_source_is_borne_out(source, line):
    assert evidence_of(source).doubts_on(line) == []


@pytest.mark.parametrize(
    ("source", "line", "doubt"),
    [
        ("My tax adviser is Martin Soler.", "Tax adviser is Marta Soler", A_NAME),
        ("My daughter is getting married.", "Sandra is getting married", A_NAME),
        ("My son is getting married.", "Hans is getting married", A_NAME),
        ("We have a flat in Geneva.", "Flat in Zurich", A_NAME),
        ("Wir ziehen nach Spanien.", "Moves to Portugal", A_NAME),
        ("Keine Anrufe am Montag.", "No calls on Fridays", A_NAME),
        ("I buy shares.", "Buys shares in Apple", A_NAME),
        ("It is worth CHF 2,400,000.", "Worth CHF 4,200,000", A_FIGURE),
        ("It is worth CHF 2,400,000.", "Worth CHF 240,000", A_FIGURE),
        ("It is worth CHF 2,400,000.", "Worth EUR 2,400,000", A_CURRENCY),
        ("I have 3 flats worth CHF 2m.", "Flats worth CHF 3,000,000", A_FIGURE),
        ("Make it 4.", "Limit of 4,000,000", A_FIGURE),
        ("I give CHF 50,000 to each of three.", "Gives CHF 150,000", A_FIGURE),
        ("The fee is 0.95%.", "Fee of 0.85%", A_FIGURE),
        ("I have children.", "Has four children", A_FIGURE),
        ("Call me on 079 123 45 67.", "Phone is 079 123 45 99", A_FIGURE),
        ("I retire in 2031.", "Retires in 2032", A_DATE),
        ("I retire in 2031.", "Retires on 1 January 2031", A_DATE),
    ],
)
def test_an_invention_is_doubted(source, line, doubt):
    assert doubt in evidence_of(source).doubts_on(line)


def test_a_name_or_figure_of_another_passage_is_doubted():
    evidence = evidence_of("We own a flat.", elsewhere="Regula paid CHF 80,000.")
    assert set(evidence.doubts_on("Owns a flat with Regula, worth CHF 80,000")) == {A_NAME, A_FIGURE}


@pytest.mark.parametrize(
    ("source", "due", "is_borne_out"),
    [
        ("By next Friday, please.", "2026-10-09", True),
        ("Bis Mitte Januar.", "2027-01-15", True),
        ("So March twenty-nine.", "2029-03", True),
        ("Formulaire d'ici 15.11.", "2026-11-15", True),
        ("By 30 June 2027.", "2027-06", True),
        ("By 30 June 2027.", "2028-06-30", False),
        ("In January.", "2027-01-15", False),
        ("Soon.", "2026-10-20", False),
    ],
)
def test_a_date_must_follow_from_the_source(source, due, is_borne_out):
    assert evidence_of(source).bears_out_date(When.parse(due)) == is_borne_out


@pytest.mark.parametrize(
    ("source", "written", "due"),
    [
        ("The loan is to be gone by the end of 2031.", "2031", "2031-12-31"),
        ("Das Geld brauche ich Ende April 2028.", "2028-04", "2028-04-30"),
        ("We sail in April 2028, at the end of the rains.", "2028-04", "2028-04"),
    ],
)
def test_the_end_of_a_period_is_its_last_day_whatever_the_model_writes(source, written, due):
    assert str(evidence_of(source).as_exact_as_said(When.parse(written))) == due
