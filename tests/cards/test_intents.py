"""A message is sorted into a note, questions and a request to forget."""

import pytest

from cards.chat.note_or_question import intents_in

NAMES = {"markus", "frei", "julia", "senn"}


@pytest.mark.parametrize(
    "text",
    [
        "who plays golf",
        "tell me about Frei",
        "Is Rosalind married",
        "is julia still at Roche",
        "Is the sale still going ahead",
        "Has Markus made a will",
        "Has his passport expired",
        "Does Mr Frei have children",
        "Can I offer her a hedge fund",
        "and since when is he a client",
        "when the mortgage ends",
        "What kind of car is he driving",
        "clients with a flat in Spain",
        "UHNW clients",
        "Clients over CHF 5m with green eyes",
        "my german clients without a will",
        "clients I have not seen",
        "clients domiciliés hors de suisse",
        "Any news on the chalet",
        "total rent per year, both flats",
        "Remind me what she said about gold",
        "Was haben wir ihr versprochen",
        "Hat sie Kinder",
        "Ist Julia verheiratet",
        "Veut-elle vendre la ferme",
        "Est-ce qu'il a des enfants",
        "C'est pour quand, la vente de la ferme ?",
        "If he sells the firm, what will he get?",
        "The flat in Arosa, what did it cost?",
        "bridge loan: until when and at what rate",
        "Who has the largest loan? Rank them.",
    ],
)
def test_a_question_is_never_a_note(text):
    intents = intents_in(text, NAMES)
    assert intents.questions == [text]
    assert intents.note == ""


@pytest.mark.parametrize(
    "text",
    [
        "What she really wants is a farm in the Jura",
        "What worries him is the fee.",
        "When he retires he wants to move to Ticino",
        "When the sale closes, 5m comes to us",
        "Where Julia lives now is Zug",
        "Was at lunch with him, he sold the firm",
        "Is selling his flat",
        "Is CEO of the firm since May",
        "Has his pension at UBS",
        "Will retire in 2031",
        "Will Turner is his new lawyer",
        "List price is CHF 2m",
        "Advises clients in Asia",
        "His clients in Asia pay late",
        "Clients in Asia are paying late",
        "Lost two clients",
        "Anything with tobacco must go",
        "He has a son, who is at ETH",
        "Wie besprochen verkauft er das Haus",
        "Was er will, ist ein Haus am See",
        "Will das Haus verkaufen",
        "Hat ein Boot gekauft",
        "Wenn er verkauft, hat er 5 Mio.",
        "Vergiss nicht, dass sie im Mai umzieht",
        "He owns:\n- a flat in Arosa\n\n- a boat",
    ],
)
def test_a_note_is_kept_whole(text):
    intents = intents_in(text, NAMES)
    assert intents.note == text
    assert intents.questions == []


@pytest.mark.parametrize(
    ("text", "note", "question"),
    [
        ("He sold the boat. What else does he own?", "He sold the boat.", "What else does he own?"),
        ("He sold the boat. what else does he own", "He sold the boat.", "what else does he own"),
        ("What does he own? He sold the boat.", "He sold the boat.", "What does he own?"),
        ("She wants a farm for 3m, can we finance it?", "She wants a farm for 3m.", "can we finance it?"),
        ("She wants a farm for 3m - can we finance it", "She wants a farm for 3m.", "can we finance it"),
        ("she wants a farm for 3m can we finance it?", "she wants a farm for 3m.", "can we finance it?"),
        ("He retires in 2031, any ideas?", "He retires in 2031.", "any ideas?"),
        ("Er hat das Boot verkauft, was besitzt er noch?", "Er hat das Boot verkauft.", "was besitzt er noch?"),
    ],
)
def test_a_note_and_a_question_are_parted(text, note, question):
    intents = intents_in(text, NAMES)
    assert intents.note == note
    assert intents.questions == [question]


def test_news_in_the_form_of_a_question_is_a_note():
    assert intents_in("Did you know that she has sold the farm?").note == "she has sold the farm."


@pytest.mark.parametrize(
    ("text", "forget", "note"),
    [
        ("Forget the yacht.", "the yacht", ""),
        ("Forget that he owns a yacht", "that he owns a yacht", ""),
        ("Vergiss, dass er ein Boot hat", "dass er ein Boot hat", ""),
        ("Forget the Brissago idea, she wants a farm", "the Brissago idea", "she wants a farm"),
        ("Forget Brissago she now wants a farm", "Brissago", "she now wants a farm"),
        ("Forget Brissago. She wants a farm.", "Brissago", "She wants a farm."),
    ],
)
def test_a_request_to_forget_leaves_the_news_after_it(text, forget, note):
    intents = intents_in(text, NAMES)
    assert intents.forget == forget
    assert intents.note == note
