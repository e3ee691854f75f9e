"""A task reads as something to do, unless rewording it could change its sense."""

import pytest

from memory.facts.task_wording import task_words
from tests.support import make_fact

pytestmark = pytest.mark.usefixtures("home")


def words_of(text, **more):
    return task_words(make_fact("next-steps", text, quote=text, basis="client-stated", **more))


@pytest.mark.parametrize(
    ("said", "to_do", "background"),
    [
        ("I'll get you the deed by Friday.", "Provide the deed by Friday", ""),
        ("Could you please raise my card limit?", "Raise the card limit", ""),
        ("To do: book the valuer.", "Book the valuer", ""),
        ("Anna Berger to call the notary.", "Call the notary", ""),
        ("I'll call the notary, and I'll send you the draft.", "Call the notary. Send the draft", ""),
        ("Your permit has lapsed, can you send me a copy? — Sure.", "Send a copy", "Your permit has lapsed … Sure."),
        ("Board meets in May, needs an overview by April.", "Provide an overview by April", "Board meets in May"),
        ("Stell mir bitte die Gebühren zusammen.", "Die Gebühren zusammenstellen", ""),
        ("Den Lohnausweis reiche ich im Mai nach.", "Den Lohnausweis im Mai nachreichen", ""),
        ("Pourriez-vous m'envoyer le relevé ?", "Envoyer le relevé", ""),
        ("Le mando il contratto domani.", "Inviare il contratto domani", ""),
    ],
)
def test_a_request_or_promise_becomes_a_to_do(said, to_do, background):
    words = words_of(said, cells={"owner": "Anna Berger"})
    assert str(words) == to_do
    assert words.background == background


@pytest.mark.parametrize(
    "said",
    [
        "Please don't send me the report.",
        "Ich schicke Ihnen die Offerte nicht.",
        "Please order a card for my wife.",
        "Ich stelle Sie dem Notar vor.",
        "I'll bring it on Tuesday.",
        "I need a week longer.",
        "If the rate falls, I'll sign the form.",
        "Once the house is sold, please close the account.",
    ],
)
def test_what_cannot_be_reworded_safely_stays_a_quotation(said):
    assert str(words_of(said)) == f"“{said}”"


def test_what_the_advisor_typed_stays_as_it_is():
    assert str(words_of("I'll send my report", origin="advisor-entered")) == "I'll send my report"
