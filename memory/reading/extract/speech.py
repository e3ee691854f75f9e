"""Takes out of spoken words what the speaker would not have written: hesitations, slips, asides and false starts."""

import re
from datetime import date
from decimal import Decimal
from itertools import pairwise

from memory.reading.names import has_a_name_or_figure
from memory.text import grammar
from memory.text.dates.finding import find_dates
from memory.text.letters import flatten
from memory.text.numbers import find_numerals
from memory.text.sentences import sentence_spans, sentence_texts

HESITATIONS = r"u[hm]+|erm?|ah|äh+m?|öh+m?|euh+|heu|ehm+|eh|mm+(?:-hm+)?|mhm|hm+"
# In German "um" and "er" are words, so there they count only between commas.
HESITATION = re.compile(
    rf"(?:, |^)(?:{HESITATIONS}|you know(?: what)?|I mean|like|say|well|honestly|what is it|halt|gäll|enfin|bon|ben"
    r"|cioè|insomma|diciamo),(?= )"
    r"|(?<![\w-])(?:uh+|erm|äh+m?|öh+m?|euh+|ehm+|mhm)(?![\w-]),?"
    r"|, (?:yeah|actually|you know|I mean|hein|quoi|gäll|gell|ja|mais bon|but,? well)(?=[.!]|$)"
    r"|(?<=\w) yeah(?=[ .]|$)"
    r"|\b(?:how do you say|comment on dit|wie sagt man|come si dice),? ",
    re.IGNORECASE,
)
ENGLISH_HESITATION = re.compile(r"(?<![\w-])(?:um+|er)(?![\w-]),?")
# Up to three words that are said twice in a row: "I think, I think".
STUTTER = re.compile(r"(?<![\w'’])((?:[^\W\d]+(?:['’]\w+)? ){0,2}[^\W\d]+(?:['’]\w+)?),? \1(?![\w'’])", re.IGNORECASE)
# These can rightly stand twice, as in "nous nous" and "fifty fifty".
DOUBLED_BY_GRAMMAR = {"nous", "vous", "sie", "die", "der", "das", "had", "half", "fifty", "twenty", "very", "si"}
# The words with which a speaker takes up a turn. They are neither a yes nor a no.
TAKING_UP = re.compile(
    r"(?i)^(?:(?:ok(?:ay)?|oh|ah|ach|well|so|right(?=,)|lovely(?=,)|that's fine|thank you|thanks|bon|voilà|donc|alors"
    r"|d'accord|guet|gut(?=,)|also(?=,)|perfetto|va bene|allora)[,.!]? +)+(?=\S+ \S)"
)
# What stands between a figure that was misspoken and the one that was meant.
# A "no" before a noun, as in "no mortgage", takes nothing back.
TAKES_BACK = re.compile(
    r"\b(?:sorry|i mean|make (?:it|that)|nein|nei|nee|pardon|enfin|anzi|cioe)\b"
    r"|\bnon?(?:[,.]|$| (?:no|non|wait|i|we|it|it's|that's|they|ca|c'est|facciamo)\b)"
)
LONGEST_SLIP = 10  # words between the two
ANY_DAY = date(2000, 1, 1)  # only where the dates stand matters here
# A question that was announced and then cut off by the answer.
TRAILS_OFF = re.compile(
    r",? (?:and|so) I (?:just )?(?:wanted|was going) to (?:ask|hear|know|check)(?: [a-z]+){0,3}\.?$"
)
APOLOGY = re.compile(r"(?i)(?:sorry|pardon|excuse me|hang on|hold on|entschuldigung|moment|attendez|scusi|aspetti)\b")
# No sentence ends in one of these, unless the speaker broke off.
BROKEN_OFF = grammar.words(
    "the a my our your and but or if what der die den dem und aber oder wie "
    "le la les du des un une de que et ou si il che e"
)
ASSENT = grammar.words(
    "yes yeah yep exactly correct right that's it ja jo genau richtig stimmt oui exactement c est ça sì esatto certo"
)
OPENING_YES = re.compile(r"(?i)^(?:(?:yes|yeah|yep|exactly|ja|jo|genau|oui|exactement|sì|esatto)[,.]? +)+(?=\S+ \S)")
NOISES = grammar.words("ah oh ach ok okay right well so really bon voilà das also guet gut allora ecco mm-hmm hm")
# A yes or no in the middle of a turn answers something that the statement has left out.
STRAY_ANSWER = re.compile(
    r"^(?:(?:God|Oh|Gosh),? (?:no|yes),? |(?:Yes|Yeah|Ja|Oui|Sì|Nein?),? |Non?, "
    r"|No (?=(?:I|we|it|that|they|he|she|from)\b))"
    r"(?=[^\W\d]+ \S+ \S)"
)
# A sentence of only these words belongs to the figure before it: "Nine million. Francs."
UNITS = grammar.words(
    "thousand million millions tausend millionen mille milioni francs franken franke franchi euro euros dollars pounds "
    "sterling de di a per im par year month jahr monat an mois every"
)
FRAGMENT = 2  # words


