"""Tells from its word order whether a sentence asks something, since people leave out the question mark."""

import re
from collections.abc import Collection
from itertools import takewhile

from memory.mining.name_words import TITLES
from memory.reading.ordinary_words import folded_ordinary_words
from memory.text import grammar
from memory.text.finding_countries import country_called
from memory.text.plain_spelling import flatten
from memory.text.strings import fold

# The words are English, German, French and Italian.
QUESTION_WORDS = grammar.words(
    "what what's whats who who's whos whom whose which where where's when when's why how how's wer wen wem wessen "
    "welche welcher welches welchen welchem wann wo woher wohin wofür worüber womit wie wieviel warum wieso weshalb "
    "qui quel quelle quels quelles quand combien comment pourquoi quoi chi quale quali qual quando quanto quanta "
    "quanti quante cosa dove perché"
)
# Verbs that open a question if their subject follows, and else a note that leaves it out: "Is selling the firm".
FORMS_OF_BE = grammar.words("is are was were am isn't aren't ist sind war waren")
FORMS_OF_HAVE = grammar.words("has have had hasn't haven't hat haben habe hatte")
MODALS = grammar.words(
    "do does did doesn't didn't can could may must shall should will would kann darf muss soll wird möchte gibt"
)
VERBS = FORMS_OF_BE | FORMS_OF_HAVE | MODALS
PRONOUNS = grammar.words("i we you he she they it there anyone anybody anything ich wir er sie es jemand")
SUBJECTS = (PRONOUNS - {"anyone", "anybody", "anything"}) | grammar.words(
    "he's she's he'll she'll they're they'll i'm i'll we're il elle ils elles je j nous lui lei"
)
DETERMINERS = grammar.words("the his her their my our any this that der die das sein seine ihr ihre")
PREPOSITIONS = grammar.PREPOSITIONS | grammar.words("since until seit depuis")
PARTICIPLE = re.compile(r"\w+ed|been|come|got|gone|made|paid|sold|sent|said|met|bought|left|told|run|\w+[kvs]en")
# Openings that ask whatever follows. They are matched against the words of a sentence, joined by spaces.
REQUEST = re.compile(
    r"(?:(?:tell|give) me|remind me (?:what|who|when|where|how|why|which|whether|if)|est-ce|qu est-ce|y a-t-il|"
    r"che cosa|\w+(?:-t)?-(?:il|elle|ils|elles|je|on|nous))(?: |$)"
)
# A phrase that picks clients out of the book, such as "my UHNW clients in Germany", asks for them.
CLIENTS = grammar.words("clients kunden clienti")
BEFORE_CLIENTS = grammar.words(
    "my our all the any which list show top meine unsere alle die mes nos tous les miei nostri tutti i"
)
SEGMENT = re.compile(r"(?:non-)?[uv]?hnwi?|\d+")
CONDITION_ON_CLIENTS = re.compile(
    r"with|without|w|in|from|over|under|above|below|between|outside|not|never|mit|ohne|aus|uber|unter|ab|ausserhalb"
    r"|avec|sans|en|de|hors|con|senza|sopra|sotto|oltre|fuori|living|holding|based|resident[si]?|domicil\w+|wohnhaft"
)
RELATIVE_TO_CLIENTS = grammar.words("who whom whose that i we die deren denen qui que dont che")
# These open a request too, unless a verb makes a statement of it: "List price is 2m", "Any amount is fine".
LOOSE_OPENERS = grammar.words(
    "any anything anyone anybody list show rank total zeig zeige liste montre montre-moi mostra mostrami elenca"
)
RELATIVES = QUESTION_WORDS | SUBJECTS | {"that"}
# Openings that only look like a question: "What worries her is", "Wie besprochen", "Who knows, he may".
FALSE_START = re.compile(
    r"what (?:\w+ly )?\w+(?:s|ed) (?:him|her|them|me|us|most|to)\b.* (?:is|was|are)\b|what's more\b|what an? |"
    r"wie (?:besprochen|vereinbart|abgemacht|erwartet|erwahnt|gewunscht|gesagt|immer|schon|bereits)\b|who knows,"
)
SHORTEST_STATEMENT = 8  # words, for one that opens with "when he" and shows no second clause
LEAD_INS = grammar.words("and also so but ok okay please btw remy und bitte et e")


