"""Lists the words of English, German, French and Italian with which a question is put, and which name no subject."""

from memory.text import grammar
from memory.text.letters import flatten

ASKING = grammar.words(
    "what what's whats who who's whom whose which where where's when how how's why much many any anything anyone "
    "anybody something someone list show tell give find all every each me got get may might must should shall ever "
    "yet again currently don't doesn't didn't haven't hasn't isn't aren't know "
    "wer wen wem wessen was welche welcher welches welchen welchem wann wo woher wohin wie warum wieso weshalb viel "
    "viele wieviel gibt etwas jemand alle zeig zeige liste darf kann muss soll eigentlich "
    "qui quel quelle quels quelles quand combien comment pourquoi quoi qu où est-ce est-il est-elle a-t-il a-t-elle "
    "ont-ils montre montre-moi liste tous toutes encore déjà puis-je dois-je "
    "chi quale quali qual quando quanto quanta quanti quante come dove cosa mostra mostrami elenca tutti ancora già "
    "posso devo"
)
CLIENTS = grammar.words("client clients customer customers kunde kunden kundin cliente clientes clienti")
NO_SUBJECT = grammar.LITTLE | ASKING | CLIENTS


def subject_words(question: str) -> list[str]:
    """Return the words that say what a question is about, as they are written."""
    words = []
    for word in grammar.WORD.findall(question):
        if word[0].isalnum() and flatten(word) not in NO_SUBJECT:
            words.append(word)
    return words
