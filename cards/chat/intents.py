"""Tells a note from a query and from a request to forget, sentence by sentence."""

import re
from dataclasses import dataclass, field

from memory.text import grammar
from memory.text.letters import flatten
from memory.text.sentences import sentences_in

# Words with which a query begins, in English, German, French and Italian.
QUERY_OPENERS = grammar.words(
    "what what's whats who who's whom whose which where when how does did is are any anything anyone list show "
    "wer wen wem welche welcher welches wann wo wie zeig zeige liste qui quel quelle quels quelles quand combien "
    "montre chi quale quali quando quanto quanti cosa mostra elenca"
)
# Words that ask for clients, and not about one.
ASKS_FOR_CLIENTS = grammar.words("who who's whom whose anyone clients wer wen wem kunden qui chi clienti")
# "Forget …" in the four languages, with or without a "please".
FORGET_REQUEST = re.compile(r"(?:please |bitte )?(?:forget|vergiss|vergessen sie|oublie[rz]?|dimentica)\b")


@dataclass
class Intents:
    """The intents of a message are its parts, sorted by what the advisor wants with them."""

    note: str = ""
    queries: list[str] = field(default_factory=list)
    forget: str = ""  # what is to be forgotten


def intents_in(text: str) -> Intents:
    """Split a message into its note and its queries. A request to forget takes up the whole message."""
    request = FORGET_REQUEST.match(flatten(text))
    if request:
        description = text[request.end() :].strip(" :.")
        return Intents(forget=description or text)

    sentences = sentences_in(text)
    queries = []
    paragraphs: dict[int, str] = {}
    for sentence in sentences:
        if sentence.text.endswith("?") or (len(sentences) == 1 and _is_query_without_a_mark(sentence.text)):
            queries.append(sentence.text)
        else:
            so_far = paragraphs.get(sentence.paragraph, "")
            paragraphs[sentence.paragraph] = f"{so_far} {sentence.text}"
    return Intents(note="\n".join(paragraphs.values()), queries=queries)


def asks_across_the_book(query: str) -> bool:
    """Return whether the query asks for clients. "Who knows Markus Frei?" does, so it is not about him."""
    return not ASKS_FOR_CLIENTS.isdisjoint(grammar.words_in(query)[:2])


def _is_query_without_a_mark(sentence: str) -> bool:
    """Return whether a sentence that has no question mark begins like a query."""
    words = grammar.words_in(sentence)
    first, second = [*words, "", ""][:2]
    if first in ("when", "quand", "quando") and second in grammar.SUBJECT | grammar.ANOTHER | {"il"}:
        return False  # "When he retires, …"
    if first in ("is", "are", "did", "does") and second not in grammar.ANOTHER | {"we", "they", "there", "anyone"}:
        return False  # "Is selling the firm": a note that leaves out its subject
    if first == "was" and not grammar.GERMAN.isdisjoint(words):
        return True  # the German "what", and not the English verb
    return first in QUERY_OPENERS or (first, second) == ("tell", "me")