def is_question(sentence: str, names: Collection[str]) -> bool:
    """Return whether a sentence opens as a question does. `names` has the folded names of the book's people."""
    words = grammar.words_in(sentence)
    while words and words[0] in LEAD_INS:
        words.pop(0)
    if len(words) < 2 or FALSE_START.match(flatten(sentence)):
        return False
    if REQUEST.match(" ".join(words)) or _picks_out_clients(words):
        return True

    if words[0] in PREPOSITIONS and words[1] in QUESTION_WORDS:
        words.pop(0)  # "Since when", "Bis wann"
    is_german_what = words[0] == "was" and _is_german(words)
    if words[0] in QUESTION_WORDS or is_german_what:
        return not _opens_a_subordinate_clause(sentence, words, names)
    if words[0] in VERBS:
        return _is_followed_by_its_subject(sentence, words, names)
    return words[0] in LOOSE_OPENERS and not _has_a_main_verb(words)


def _picks_out_clients(words: list[str]) -> bool:
    """Return whether the words only describe some clients. "Advises clients in Asia" and "Clients are late" do not."""
    place = next((place for place, word in enumerate(words) if word in CLIENTS), None)
    if place is None:
        return False
    for word in words[:place]:
        if not (word in BEFORE_CLIENTS or SEGMENT.fullmatch(word) or country_called(word)):
            return False
    conditions = words[place + 1 :]
    if not conditions or conditions[0] in RELATIVE_TO_CLIENTS:
        return True
    if not CONDITION_ON_CLIENTS.fullmatch(conditions[0]):
        return False
    # A last word is no verb of a statement: "clients without a will".
    main_clause = takewhile(lambda word: word not in RELATIVE_TO_CLIENTS, conditions[:-1])
    return (VERBS | SUBJECTS).isdisjoint(main_clause)


def _is_german(words: list[str]) -> bool:
    return words[1] in ("er", "es", "war", "will", "macht", "muss", "soll") or not grammar.GERMAN.isdisjoint(words)


def _opens_a_subordinate_clause(sentence: str, words: list[str], names: Collection[str]) -> bool:
    """Return whether a main clause follows, as in "When he retires he will move" and "What she wants is a flat"."""
    if len(words) < 3 or words[0].endswith("'s") or words[0] in ("who", "which", "whose"):
        return False
    has_second_clause = not (SUBJECTS | FORMS_OF_BE).isdisjoint(words[3:-1])
    if not ("," in sentence or has_second_clause or len(words) >= SHORTEST_STATEMENT):
        return False
    if words[0] == "quando" and "," in sentence:  # Italian leaves the subject out
        return True
    return words[1] in SUBJECTS | DETERMINERS or _is_a_name(words[1], sentence, names)


def _is_followed_by_its_subject(sentence: str, words: list[str], names: Collection[str]) -> bool:
    """Return whether the opening verb stands before its subject, as in "Is Catherine married"."""
    verb, second, *rest = words
    if second in PRONOUNS or second in TITLES:
        return True
    if not rest:
        return False
    if fold(second.removesuffix("'s")) in names:
        return rest[0] not in VERBS  # but "Will Turner is his lawyer"
    if second not in DETERMINERS and not _is_a_name(second, sentence, names):
        return False
    if verb in FORMS_OF_HAVE:
        return any(PARTICIPLE.fullmatch(word) for word in rest)  # but "Has his pension at UBS"
    is_german = verb in ("will", "wird", "mochte", "muss", "kann") and not grammar.GERMAN.isdisjoint(words)
    return not is_german and rest[0] not in VERBS | {"and", "und"}  # but "Will das Haus verkaufen"


def _is_a_name(word: str, sentence: str, names: Collection[str]) -> bool:
    """Return whether the word names someone in the book, or has a capital and is no ordinary word."""
    name = fold(word.removesuffix("'s"))
    if name in names:
        return True
    start = flatten(sentence).find(word)
    return sentence[start : start + 2].istitle() and name not in folded_ordinary_words()


def _has_a_main_verb(words: list[str]) -> bool:
    """Return whether a verb or a figure comes before any "who" or "that"."""
    for word in words[1:]:
        if word in RELATIVES or word == "clients":
            return False
        if word in VERBS or (word[0].isdigit() and words[0] == "total"):
            return True
    return False
