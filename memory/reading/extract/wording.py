"""Sets a fact's clauses side by side as one statement. It drops fillers, and never writes or reorders a word."""

import re
from collections.abc import Sequence
from itertools import groupby

from memory.reading.statements import Excerpt, Passage

ANSWERED_BY = " — "
HESITATIONS = r"u[hm]+|erm?|ah|äh+m?|öh+m?|euh+|heu|ehm+|eh|mm+(?:-hm+)?|mhm|hm+"
# In German "um" and "er" are words, so there they count only between commas.
HESITATION = re.compile(
    rf"(?:, |^)(?:{HESITATIONS}|you know|I mean|like|say|well|halt|gäll|enfin|bon|ben|cioè|insomma|diciamo),(?= )"
    r"|(?<![\w-])(?:uh+|erm|äh+m?|öh+m?|euh+|ehm+|mhm)(?![\w-]),?",
    re.IGNORECASE,
)
ENGLISH_HESITATION = re.compile(r"(?<![\w-])(?:um+|er)(?![\w-]),?")
STUTTER = re.compile(r"(?<![\w'’])((?:[^\W\d]+(?:['’]\w+)? ){0,2}[^\W\d]+(?:['’]\w+)?),? \1(?![\w'’])", re.IGNORECASE)
DOUBLED_BY_GRAMMAR = {"nous", "vous", "sie", "die", "der", "das", "had", "half", "fifty", "twenty", "very", "si"}
# Words that only tie a sentence to the one before. By language, since "so" and "ma" mean more in another.
OPENERS = {
    "en": "and|but|so|oh|well|anyway|plus|(?:also|then|right|ok(?:ay)?)(?=,)|by the way|btw|fyi|incidentally",
    "de": "und|aber|ach ja|(?:übrigens|nebenbei|also|ach)(?=[,:])",
    "fr": "et|mais|alors|au fait|par ailleurs|sinon",
    "it": "e|ma|allora|a proposito|insomma",
}
LOOSE_END = re.compile(r"(?:[\s,;:–—-]|\b(?:and|but|so|und|aber|et|mais|e|ma)$)+$")


def statement_of(excerpts: Sequence[Excerpt], passages: Sequence[Passage], language: str) -> str:
    """Return the excerpts as sentences, with a dash where another speaker answers."""
    turns = []
    for _, some in groupby(excerpts, key=lambda excerpt: _side(passages[excerpt.passage])):
        sentences = [_tidied(words_of(one, passages), passages[one.passage], language) for one in some]
        turns.append(" ".join(filter(None, sentences)))
    return ANSWERED_BY.join(filter(None, turns))


def quote_of(excerpts: Sequence[Excerpt], passages: Sequence[Passage]) -> str:
    """Return the excerpts word for word."""
    turns = []
    for _, some in groupby(excerpts, key=lambda excerpt: _side(passages[excerpt.passage])):
        turns.append(" ".join(words_of(one, passages) for one in some))
    return ANSWERED_BY.join(turns).rstrip(" ,;:")


def words_of(excerpt: Excerpt, passages: Sequence[Passage]) -> str:
    return passages[excerpt.passage].text[excerpt.start : excerpt.end]


def _side(passage: Passage) -> tuple[bool, str]:
    return passage.role == "quoted", passage.speaker


def _tidied(text: str, passage: Passage, language: str) -> str:
    if passage.role == "turn":
        text = _fluent(text, language)
    text = re.sub(rf"(?i)^(?:(?:{OPENERS[language]}|p\.?s\.?)[,:.]? +)+(?=\S+ \S)", "", text)
    text = _with_brackets_paired(LOOSE_END.sub("", text).lstrip(" ,.;"))
    if not text:
        return ""
    if text.split()[0].islower():  # but not "iShares"
        text = text[0].upper() + text[1:]
    return text if text.rstrip("\"”»')")[-1:] in ".!?…" else f"{text}."


def _fluent(speech: str, language: str) -> str:
    """Remove hesitations and words that the speaker repeated."""
    speech = HESITATION.sub("", speech)
    if language == "en":
        speech = ENGLISH_HESITATION.sub("", speech)
    speech = " ".join(speech.split()).replace(" ,", ",")
    speech = re.sub(r"(?<=\w\w[.?!] )[a-zà-ÿ]", lambda first: first[0].upper(), speech)  # after "Uh, " has gone
    return STUTTER.sub(lambda said: said[0] if said[1].lower() in DOUBLED_BY_GRAMMAR else said[1], speech)


def _with_brackets_paired(text: str) -> str:
    """Close a bracket whose end belongs to another fact, and drop one whose start does."""
    unclosed = text.count("(") - text.count(")")
    if unclosed > 0:
        return text + ")" * unclosed
    return text.replace(")", "", -unclosed)
