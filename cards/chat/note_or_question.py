"""Sorts the parts of a message into a note, questions and a request to forget.

People leave out the question mark, so a question is told by its word order.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile

from memory.reading.ordinary_words import folded_ordinary_words
from memory.text import grammar
from memory.text.countries import country_called
from memory.text.folding import fold
from memory.text.person_and_company_names import TITLES
from memory.text.plain_spelling import flatten
from memory.text.reminders import is_reminder
from memory.text.sentences import sentence_spans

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