def cleaned(speech: str, language: str) -> str:
    """Return what one speaker said, as they would have written it. No word is added or moved."""
    speech = _without_hesitations(speech, language)
    speech = _without_slips(speech)
    sentences: list[str] = []
    for start, end in sentence_spans(speech):
        sentence = _without_a_false_start(TRAILS_OFF.sub(".", TAKING_UP.sub("", speech[start:end])))
        if not _is_an_aside(sentence):
            sentences.append(sentence[0].upper() + sentence[1:] if sentences else sentence)
    speech = " ".join(sentences)
    if language == "en":
        return re.sub(r"\bi\b(?!\.)", "I", speech)
    return speech


def as_one_turn(speech: str, language: str) -> str:
    """Return a speaker's sentences without the traces of the other's interruptions."""
    sentences = sentence_texts(speech)
    kept: list[str] = []
    for number, sentence in enumerate(sentences):
        words = grammar.words_in(sentence)
        later = grammar.words_in(" ".join(sentences[number + 1 : number + 2]))
        if len(words) <= FRAGMENT and later[: len(words)] == words:  # "Talbank. Talbank in Chur."
            continue
        follows_a_figure = bool(kept and find_numerals(kept[-1]))
        if follows_a_figure and UNITS.issuperset(words) and kept[-1].endswith("."):
            unit = sentence.replace(",", "")
            kept[-1] = f"{kept[-1][:-1]} {unit if language == 'de' else unit.lower()}"
            continue
        if kept and not kept[-1].endswith("?") and not (follows_a_figure and find_numerals(sentence)):
            sentence = STRAY_ANSWER.sub("", sentence)
            sentence = sentence[0].upper() + sentence[1:]
        kept.append(sentence)
    return " ".join(kept) or speech


def without_mere_assent(turns: list[str]) -> list[str]:
    """Drop a "yes" that opens the statement, and a last turn that only agrees with what was no question."""
    if len(turns) > 1 and not turns[-2].endswith(("?", "…")) and ASSENT.issuperset(grammar.words_in(turns[-1])):
        turns = turns[:-1]
    if not turns:
        return turns
    first = STRAY_ANSWER.sub("", OPENING_YES.sub("", turns[0]))
    return [first[0].upper() + first[1:], *turns[1:]]


def _without_hesitations(speech: str, language: str) -> str:
    """Remove hesitations and words that the speaker repeated."""
    speech = HESITATION.sub("", speech)
    if language == "en":
        speech = ENGLISH_HESITATION.sub("", speech)
    speech = " ".join(speech.split()).replace(" ,", ",")
    speech = re.sub(r"(?<=\w\w[.?!] )[a-zà-ÿ]", lambda first: first[0].upper(), speech)  # after "Uh, " has gone
    return STUTTER.sub(_said_once, STUTTER.sub(_said_once, speech))  # a word can come three times


def _said_once(stutter: re.Match[str]) -> str:
    """Return repeated words once, unless grammar doubles them."""
    if stutter[1].lower() in DOUBLED_BY_GRAMMAR:
        return stutter[0]
    return stutter[1]


def _without_slips(speech: str) -> str:
    """Cut from a misspoken figure to the one that corrects it, as in "seventy, no, sorry, eighty thousand"."""
    slips = []
    for first, second in pairwise(find_numerals(speech)):
        between = speech[first.end : second.start]
        is_said_again = not between.strip(" ,.") and second.value in (first.value * 1000, first.value * 1000**2)
        if is_said_again or (_takes_back(between) and _are_close(first.value, second.value)):
            slips.append((first.start, second.start))
    if not slips:
        for first_date, second_date in pairwise(find_dates(speech, today=ANY_DAY)):
            if _takes_back(speech[first_date.end : second_date.start]):
                slips.append((first_date.start, second_date.start))
    for start, end in reversed(slips):
        meant = speech[end:]
        if speech[start].islower():
            meant = meant[0].lower() + meant[1:]
        speech = speech[:start] + meant
    return speech


def _takes_back(between: str) -> bool:
    """Return whether the words between two figures open by taking the first one back, and name nothing."""
    words = between.split()
    opening = flatten(" ".join(words[:4]))
    return len(words) <= LONGEST_SLIP and bool(TAKES_BACK.search(opening)) and not grammar.proper_names_in(between)


def _are_close(first: Decimal, second: Decimal) -> bool:
    """Return whether one is less than double the other, even if only the second has its thousands or millions."""
    return any(second / 2 < first * scale < second * 2 for scale in (1, 1000, 1000**2))


def _without_a_false_start(sentence: str) -> str:
    """Drop the last clause if it was broken off, or only its loose words if it has a name or a figure."""
    words = sentence.rstrip(" .,…-").split()
    if not words or flatten(words[-1]) not in BROKEN_OFF or words[-1].isupper():
        return sentence
    finished, _, last_clause = " ".join(words).rpartition(", ")
    if finished and not has_a_name_or_figure(last_clause):
        return _without_a_false_start(f"{finished}.")
    while words and flatten(words[-1]).strip(",") in BROKEN_OFF | grammar.PREPOSITIONS:
        words.pop()
    return " ".join(words).rstrip(",") + "…"


def _is_an_aside(sentence: str) -> bool:
    """Return whether the sentence is only a noise, or an apology for the line or the dog."""
    if NOISES.issuperset(grammar.words_in(sentence)):
        return True
    return bool(APOLOGY.match(sentence)) and not has_a_name_or_figure(sentence)
