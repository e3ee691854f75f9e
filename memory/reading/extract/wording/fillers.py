"""Takes out the words that say nothing: a speaker's sounds and fillers, and a writer's greetings and openers."""

import re

from memory.text import grammar
from memory.text.plain_spelling import flatten, language_at

# A sound takes the commas around it along.
SOUND = re.compile(r"(?:, |(?<![\w-]))(?:[Uu]h+|[Ee]rm|[Ää]h+m?|[Öö]h+m?|[Ee]uh+|[Ee]hm+|[Mm]hm|hein)(?![\w-]),?")
ENGLISH_SOUND = re.compile(r"(?:, |(?<![\w-]))(?:[Uu]m+|er)(?![\w-]),?")  # in German these are words
# In writing, a sound has a capital only at the start. There are people called Ehm.
WRITTEN_SOUND = re.compile(r"^(?:Uh|Äh|Euh)m?\b|(?<![\w-])(?:uh|erm|ähm?|euh|ehm|hein)(?![\w-])")
WRITTEN_UM = re.compile(r"^Um\b|(?<![\w-])um(?![\w-])")
# These are fillers only where commas set them apart from the rest of the sentence.
SET_APART = re.compile(
    r"(?:(?:u[hm]+|er|ah|oh|heu|eh|mm+(?:-hm+)?|hm+|gosh|so|well|like|say|look|right|okay|ok|yeah|anyway"
    r"|you know(?: what)?|you see|i mean|honestly|basically|actually|obviously|sort of|kind of|let me(?: see| think)?"
    r"|let's (?:see|say)|what (?:is|was) it|what's (?:his|her|the) name|did i (?:not )?say|hang on|don't ask"
    r"|to be honest|i'll be honest with you"
    r"|also|ja|naja|na ja|halt|ne|gall|gell|galled sie|wie gesagt|sozusagen|quasi|sagen wir(?: mal)?|warten? sie"
    r"|was haben wir|wie heisst (?:es|das)"
    r"|enfin|bon|ben|bah|quoi|voila|du coup|en fait|disons|tu vois|vous voyez|vous savez|ecoutez|mais bon|et puis bon"
    r"|cioe|insomma|diciamo|ecco|guardi|senta|praticamente|tipo)(?: |$))+"
)
# And these only in the middle of it: "It is worth, I don't know, two million".
IN_THE_MIDDLE = re.compile(r"i don't know|ich weiss? nicht|je (?:ne )?sais pas|non so")
UNMARKED = re.compile(r"(?i)(?<=\w) yeah(?=[ .]|$)|\b(?:how do you say|comment on dit|wie sagt man|come si dice),? ")
OPENS_A_CLAUSE = grammar.SUBJECT | grammar.words("he she it it's they that that's which who er sie il elle on")

# Words that only tie a sentence to the one before. By language, since "so" and "ma" mean more in another.
OPENERS = {
    "en": "and|but|so(?! much| many| far| long)|oh|yeah(?= and)|well|anyway|plus"
    "|also|meanwhile|(?:then|right|ok(?:ay)?)(?=,| I )|by the way|btw|fyi|incidentally"
    "|(?:actually|honestly|frankly|besides|lastly|finally|oh and|look|listen)(?=,)|then(?= the )",
    "de": "und|aber|ach ja|(?:übrigens|nebenbei|also|ach|du|sonst|ausserdem)(?=[,:])|dann noch",
    "fr": "et|mais|alors|au fait|par ailleurs|sinon|du reste|d'ailleurs|pour le reste|par exemple que",
    "it": "e|ma|allora|a proposito|insomma|poi|dunque(?=[,:])|del resto"
    "|per il resto|comunque|eppure|guardi(?=,)|senta(?=,)",
}
GREETING = re.compile(
    r"(?i)^(?:dear|hi|hello|hiya|liebe[ri]?|hallo|grüezi|sehr geehrter?|ch[eè]re?|bonjour"
    r"|gentile|egregi[oa]|car[oa]|ciao)"
    r"(?: [\w.'’-]+){0,3}, +(?=\S+ \S)"
)
# "Mr Roth has asked me to tell you that he is selling" is about Mr Roth.
PASSED_ON = re.compile(
    r"^((?:[A-Z][\w'’-]+ ){0,2}[A-Z][\w'’-]+) [a-zI ]{0,40}(?:tell you|you (?:to )?know)(?: that)? s?he(?= \w|'s )"
)
# Words that only announce the statement. German is missing, since its verb would be left at the end.
PREAMBLE = re.compile(
    r"(?i)^(?![^.!?]{0,50}(?:\bnot|n't|never) (?:\w+ )?(?:tell|let|inform))"
    r"(?:[^.!?\d]{0,50}\b(?:tell you|let you know|you to know|inform you|(?:other thing|upshot|news) is) that "
    r"|[^.!?\d]{0,50}\b(?:vous informe[r]?|vous signale[r]?|vous confirme[r]?) que,? "
    r"|[^.!?\d]{0,50}\b(?:le segnalo|informarla|la informo|le comunico) che "
    r"|the (?:first|second|third|last|other)(?: one| thing)? is that |in the meantime,? "
    r"|one (?:more |other )?thing [a-z' ]{0,70}: |small talk: |you may laugh, but |you'll remember (?:that )?"
    r"|(?:the other thing|one (?:more|other|last) thing|for your information|for the record|separately|zur info"
    r"|outcome|one omission|added afterwards|nachtrag|der (?:guten )?ordnung halber|(?:\w+ ){0,4}vergessen(?=:)"
    r"|autre chose|eins noch|noch etwas|pour info\w*|per farla breve)[,:] )(?=\S+ \S+ \S)"
)
IN_PASSING = re.compile(r"(?<=\w) übrigens(?= \w)|, (?:by the way|of all things|incidentally|in fairness)(?:,|(?=\.))")


