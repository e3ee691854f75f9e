"""Takes out of spoken words what the speaker would not have written: hesitations, slips, asides and false starts."""

import re

from memory.reading.extract.wording.fillers import without_fillers, without_sounds
from memory.reading.extract.wording.slips_of_the_tongue import without_restarts, without_slips
from memory.reading.proper_names import has_a_name_or_figure
from memory.text import grammar
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import flatten
from memory.text.sentences import sentence_spans, sentence_texts

# The words with which a speaker takes up a turn. They are neither a yes nor a no.
TAKING_UP = re.compile(
    r"(?i)^(?:(?:ok(?:ay)?|oh|ah|ach|well|so|right(?=,)|lovely(?=,)|that's fine|thank you|thanks|bon"
    r"|voilà|donc|alors|d'accord|guet|gut(?=,)|also(?=,)|perfetto|va bene|allora"
    r"|because(?= (?:I|we)\b[^,.]*\.)|ben(?= (?:moi|je|on)\b)|also(?= (?:ich|wir|eine?)\b))[,.!]? +)+(?=\S+ \S)"
)
# A question that was announced and then cut off by the answer.
TRAILS_OFF = re.compile(
    r",? (?:and|so) I (?:just )?(?:wanted|was going) to (?:ask|hear|know|check)(?: [a-z]+){0,3}\.?$"
)
APOLOGY = re.compile(r"(?i)(?:sorry|pardon|excuse me|hang on|hold on|entschuldigung|moment|attendez|scusi|aspetti)\b")
# No sentence ends in one of these, unless the speaker broke off.
BROKEN_OFF = grammar.words(
    "the a my our your and but or if what with whether der die den dem und aber oder wie "
    "le la les du des un une de que et ou si il che e quindi"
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
    r"(?=[^\W\d]+(?:'\w+)? \S+ \S)"
)
# A sentence of only these words belongs to the figure before it: "Nine million. Francs."
UNITS = grammar.words(
    "thousand million millions tausend millionen mille milioni francs franken franke franchi euro euros dollars pounds "
    "sterling de di a per im par year month jahr monat an mois every"
)
FRAGMENT = 2  # words


def cleaned(speech: str, language: str) -> str:
    """Return what one speaker said, as they would have written it. No word is added or moved."""
    speech = without_slips(without_restarts(without_sounds(speech, language)))
    sentences: list[str] = []
    for start, end in sentence_spans(speech):
        sentence = without_restarts(without_fillers(speech[start:end]))
        sentence = _without_a_false_start(TRAILS_OFF.sub(".", TAKING_UP.sub("", sentence)))
        if sentence and not _is_an_aside(sentence):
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
    return without_slips(" ".join(kept)) or speech


def without_mere_assent(turns: list[str]) -> list[str]:
    """Drop a "yes" that opens the statement, and a last turn that only agrees with what was no question."""
    if len(turns) > 1 and not turns[-2].endswith(("?", "…")) and ASSENT.issuperset(grammar.words_in(turns[-1])):
        turns = turns[:-1]
    if not turns:
        return turns
    first = STRAY_ANSWER.sub("", OPENING_YES.sub("", turns[0]))
    return [first[0].upper() + first[1:], *turns[1:]]


def _without_a_false_start(sentence: str) -> str:
    """Drop the last clause if it was broken off, or only its loose words if it has a name or a figure."""
    words = sentence.rstrip(" .,…-").split()
    if not words or flatten(words[-1]) not in BROKEN_OFF or words[-1].isupper():
        return sentence
    unfinished = " ".join(words)
    if any(numeral.end == len(unfinished) and numeral.scale > 1 for numeral in find_numerals(unfinished)):
        return sentence  # "un million un"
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
