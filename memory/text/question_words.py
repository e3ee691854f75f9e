"""Lists the words of English, German, French and Italian with which a question is put, as against its subject.

The patterns are for flattened text. The cues for one kind of query or condition stand in `memory/queries/typed/`.
"""

import re

from memory.text import grammar
from memory.text.folding import fold
from memory.text.plain_spelling import before, flatten


def any_word(words: str) -> re.Pattern[str]:
    """Return a pattern for any of the alternatives as whole words."""
    return re.compile(rf"\b(?:{words})(?![\w])")


ASKING = grammar.words(
    "what what's whats who who's whom whose which where where's when when's how how's why much many any anything "
    "anyone anybody something someone list show tell give find all every each got get may might must should shall "
    "ever yet again currently don't doesn't didn't haven't hasn't isn't aren't them s pls across ok okay "
    "theirs hers "
    "wer wen wem wessen was welche welcher welches welchen welchem wann wo woher wohin wie warum wieso weshalb viel "
    "viele wieviel aktuell gibt etwas jemand alle aller allen zeig zeige liste darf kann muss soll eigentlich hab "
    "qui quel quelle quels quelles quand combien comment pourquoi quoi qu où est-ce est-il est-elle a-t-il a-t-elle "
    "ont-ils montre montre-moi tous toutes encore déjà puis-je dois-je ai-je avons-nous a-t-on leur leurs "
    "chi quale quali qual quando quanto quanta quanti quante come dove cosa mostra mostrami elenca tutti ancora già "
    "posso devo fa"
)
CLIENTS = grammar.words("client clients customer customers kunde kunden kundin cliente clientes clienti")
NO_SUBJECT = grammar.LITTLE | ASKING | CLIENTS
# Little words of the other languages that mean something in English.
ALSO_ENGLISH = grammar.words("car son die dies war hat man")
ENGLISH = any_word(r"what|who|whose|which|where|when|how|does|did|is|has|the|his|her|he|she|their|any")
INVERSION = re.compile(r"(?:'s|(?:-t)?-(?:il|elle|ils|elles|on|je|nous))$")  # an ending, as in "veut-elle"
DETERMINER = r"\b(?:a|the|his|her|their|\w+'s) "
TITLE = r"\b(?:mr|mrs|ms|miss|dr|herrn?|frau|m|mme|monsieur|madame|sig|signore?|signora|familie|famille|famiglia)\.? "
# Words for somebody who has been spoken of before.
SOMEBODY = any_word(
    r"he|she|him|his|her|they|their|client|er|sie|ihm|ihn|ihnen|sein\w{0,2}|ihr\w{0,2}|elle|ils|lui|sa|ses|leurs?"
    r"|(?<=-)il|il(?= (?:a|est|veut)\b)|son(?= \w+ ?\?| fils| mari)|lei|su[oa]|suoi|loro"
)
HOW_MUCH = any_word(
    r"how (?:much|big|large)|worth|price|budget|cost|wie ?viel|wie hoch|kostet|combien|prix|quanto|prezzo"
)
WHEN = any_word(r"when|wann|quand|quando")
# A question with one of these presumes that there is something to tell.
PRESUMES = any_word(
    r"wh(?:at|o|om|ose|ich|ere|en|y)|how|we[rnm]|was(?! (?:he|she|it)\b)|welche\w?|wann|wo\w{0,3}|wie|warum"
    r"|qui|quel\w{0,3}|quand|combien|comment|pourquoi|^ou|^que?|chi|che|qual[ei]?|quant[oaie]"
    r"|quando|come|dove|cosa|perche|still|noch|encore|toujours|ancora|any|anything"
)

# Whom it is about.
MANY_CLIENTS = any_word(
    r"clients|customers|kunden|clienti|(?:which|what|any|welcher|quel|quale) (?:client|kunde|cliente)|anyone|anybody"
    r"|(?:my|the|whole) book|mein\w* buch|mon portefeuille|who else|wer sonst"
)
WHO = re.compile(r"\W*(?:(?:to|with|for|bei|mit|a|de|di|avec|chez|con) )?(?:who|whom|whose|we[rnm]|wessen|qui|chi)\b")
KNOWS = any_word(r"knows?|kennt|connait|conosce|mentioned|erwahnt")
# Somebody other than the client, as the one whom the question is about: "when does his brother retire".
ANOTHER_PERSON = re.compile(
    r"(?:\b(?:does|is|did|has|will|\w+t|va|ha) |^(?:quand |quando |ou |dove )?)"
    r"(?:his|her|their|my|the|client's|seine?|ihre?|meine?|der|die|son|sa|mon|ma|su[oa]|mi[oa]) (?P<person>"
    r"wife|husband|partner|son|daughter|brother|sister|mother|father|nephew|niece|neighbou?r|friend|colleague"
    r"|frau|mann|sohn|tochter|bruder|schwester|mutter|vater|neffe|nichte|nachbar\w*|freund\w*"
    r"|femme|mari|fils|fille|frere|soeur|mere|pere|neveu|voisine?|amie?"
    r"|moglie|marito|figli[oa]|fratello|sorella|madre|padre|vicin[oa]|amic[oa])\b"
)

NEGATION = any_word(r"no|not|never|without|\w+n't|nicht|nie|kein\w{0,2}|ohne|pas|jamais|aucune?|sans|non|mai|senza")
# In a fact, these say that there is none: "no will", or a plain "No" to the question before it.
THERE_IS_NONE = any_word(
    r"no(?! (?:longer|more|later))|none|neither|without|(?:not|\w+n't) (?:have|got)|kein\w{0,2}|nein|ohne|weder"
    r"|pas d[e']|aucune?|sans|senza|nessun[oa]?|non (?:ho|ha|abbiamo|hanno)|(?<=— )non"
)

NEWS = any_word(r"new|news|changed?|changes|happened|learned|neu|neues|geandert|nouveau|neuf|novita|nuovo|cambiato")


def subject_words(question: str) -> list[str]:
    """Return the words that say what a question is about, as they are written."""
    return [word[0] for word in subject_matches(question)]


def subject_matches(question: str) -> list[re.Match[str]]:
    """Return where the words stand that say what a question is about."""
    flat = flatten(question)
    is_english = ENGLISH.search(flat)
    matches = []
    for word in grammar.WORD.finditer(question):
        plain = INVERSION.sub("", flatten(word[0]))
        is_an_english_noun = plain in ALSO_ENGLISH or (plain == "will" and before(DETERMINER, flat, word.start()))
        if plain[0].isalnum() and (plain not in NO_SUBJECT or (is_english and is_an_english_noun)):
            matches.append(word)
    return matches


def asks_whether(question: str) -> bool:
    """Return whether the question can be answered with "no", and is not just a keyword or two."""
    flat = flatten(question)
    if re.match(r"(?:does|do|did|has|have|is|are)\b", flat):  # "Any news?" presumes some, and "Has he any art?" none.
        flat = re.sub(r"\bany\b", "", flat)
    return not PRESUMES.search(flat) and len(subject_words(question)) < len(question.split())


def speaks_of_somebody(question: str) -> bool:
    """Return whether the question has a word such as "he" or "their"."""
    return bool(SOMEBODY.search(flatten(question)))


def is_among(word: str, folded_words: list[str]) -> bool:
    """Return whether a word, as it is written, is one of the folded words."""
    return fold(word).removesuffix("'s") in folded_words