def is_dictated(text: str) -> bool:
    """Return whether written words have a speaker's sounds in them, as a voice message turned into text has."""
    return bool(WRITTEN_SOUND.search(text) or (language_at(text, 0) == "en" and WRITTEN_UM.search(text)))


def without_sounds(speech: str, language: str) -> str:
    """Remove "uh" and its like."""
    speech = SOUND.sub("", UNMARKED.sub("", speech))
    if language == "en":
        speech = ENGLISH_SOUND.sub("", speech)
    speech = " ".join(speech.split()).replace(" ,", ",")
    return re.sub(r"(?<=\w\w[.?!] )[a-zà-ÿ]", lambda first: first[0].upper(), speech)  # after "Uh, " has gone


def without_fillers(sentence: str) -> str:
    """Remove each stretch between commas that is all filler. A sentence that is nothing else stays."""
    words = sentence.rstrip(".!?…")
    pieces = words.split(", ")
    kept = ""
    follows_a_filler = False
    for number, piece in enumerate(pieces):
        flat = flatten(piece).strip(",")
        is_inside = bool(kept) and number < len(pieces) - 1
        is_an_answer = not kept and flat in ("yeah", "ja", "okay", "ok")
        is_a_name = number > 0 and piece.istitle()  # "my son, Ben, is ten"
        is_a_filler = SET_APART.fullmatch(flat) or (is_inside and IN_THE_MIDDLE.fullmatch(flat))
        if is_a_filler and not is_an_answer and not is_a_name:
            follows_a_filler = True
            continue
        if kept:
            kept += " " if follows_a_filler and _runs_on(kept, piece) else ", "
        kept += piece
        follows_a_filler = False
    if not kept:
        return sentence
    return kept + sentence[len(words) :]


def _runs_on(before: str, after: str) -> bool:
    """Return whether a filler has cut one clause in two, so that no comma takes its place."""
    last = grammar.words_in(before)[-1:]
    first = grammar.words_in(after)[:1]
    if last and last[0] in ("yes", "no", "yeah", "ja", "nein", "oui", "non"):
        return False
    return OPENS_A_CLAUSE.isdisjoint(first) or not (grammar.LINKS | grammar.PREPOSITIONS).isdisjoint(last)


def without_greeting_and_asides(text: str) -> str:
    """Remove a "Dear Anna," that opens the text, and a "by the way" within it."""
    return GREETING.sub("", IN_PASSING.sub("", text))


def without_openers(text: str, language: str) -> str:
    """Remove the words that only tie the text to the one before it, or announce it."""
    # Openers and a "PS" go only if at least two words are left.
    text = re.sub(rf"(?i)^(?:(?:{OPENERS[language]}|p\.?s\.?)[,:.]? +)+(?=\S+ \S)", "", text)
    return PREAMBLE.sub("", PASSED_ON.sub(r"\1", text))
