"""Tells a note from a question and from a request to forget, sentence by sentence."""

import re
from dataclasses import dataclass, field

from memory.text import grammar
from memory.text.letters import flatten
from memory.text.sentences import sentences_in

ASKS = grammar.words(
    "what what's whats who who's whom whose which where when how does did is are any anything anyone list show "
    "wer wen wem welche welcher welches wann wo wie zeig zeige liste qui quel quelle quels quelles quand combien "
    "montre chi quale quali quando quanto quanti cosa mostra elenca"
)
ACROSS = grammar.words("who who's whom whose anyone clients wer wen wem kunden qui chi clienti")
FORGETS = re.compile(r"(?:please |bitte )?(?:forget|vergiss|vergessen sie|oublie[rz]?|dimentica)\b")


@dataclass
class Intents:
    note: str = ""
    questions: list[str] = field(default_factory=list)
    forget: str = ""


def intents_in(text: str) -> Intents:
    if found := FORGETS.match(flatten(text)):
        return Intents(forget=text[found.end() :].strip(" :.") or text)
    intents, sentences, notes = Intents(), sentences_in(text), dict[int, str]()
    for sentence in sentences:
        if sentence.text.endswith("?") or (len(sentences) == 1 and _asks_without_a_mark(sentence.text)):
            intents.questions.append(sentence.text)
        else:
            notes[sentence.paragraph] = f"{notes.get(sentence.paragraph, '')} {sentence.text}"
    intents.note = "\n".join(notes.values())
    return intents


def asks_across_the_book(question: str) -> bool:
    """In "Who knows Markus Frei?", he is not whom it is about."""
    return not ACROSS.isdisjoint(grammar.words_in(question)[:2])


def _asks_without_a_mark(text: str) -> bool:
    first, second, *_ = *grammar.words_in(text), "", ""
    is_german = first == "was" and len(grammar.GERMAN.intersection(grammar.words_in(text))) > 0
    is_clause = first in ("when", "quand", "quando") and second in grammar.SUBJECT | grammar.ANOTHER | {"il"}
    is_note = first in ("is", "are", "did", "does") and second not in grammar.ANOTHER | {
        "we",
        "they",
        "there",
        "anyone",
    }
    return (first in ASKS or is_german or (first, second) == ("tell", "me")) and not (is_clause or is_note)
