"""Shortens what two speakers said to the words that the fact needs. The quote keeps all of them."""

import re
from typing import NamedTuple

from memory.facts.quotes import ANSWERED_BY
from memory.reading.proper_names import has_a_name_or_figure, named_in
from memory.text import grammar
from memory.text.dates.calendar_words import FULL_MONTHS
from memory.text.numbers import find_numerals
from memory.text.sentences import sentence_texts

TERSE = 4  # the most words in a turn that only names the topic or completes a date
FULL_QUESTION = 3  # words that carry a topic; with fewer, it goes on from the question before
YES_OR_NO = grammar.FILLERS | grammar.words("no yep nope jo nei nee non exactly genau")
# A turn with one of these is a clause or a question, and no heading.
NO_HEADING = grammar.AUXILIARIES | grammar.SUBJECT | grammar.NEGATION | grammar.words("you sie vous lei")
LAST_OPTION = re.compile(r"(?P<earlier>(?:\S+ ){1,5})(?:or|oder|ou|oppure) (?P<last>[^\s?,]+(?: [^\s?,]+){0,3}) ?\?$")
THE_LAST = re.compile(
    r"(?:The latter|Letzteres|Ce dernier|Quest'ultim[oa]"
    r"|(?P<second>(?:The s|S)econd(?: one| lot| option)?|D(?:as|er|ie) [Zz]weite|L[ea] seconde?|Il secondo))"
    r"(?=[.,!]| only| please| bitte)"
)


class Turn(NamedTuple):
    """What one speaker says before the other does."""

    text: str
    speaker: str
    asks: bool  # it is quoted, or is the advisor's in a talk


def joined(turns: list[Turn]) -> str:
    """Return the turns as one statement, with a dash only where the question is needed to understand the answer."""
    if all(turn.asks for turn in turns) or not any(turn.asks for turn in turns):
        return ANSWERED_BY.join(turn.text for turn in turns)
    turns = _without_idle_turns([_without_patter(turn) for turn in turns])
    if len(turns) == 2 and turns[0].asks:
        turns[0] = turns[0]._replace(text=_without_stray_questions(turns[0].text, turns[1].text))
    statement = turns[0].text
    for number, turn in enumerate(turns[1:], start=1):
        previous = turns[number - 1]
        if (turn.speaker, turn.asks) == (previous.speaker, previous.asks):
            statement += " " + turn.text.removeprefix(sentence_texts(previous.text)[-1]).lstrip()
        elif number == 1 and _is_a_heading(previous) and not _opens_with_yes_or_no(turn.text):
            statement = f"{statement.rstrip('.')}: {turn.text}"
        elif number == len(turns) - 1 and _completes_a_date(turn.text, previous.text):
            statement = f"{statement[:-1]} {_as_a_sequel(turn.text)}"
        elif turn.asks and (rest := _rest_of_the_figure(turn.text, previous.text)):
            statement = statement[:-1] + rest
        elif previous.asks:
            statement += ANSWERED_BY + _with_the_option_named(turn.text, previous.text)
        else:
            statement += ANSWERED_BY + turn.text
    return statement.rstrip()


def _rest_of_the_figure(read_back: str, said: str) -> str:
    """Return what "4.2 million francs." adds to "Call it 4.2.", or nothing if it does not read that figure back."""
    figure, _, rest = read_back.partition(" ")
    repeats_the_figure = find_numerals(figure) and said.endswith(f" {figure}.")
    if repeats_the_figure and len(rest.split()) < TERSE and rest.endswith("."):
        return f" {rest}"
    return ""


def _with_the_option_named(answer: str, question: str) -> str:
    """Write the question's last option in place of "the latter", or of "the second" where there are only two."""
    options = LAST_OPTION.search(question)
    choice = THE_LAST.match(answer)
    if not options or not choice or (choice["second"] and "," in options["earlier"]):
        return answer
    option = options["last"]
    return option[0].upper() + option[1:] + answer[choice.end() :]


def _without_patter(turn: Turn) -> Turn:
    """Drop what surrounds a question and has no name or figure, such as "One more for the file."."""
    sentences = sentence_texts(turn.text)
    questions = [sentence for sentence in sentences if sentence.endswith("?")]
    if not turn.asks or not questions:
        return turn
    kept = []
    for number, sentence in enumerate(sentences):
        leads_in = number + 1 == sentences.index(questions[0]) and not named_in(questions[0])
        is_signature = number == len(sentences) - 1 and len(sentence.split()) == 1 and not find_numerals(sentence)
        if sentence in questions or leads_in or (has_a_name_or_figure(sentence) and not is_signature):
            kept.append(sentence)
    return turn._replace(text=" ".join(kept))


def _without_stray_questions(asked: str, answer: str) -> str:
    """Drop a further question on another matter, where the answer's words show which one it is for."""
    sentences = sentence_texts(asked)
    answered = [sentence for sentence in sentences if grammar.stems_in(sentence) & grammar.stems_in(answer)]
    if not any(sentence.endswith("?") for sentence in answered):
        return asked
    matter = grammar.stems_in(" ".join([*answered, answer]))
    kept = sentences[: sentences.index(answered[-1]) + 1]
    for sentence in sentences[len(kept) :]:
        points_back = not grammar.ANAPHOR.isdisjoint(grammar.words_in(sentence))
        stems = grammar.stems_in(sentence)
        is_a_full_question = sentence.endswith("?") and len(stems) >= FULL_QUESTION
        if points_back or stems & matter or not is_a_full_question:
            kept.append(sentence)
    return " ".join(kept)


def _without_idle_turns(turns: list[Turn]) -> list[Turn]:
    """Drop each short turn that only repeats what the other has said, or asks to hear a word again."""
    kept = turns[:1]
    for number, turn in enumerate(turns[1:], start=1):
        words = [word for word in grammar.words_in(turn.text) if word.isalnum() and word not in grammar.LITTLE]
        said = grammar.words_in(turns[number - 1].text)
        is_an_echo = bool(words) and all(any(earlier.startswith(word) for earlier in said) for word in words)
        is_answered = number + 1 < len(turns) and _opens_with_yes_or_no(turns[number + 1].text)
        is_denied = any(map(grammar.is_negation, grammar.words_in(turn.text)))
        if is_answered or is_denied or not (turn.asks and is_an_echo):
            kept.append(turn)
    return kept


def _is_a_heading(turn: Turn) -> bool:
    """Return whether whoever asks only names the topic, as in "The chalet."."""
    text = turn.text
    if not turn.asks or text.endswith(("?", "…")):
        return False
    is_terse = len(text.split()) <= TERSE and len(sentence_texts(text)) == 1
    return is_terse and NO_HEADING.isdisjoint(grammar.words_in(text))


def _opens_with_yes_or_no(text: str) -> bool:
    return not YES_OR_NO.isdisjoint(grammar.words_in(text)[:1])


def _completes_a_date(text: str, previous: str) -> bool:
    """Return whether the turn only adds the month, as "Of October." does after "By the 16th."."""
    words = grammar.words_in(text)
    names_a_month = not {*FULL_MONTHS, "month", "monats", "mois", "mese"}.isdisjoint(words)
    follows_a_day = previous.endswith(".") and not any(word in FULL_MONTHS for word in grammar.words_in(previous))
    opens_so = words[:1] in (["of"], ["di"], ["de"]) or len(words) == 1
    return len(words) <= TERSE and names_a_month and follows_a_day and opens_so


def _as_a_sequel(text: str) -> str:
    return re.sub(r"^(?:Of|Di|De)\b", lambda word: word[0].lower(), text)
