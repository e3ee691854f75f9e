"""Tells from the little words of a sentence whether the advisor, the client or someone else owes a task."""

import re

from memory.reading.extract.whose_affair import THE_SPEAKER, names_a_client
from memory.reading.statements import Correspondence, Doer, Passage
from memory.text import grammar
from memory.text.plain_spelling import flatten

SPEAKER_AND_LISTENER: dict[str, tuple[Doer, Doer]] = {"client": ("client", "advisor"), "advisor": ("advisor", "client")}
ASKS_THE_LISTENER = re.compile(
    r"\b(?:(?:could|can|would) you(?! like| prefer)|konn(?:t?en sie|test du)|pou(?:rri|v)ez-vous|potrebbe)\b"
)
QUOTATION_MARKS = ('"', "“", "„", "«", "'", "‘")
OPENING = 3  # words in which a sentence's subject stands


def doer_by_grammar(text: str, passage: Passage, item: Correspondence) -> Doer:
    """Return who is to act: a speaker who says "I", the one who is asked, or the client whom a note names first."""
    words = grammar.personal_words_in(text)
    opening = words[:OPENING]
    if passage.voice in SPEAKER_AND_LISTENER:
        speaker, listener = SPEAKER_AND_LISTENER[passage.voice]
        if not grammar.REQUEST.isdisjoint(opening):
            return listener
        if not grammar.SUBJECT.isdisjoint(words):
            return speaker
        return ""
    if words and (words[0] in grammar.ANOTHER or names_a_client(words[0], item)):
        return "client"
    if THE_SPEAKER.isdisjoint(opening):
        return ""
    if passage.voice == "note":
        return "advisor"
    return "other"


def is_the_writers_undertaking(text: str, passage: Passage) -> bool:
    """Return whether a task in a note opens with "I" or "we". That is the advisor, though it sounds like a client."""
    if passage.voice != "note" or passage.role in ("turn", "quoted") or text.startswith(QUOTATION_MARKS):
        return False
    return not grammar.SUBJECT.isdisjoint(grammar.personal_words_in(text)[:1])


def takes_on_a_request(question: str, answer: str) -> bool:
    """Return whether the question asks the listener to do something, and the answer asks nothing back."""
    asks_back = "?" in answer or not grammar.REQUEST.isdisjoint(grammar.words_in(answer))
    return bool(ASKS_THE_LISTENER.search(flatten(question))) and not asks_back
