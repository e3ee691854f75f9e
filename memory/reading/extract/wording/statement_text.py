"""Sets a fact's clauses side by side as one statement. It drops fillers, and never reorders a word."""

import re
from collections.abc import Sequence
from itertools import groupby

from memory.facts.quotes import ANSWERED_BY
from memory.reading.extract.wording import shorthand, speech
from memory.reading.extract.wording.fillers import is_dictated, without_greeting_and_asides, without_openers
from memory.reading.extract.wording.pronouns import FULL_NAME
from memory.reading.extract.wording.question_and_answer import Turn, joined
from memory.reading.extract.wording.slips_of_the_tongue import with_last_figure_corrected
from memory.reading.statements import Excerpt, Passage
from memory.text.plain_spelling import language_at

END_OF_AN_ASIDE = re.compile(r"^(?:[^\s()]+ ){0,2}[^\s()]+\) (?=\w)")
LEADERS = re.compile(r"(?: ?\.{4,}| \.{3}(?=[ :])) ?:? ?")  # the dots between an entry of a list and its figure
# Punctuation and conjunctions at the end of a clause that was cut out of its sentence.
LOOSE_END = re.compile(r"(?:[\s,;:–—-]|\b(?:and|but|so|und|aber|et|mais|e|ma)$)+$")


def statement_of(excerpts: Sequence[Excerpt], passages: Sequence[Passage], language: str) -> str:
    """Return the excerpts as sentences, with a dash where another speaker answers."""
    turns: list[Turn] = []
    for own_excerpts in _by_speaker(excerpts, passages):
        passage = passages[own_excerpts[0].passage]
        sentences = []
        for words in _unbroken_words(own_excerpts, passages):
            sentence = _as_sentence(words, passage, language)
            is_an_echo = bool(turns) and sentence == turns[-1].text
            if sentence and not is_an_echo:
                sentences.append(sentence)
        if not sentences:
            continue
        text = " ".join(sentences)
        if passage.role == "turn":
            text = speech.as_one_turn(text, language)
        asks = passage.role == "quoted" or (passage.role == "turn" and passage.voice == "advisor")
        turns.append(Turn(text, passage.speaker, asks))
    is_spoken = bool(excerpts) and passages[excerpts[-1].passage].role == "turn"
    if is_spoken:
        texts = speech.without_mere_assent([turn.text for turn in turns])
        turns = [turn._replace(text=text) for turn, text in zip(turns, texts, strict=False)]
    return joined(_with_speakers_named(turns, excerpts, passages))


def _with_speakers_named(turns: list[Turn], excerpts: Sequence[Excerpt], passages: Sequence[Passage]) -> list[Turn]:
    """Say who says what, where two of the household answer in one statement."""
    said = [passages[excerpt.passage] for excerpt in excerpts]
    speakers = {passage.speaker for passage in said if passage.role == "turn" and passage.voice == "client"}
    if len(speakers) < 2 or not all(FULL_NAME.fullmatch(speaker) for speaker in speakers):
        return turns
    named = []
    for turn in turns:
        if turn.speaker in speakers:
            turn = turn._replace(text=f"{turn.speaker.split()[0]}: {turn.text}")
        named.append(turn)
    return named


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


def _unbroken_words(excerpts: Sequence[Excerpt], passages: Sequence[Passage]) -> list[str]:
    """Return the words of each excerpt. A quoted sentence that the mail program has wrapped is one again."""
    texts: list[str] = []
    for number, excerpt in enumerate(excerpts):
        words = words_of(excerpt, passages)
        if number and _is_wrapped(excerpts[number - 1], excerpt, passages):
            texts[-1] += f" {words}"
        else:
            texts.append(words)
    return texts


def _is_wrapped(first: Excerpt, second: Excerpt, passages: Sequence[Passage]) -> bool:
    above = passages[first.passage]
    are_adjacent = second.passage == first.passage + 1 and first.end == len(above.text) and second.start == 0
    runs_on = above.text[-1] not in ".!?:" and passages[second.passage].text[0].islower()
    return above.role == "quoted" and are_adjacent and runs_on


def _as_sentence(text: str, passage: Passage, language: str) -> str:
    """Return a clause with a capital and a full stop, and without fillers or the words that tied it to others."""
    if passage.role == "turn":
        text = speech.cleaned(with_last_figure_corrected(text), language)
    else:
        text = _as_written(text, language_at(passage.text, 0) or language)
    text = without_greeting_and_asides(text)
    text = LEADERS.sub(": ", text)
    text = without_openers(text, language)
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


def _as_written(text: str, language: str) -> str:
    """Return written words without their shorthand, and without the traces of dictation or of a corrected figure."""
    text = shorthand.written_out(with_last_figure_corrected(text), language)
    if is_dictated(text):
        return speech.cleaned(text, language)
    return text


def _with_brackets_paired(text: str) -> str:
    """Close a bracket whose end belongs to another fact, and drop one whose start does."""
    unclosed = text.count("(") - text.count(")")
    if unclosed > 0:
        return text + ")" * unclosed
    if unclosed < 0:
        text = END_OF_AN_ASIDE.sub("", text)
    return text.replace(")", "", text.count(")") - text.count("("))
