"""Sets a fact's clauses side by side as one statement. It drops fillers, and never writes or reorders a word."""

import re
from collections.abc import Sequence
from itertools import groupby

from memory.reading.statements import Excerpt, Passage

ANSWERED_BY = " — "  # stands between the words of two speakers
HESITATIONS = r"u[hm]+|erm?|ah|äh+m?|öh+m?|euh+|heu|ehm+|eh|mm+(?:-hm+)?|mhm|hm+"
# In German "um" and "er" are words, so there they count only between commas.
HESITATION = re.compile(
    rf"(?:, |^)(?:{HESITATIONS}|you know|I mean|like|say|well|halt|gäll|enfin|bon|ben|cioè|insomma|diciamo),(?= )"
    r"|(?<![\w-])(?:uh+|erm|äh+m?|öh+m?|euh+|ehm+|mhm)(?![\w-]),?",
    re.IGNORECASE,
)
ENGLISH_HESITATION = re.compile(r"(?<![\w-])(?:um+|er)(?![\w-]),?")
# Up to three words that are said twice in a row: "I think, I think".
STUTTER = re.compile(r"(?<![\w'’])((?:[^\W\d]+(?:['’]\w+)? ){0,2}[^\W\d]+(?:['’]\w+)?),? \1(?![\w'’])", re.IGNORECASE)
# These can rightly stand twice, as in "nous nous" and "fifty fifty".
DOUBLED_BY_GRAMMAR = {"nous", "vous", "sie", "die", "der", "das", "had", "half", "fifty", "twenty", "very", "si"}
# Words that only tie a sentence to the one before. By language, since "so" and "ma" mean more in another.
OPENERS = {
    "en": "and|but|so|oh|well|anyway|plus|(?:also|then|right|ok(?:ay)?)(?=,)|by the way|btw|fyi|incidentally",
    "de": "und|aber|ach ja|(?:übrigens|nebenbei|also|ach)(?=[,:])",
    "fr": "et|mais|alors|au fait|par ailleurs|sinon",
    "it": "e|ma|allora|a proposito|insomma",
}
# Punctuation and conjunctions at the end of a clause that was cut out of its sentence.
LOOSE_END = re.compile(r"(?:[\s,;:–—-]|\b(?:and|but|so|und|aber|et|mais|e|ma)$)+$")


def statement_of(excerpts: Sequence[Excerpt], passages: Sequence[Passage], language: str) -> str:
    """Return the excerpts as sentences, with a dash where another speaker answers."""
    turns = []
    for turn in _by_speaker(excerpts, passages):
        sentences = []
        for excerpt in turn:
            sentence = _as_sentence(words_of(excerpt, passages), passages[excerpt.passage], language)
            if sentence:
                sentences.append(sentence)
        if sentences:
            turns.append(" ".join(sentences))
    return ANSWERED_BY.join(turns)


def quote_of(excerpts: Sequence[Excerpt], passages: Sequence[Passage]) -> str:
    """Return the excerpts word for word."""
    turns = []
    for turn in _by_speaker(excerpts, passages):
        turns.append(" ".join(words_of(excerpt, passages) for excerpt in turn))
    return ANSWERED_BY.join(turns).rstrip(" ,;:")


def words_of(excerpt: Excerpt, passages: Sequence[Passage]) -> str:
    return passages[excerpt.passage].text[excerpt.start : excerpt.end]


def _by_speaker(excerpts: Sequence[Excerpt], passages: Sequence[Passage]) -> list[list[Excerpt]]:
    """Group neighbouring excerpts of one speaker. Quoted words count as another speaker's."""

    def speaker_of(excerpt: Excerpt) -> tuple[bool, str]:
        passage = passages[excerpt.passage]
        return passage.role == "quoted", passage.speaker

    return [list(turn) for _, turn in groupby(excerpts, key=speaker_of)]


def _as_sentence(text: str, passage: Passage, language: str) -> str:
    """Return a clause with a capital and a full stop, and without fillers or the words that tied it to others."""
    if passage.role == "turn":
        text = _without_hesitations(text, language)
    # Openers and a "PS" go only if at least two words are left.
    text = re.sub(rf"(?i)^(?:(?:{OPENERS[language]}|p\.?s\.?)[,:.]? +)+(?=\S+ \S)", "", text)
    text = LOOSE_END.sub("", text).lstrip(" ,.;")
    text = _with_brackets_paired(text)
    if not text:
        return ""
    if text.split()[0].islower():  # but not "iShares"
        text = text[0].upper() + text[1:]
    last_sign = text.rstrip("\"”»')")[-1:]
    if last_sign in ".!?…":
        return text
    return f"{text}."


def _without_hesitations(speech: str, language: str) -> str:
    """Remove hesitations and words that the speaker repeated."""
    speech = HESITATION.sub("", speech)
    if language == "en":
        speech = ENGLISH_HESITATION.sub("", speech)
    speech = " ".join(speech.split()).replace(" ,", ",")
    speech = re.sub(r"(?<=\w\w[.?!] )[a-zà-ÿ]", lambda first: first[0].upper(), speech)  # after "Uh, " has gone
    return STUTTER.sub(_said_once, speech)


def _with_brackets_paired(text: str) -> str:
    """Close a bracket whose end belongs to another fact, and drop one whose start does."""
    unclosed = text.count("(") - text.count(")")
    if unclosed > 0:
        return text + ")" * unclosed
    return text.replace(")", "", -unclosed)


def _said_once(stutter: re.Match[str]) -> str:
    """Return repeated words once, unless grammar doubles them."""
    if stutter[1].lower() in DOUBLED_BY_GRAMMAR:
        return stutter[0]
    return stutter[1]
