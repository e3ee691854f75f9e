"""Sorts the parts of a message into a note, questions and a request to forget."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from cards.chat.question_word_order import CLIENTS, QUESTION_WORDS, SUBJECTS, VERBS, is_question
from memory.text import grammar
from memory.text.plain_spelling import flatten
from memory.text.reminders import is_reminder
from memory.text.sentences import sentence_spans

# "Forget …" in English, German, French and Italian. "Vergiss nicht" means the opposite.
FORGET_REQUEST = re.compile(
    r"(?:please |bitte )?(?:forget|vergiss|vergessen sie|oublie[rz]?|dimentica)\b(?! (?:nicht|pas)\b)[ :,]*"
)
# Where the thing to forget ends and the news begins: at punctuation, or before "he now".
NEWS_BEGINS = re.compile(
    r"(?:[,;:]|(?<=\w{4})\.) (?!dass |was |that |which |que |che )| - |"
    r" (?=(?:he|she|they) now |(?:er|sie) \w+ (?:jetzt|nun) )"
)
# A question that only brings news.
TELLS_NEWS = re.compile(r"(?:did you (?:know|hear)|have you heard|did i (?:mention|tell you))(?: that|,)? (?!about )")
PAUSE = re.compile(r"[,;:.] | - ")
# An English question that is run on to a statement. "Who is" and "which is" would as often begin a relative clause.
RUN_ON_QUESTION = re.compile(
    r"\b(?:(?:what|what else|how much|how many)(?:'s| is| are| do| does| did| should| can)|"
    r"(?:can|could|should|shall|do|does|did|is|has|have) (?:i|we|he|she|they))\b"
)
# A question word that is a clause by itself, as in "The loan: how much, and until when".
BARE_QUESTION = re.compile(
    r"(?:(?:by|since|until|bis|seit|pour) )?(?:how (?:much|many|long)|when|where|who|why|wann|wie ?viel|combien|quand|"
    r"quando|quanto)(?:[,?]| and | und |\W*$)"
)
REFINEMENT = re.compile(r"(?:\w+ )?(?:rank|list|show|total) (?:them|those|these)\b")  # of the question before it
CONDITIONS = grammar.words("if suppose assuming given wenn falls si se")
# These make a question of a clause wherever they stand in it: "C'est quand", "Son fils doit-il".
ASKS_WITHIN = re.compile(r"\b(?:quand|combien|quoi|wann|quanto)\b|-(?:il|elle)s?\b")
MOST_SEARCH_WORDS = 8
FEWEST_WORDS = 3  # of a statement that has a subject, a verb or a figure; one without needs twice as many


@dataclass
class Intents:
    """The intents of a message are its parts, sorted by what the advisor wants with them."""

    note: str = ""  # with its lines as they were typed
    questions: list[str] = field(default_factory=list)
    forget: str = ""  # what is to be forgotten


def intents_in(text: str, names: Collection[str] = ()) -> Intents:
    """Split a message. `names` has the folded names of the book's people."""
    intents = Intents()
    note_lines = []
    for line in text.splitlines():
        statements = []
        for start, end in sentence_spans(line):
            statements.append(_sort_sentence(line[start:end].strip(), intents, names))
        note_lines.append(" ".join(filter(None, statements)))
    note = "\n".join(note_lines).strip()
    if re.search(r"\w", note):
        intents.note = note
    return intents


def may_be_search_words(text: str) -> bool:
    """Return whether the text is a few words with no subject or verb, such as "house budget"."""
    words = grammar.words_in(text)
    return len(words) <= MOST_SEARCH_WORDS and (SUBJECTS | VERBS | grammar.FILLERS).isdisjoint(words)


def may_ask_as_well(note: str) -> bool:
    """Return whether a note is so terse that it could also be meant as a question, such as "katrin salary"."""
    words = grammar.words_in(note)
    if not may_be_search_words(note) or is_reminder(note):
        return False
    if not CLIENTS.isdisjoint(words):
        return True
    has_a_figure = any(word[0].isdigit() for word in words)
    return len(words) < FEWEST_WORDS and not has_a_figure


def _sort_sentence(sentence: str, intents: Intents, names: Collection[str]) -> str:
    """Add what the sentence asks for to the intents, and return the part of it that is a note."""
    if is_reminder(sentence):
        return sentence
    news = TELLS_NEWS.match(flatten(sentence))
    if news:
        return sentence[news.end() :].rstrip("?! ") + "."
    request = FORGET_REQUEST.match(flatten(sentence))
    if request and not intents.forget:
        intents.forget, sentence = _split_off_news(sentence[request.end() :] or sentence)
    statement, question = _split_off_question(sentence, names)
    if intents.questions and REFINEMENT.match(flatten(question)):
        intents.questions[-1] += f" {question}"
    elif question:
        intents.questions.append(question)
    return statement


def _split_off_news(words: str) -> tuple[str, str]:
    """Return the thing to forget and the news after it, as in "the boat, he now wants a chalet"."""
    boundary = NEWS_BEGINS.search(flatten(words))
    if boundary is None:
        return words.rstrip(" ."), ""
    return words[: boundary.start()], words[boundary.end() :]


def _split_off_question(sentence: str, names: Collection[str]) -> tuple[str, str]:
    """Return what the sentence states and what it asks. Either may be empty."""
    if is_question(sentence, names):
        return "", sentence
    has_a_mark = sentence.rstrip('!.)"”» ').endswith("?")
    start = _start_of_question(sentence, names, has_a_mark=has_a_mark)
    statement = sentence[:start].rstrip(" ,;:.-–—")
    if start and _is_a_statement(statement):
        return f"{statement}.", sentence[start:]
    if start or has_a_mark:
        return "", sentence
    return sentence, ""


def _start_of_question(sentence: str, names: Collection[str], *, has_a_mark: bool) -> int:
    """Return where a question begins after the sentence's first words, or 0 if none does."""
    flat = flatten(sentence)
    pauses = [pause.end() for pause in PAUSE.finditer(flat)]
    for start in pauses:
        if BARE_QUESTION.match(flat, start):
            return start
        if (has_a_mark or RUN_ON_QUESTION.match(flat, start)) and is_question(sentence[start:], names):
            return start
    if not has_a_mark:
        return 0
    run_on = RUN_ON_QUESTION.search(flat)
    if run_on:
        return run_on.start()
    pauses = [start for start in pauses if flat[start - 2] != "."]  # as after "Dr."
    return max(pauses, default=0)  # "He has sold the firm, right?"


def _is_a_statement(clause: str) -> bool:
    """Return whether the words before a question say something, and do not only set its subject or a condition."""
    words = grammar.words_in(clause)
    if len(words) < FEWEST_WORDS or words[0] in CONDITIONS | QUESTION_WORDS or ASKS_WITHIN.search(flatten(clause)):
        return False
    has_a_figure = any(word[0].isdigit() for word in words)
    return has_a_figure or not (SUBJECTS | VERBS).isdisjoint(words) or len(words) >= 2 * FEWEST_WORDS
