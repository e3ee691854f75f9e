"""Takes out the sounds and words with which a speaker only gains time."""

import re

from memory.text import grammar
from memory.text.plain_spelling import flatten, language_at

# A sound takes the commas around it along.
SOUND = re.compile(r"(?:, |(?<![\w-]))(?:[Uu]h+|[Ee]rm|[Ää]h+m?|[Öö]h+m?|[Ee]uh+|[Ee]hm+|[Mm]hm|hein)(?![\w-]),?")
ENGLISH_SOUND = re.compile(r"(?:, |(?<![\w-]))(?:[Uu]m+|er)(?![\w-]),?")  # in German these are words
# In writing, a sound has a capital only at the start. There are people called Ehm.
WRITTEN_SOUND = re.compile(r"^(?:Uh|Äh|Euh)m?\b|(?<![\w-])(?:uh|erm|ähm?|euh|ehm|hein)(?![\w-])")
WRITTEN_UM = re.compile(r"^Um\b|(?<![\w-])um(?![\w-])")
# These are fillers only where commas set them apart from the rest of the sentence.
SET_APART = re.compile(
    r"(?:(?:u[hm]+|er|ah|oh|heu|eh|mm+(?:-hm+)?|hm+|gosh|so|well|like|say|look|right|okay|ok|yeah|anyway"
    r"|you know(?: what)?|you see|i mean|honestly|basically|actually|obviously|sort of|kind of|let me(?: see| think)?"
    r"|let's (?:see|say)|what (?:is|was) it|what's (?:his|her|the) name|did i (?:not )?say|hang on|don't ask"
    r"|to be honest|i'll be honest with you"
    r"|also|ja|naja|na ja|halt|ne|gall|gell|galled sie|wie gesagt|sozusagen|quasi|sagen wir(?: mal)?|warten? sie"
    r"|was haben wir|wie heisst (?:es|das)"
    r"|enfin|bon|ben|bah|quoi|voila|du coup|en fait|disons|tu vois|vous voyez|vous savez|ecoutez|mais bon|et puis bon"
    r"|cioe|insomma|diciamo|ecco|guardi|senta|praticamente|tipo)(?: |$))+"
)
# And these only in the middle of it: "It is worth, I don't know, two million".
IN_THE_MIDDLE = re.compile(r"i don't know|ich weiss? nicht|je (?:ne )?sais pas|non so")
UNMARKED = re.compile(r"(?i)(?<=\w) yeah(?=[ .]|$)|\b(?:how do you say|comment on dit|wie sagt man|come si dice),? ")
OPENS_A_CLAUSE = grammar.SUBJECT | grammar.words("he she it it's they that that's which who er sie il elle on")


def is_dictated(text: str) -> bool:
    """Return whether written words have a speaker's sounds in them, as a voice message turned into text has."""
    return bool(WRITTEN_SOUND.search(text) or (language_at(text, 0) == "en" and WRITTEN_UM.search(text)))


def without_sounds(speech: str, language: str) -> str:
    """Remove "uh" and its like."""
    speech = SOUND.sub("", UNMARKED.sub("", speech))
    if language == "en":
        speech = ENGLISH_SOUND.sub("", speech)
    speech = " ".join(speech.split()).replace(" ,", ",")
    return re.sub(r"(?<=\w\w[.?!] )[a-zà-ÿ]", lambda first: first[0].upper(), speech)  # after "Uh, " has gone


def without_fillers(sentence: str) -> str:
    """Remove each stretch between commas that is all filler. A sentence that is nothing else stays."""
    words = sentence.rstrip(".!?…")
    pieces = words.split(", ")
    kept = ""
    follows_a_filler = False
    for number, piece in enumerate(pieces):
        flat = flatten(piece).strip(",")
        is_inside = bool(kept) and number < len(pieces) - 1
        is_an_answer = not kept and flat in ("yeah", "ja", "okay", "ok")
        is_a_name = number > 0 and piece.istitle()  # "my son, Ben, is ten"
        is_a_filler = SET_APART.fullmatch(flat) or (is_inside and IN_THE_MIDDLE.fullmatch(flat))
        if is_a_filler and not is_an_answer and not is_a_name:
            follows_a_filler = True
            continue
        if kept:
            kept += " " if follows_a_filler and _runs_on(kept, piece) else ", "
        kept += piece
        follows_a_filler = False
    if not kept:
        return sentence
    return kept + sentence[len(words) :]


def _runs_on(before: str, after: str) -> bool:
    """Return whether a filler has cut one clause in two, so that no comma takes its place."""
    last = grammar.words_in(before)[-1:]
    first = grammar.words_in(after)[:1]
    if last and last[0] in ("yes", "no", "yeah", "ja", "nein", "oui", "non"):
        return False
    return OPENS_A_CLAUSE.isdisjoint(first) or not (grammar.LINKS | grammar.PREPOSITIONS).isdisjoint(last)
