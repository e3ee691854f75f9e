"""Sets a fact's clauses side by side as one statement. It drops fillers, and never writes or reorders a word."""

import re
from collections.abc import Sequence
from itertools import groupby

from memory.reading.extract import speech
from memory.reading.statements import Excerpt, Passage

ANSWERED_BY = " — "  # stands between the words of two speakers
# Words that only tie a sentence to the one before. By language, since "so" and "ma" mean more in another.
OPENERS = {
    "en": "and|but|so|oh|well|anyway|plus|(?:also|then|right|ok(?:ay)?)(?=,| I )|by the way|btw|fyi|incidentally",
    "de": "und|aber|ach ja|(?:übrigens|nebenbei|also|ach)(?=[,:])",
    "fr": "et|mais|alors|au fait|par ailleurs|sinon",
    "it": "e|ma|allora|a proposito|insomma",
}
GREETING = re.compile(
    r"(?i)^(?:dear|hi|hello|hiya|liebe[ri]?|hallo|grüezi|sehr geehrter?|ch[eè]re?|bonjour"
    r"|gentile|egregi[oa]|car[oa]|ciao)"
    r"(?: [\w.'’-]+){0,3}, +(?=\S+ \S)"
)
# "Mr Roth has asked me to tell you that he is selling" is about Mr Roth.
PASSED_ON = re.compile(r"^((?:[A-Z][\w'’-]+ ){1,3})[a-zI ]{0,40}(?:tell you|you (?:to )?know)(?: that)? s?he (?=\w)")
# Words that only announce the statement. German is missing, since its verb would be left at the end.
PREAMBLE = re.compile(
    r"(?i)^(?![^.!?]{0,50}(?:\bnot|n't|never) (?:\w+ )?(?:tell|let|inform))"
    r"(?:[^.!?\d]{0,50}\b(?:tell you|let you know|you to know|inform you|(?:other thing|upshot|news) is) that "
    r"|[^.!?\d]{0,50}\b(?:vous informe[r]?|vous signale[r]?|vous confirme[r]?) que,? "
    r"|[^.!?\d]{0,50}\b(?:le segnalo|informarla|la informo|le comunico) che "
    r"|(?:the other thing|one (?:more|other|last) thing|for your information|for the record|separately|zur info"
    r"|eins noch|noch etwas|pour info\w*|per farla breve)[,:] )(?=\S+ \S+ \S)"
)
END_OF_AN_ASIDE = re.compile(r"^(?:[^\s()]+ ){0,2}[^\s()]+\) (?=\w)")
LEADERS = re.compile(r" ?\.{4,} ?| \.{3} ")  # the dots between an entry of a list and its figure
# Punctuation and conjunctions at the end of a clause that was cut out of its sentence.
LOOSE_END = re.compile(r"(?:[\s,;:–—-]|\b(?:and|but|so|und|aber|et|mais|e|ma)$)+$")


def statement_of(excerpts: Sequence[Excerpt], passages: Sequence[Passage], language: str) -> str:
    """Return the excerpts as sentences, with a dash where another speaker answers."""
    turns: list[str] = []
    for turn in _by_speaker(excerpts, passages):
        sentences = []
        for excerpt in turn:
            sentence = _as_sentence(words_of(excerpt, passages), passages[excerpt.passage], language)
            if sentence and sentence not in turns[-1:]:  # an echo of the other speaker
                sentences.append(sentence)
        if sentences:
            turns.append(" ".join(sentences))
    is_spoken = bool(excerpts) and passages[excerpts[-1].passage].role == "turn"
    if is_spoken:
        turns = speech.without_mere_assent(turns)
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
        text = speech.cleaned(text, language)
    text = GREETING.sub("", text)
    text = LEADERS.sub(": ", text)
    # Openers and a "PS" go only if at least two words are left.
    text = re.sub(rf"(?i)^(?:(?:{OPENERS[language]}|p\.?s\.?)[,:.]? +)+(?=\S+ \S)", "", text)
    text = PREAMBLE.sub("", PASSED_ON.sub(r"\1", text))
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


def _with_brackets_paired(text: str) -> str:
    """Close a bracket whose end belongs to another fact, and drop one whose start does."""
    unclosed = text.count("(") - text.count(")")
    if unclosed > 0:
        return text + ")" * unclosed
    if unclosed < 0:
        text = END_OF_AN_ASIDE.sub("", text)
    return text.replace(")", "", text.count(")") - text.count("("))
