"""Tells from the little words of a sentence who owes a task, and whose affair a statement is."""

import re

from memory.reading.statements import Correspondence, Doer, Passage
from memory.text import grammar
from memory.text.letters import flatten
from memory.text.strings import search_words

THE_SPEAKER = grammar.words("i i'm i've i'll i'd ich je j io ho me myself")
SOMEONE_ELSE = grammar.words("he she he's she's er elle lui")
RELATIVE = re.compile(r"\b(?:mother|father|husband|wife|mum|dad|mutter|vater|mann|mere|pere|mari|madre|padre|marito)\b")
ABOUT_OTHERS = ("family", "connections", "referrals", "gifts")  # fields in which a "he" or a "she" is to be expected
SPEAKER_AND_LISTENER: dict[str, tuple[Doer, Doer]] = {"client": ("client", "advisor"), "advisor": ("advisor", "client")}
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
    if words and (words[0] in grammar.ANOTHER or _names_a_client(words[0], item)):
        return "client"
    if THE_SPEAKER.isdisjoint(opening):
        return ""
    if passage.voice == "note":
        return "advisor"
    return "other"


def is_someone_elses_affair(sentences: str, field: str, passage: Passage, item: Correspondence) -> bool:
    """Return whether a third party speaks only of themselves, or a client's mail only of a "he" or a "she"."""
    words = grammar.personal_words_in(sentences)
    if passage.voice == "other":
        mentions_the_client = grammar.speaks_of_another(sentences) or _names_a_client(sentences, item)
        return not (THE_SPEAKER.isdisjoint(words) or mentions_the_client or RELATIVE.search(flatten(sentences)))
    if passage.voice != "client" or passage.role == "turn" or field in ABOUT_OTHERS:
        return False
    if _is_a_relative(passage.speaker, item):  # their "he" or "she" is mostly the client
        return False
    return bool(words) and words[0] in SOMEONE_ELSE and (grammar.SELF | grammar.US).isdisjoint(words)


def _is_a_relative(speaker: str, item: Correspondence) -> bool:
    """Return whether one who speaks for the household has a name that is none of the clients'."""
    name = set(search_words(speaker))
    return bool(item.clients) and not any(name <= set(search_words(client)) for client in item.clients)


def _names_a_client(text: str, item: Correspondence) -> bool:
    """Return whether the text has any part of the name of one of the item's clients."""
    names = set(search_words(" ".join(item.clients))) - grammar.LITTLE
    return not names.isdisjoint(search_words(text))
