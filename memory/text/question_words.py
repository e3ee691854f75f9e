"""Lists the words of English, German, French and Italian with which a question is put, as against its subject.

The patterns are for flattened text.
"""

import re

from memory.text import grammar
from memory.text.plain_spelling import before, flatten
from memory.text.strings import fold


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
FIRST_PERSON = any_word(r"i|my|ich|meine?|je|mes|mon|miei|mio|vedo|incontro|ho")

# Sums and rankings.
TOTAL = any_word(
    r"(?:in |au |im |the )?(?:grand )?totale?|altogether|in all|combined|(?:the )?sum of|added up|add up|insgesamt"
    r"|zusammen(?:gerechnet)?(?= ?[?,]|$)|summe|en tout|somme de|in tutto|complessivamente"
)
LARGEST = any_word(
    r"(?:largest|biggest|highest)(?: first)?|sort(?:ed)? by|sortiert|tries? par"
    r"|top|(?<!at )(?:the )?most(?! recent)|rank(?:ed|ing)?(?: them)?|grosste[nmrs]?"
    r"|hochste[nmrs]?|(?:am|die|das) meisten?|rangliste|(?:les?|la) plus(?: (?:gros(?:ses?)?|grande?s?|importante?s?))?"
    r"|piu grand[ei]|maggior[ei]|di piu|classifica"
)
SMALLEST = any_word(
    r"(?:smallest|lowest)(?: first)?"
    r"|(?<!at )(?:the )?least|kleinste[nmrs]?|am wenigsten|(?:les?|la) plus petite?s?|le moins"
    r"|piu piccol[oaie]|di meno"
)
# For one client, these ask what matters to them, and not for the largest amount.
MOST = any_word(r"most|top|am meisten|le plus|di piu")

# What a query cannot do: leave somebody out, take an average, or compare two figures of one client.
UNSUPPORTED = any_word(
    r"(?:except(?: for)?|excluding|apart from|ausser|sauf|tranne|eccetto) \w+|average|median|durchschnitt\w*"
    r"|moyenne?|(?:under|out)perform\w*|(?:better|worse|more|less) than (?:the |last )?[a-z]+"
)
SPEAKS = any_word(r"speaks?|speaking|language|spricht|sprechen|sprache|parlent?|langue|parla(?:no)?|lingua")

# These stand just before an amount.
AT_LEAST = (
    r"(?:\b(?:over|above|more than|at least|exceeding|bigger than|larger than|greater than|min|uber|ab|mehr als"
    r"|mindestens|plus de|plus d'|au moins|superieure?s? a|piu di|oltre|almeno|sopra(?: i)?)|>=?) ?"
)
AT_MOST = (
    r"(?:\b(?:under|below|less than|at most|up to|(?:no|not) more than|smaller than|max|unter|weniger als|hochstens"
    r"|bis zu|moins de|moins d'|inferieure?s? a|meno di|sotto(?: i)?|fino a)|<=?) ?"
)
BETWEEN = r"\b(?:between|zwischen|entre|tra|fra) "
OR_MORE = r" ?(?:\+|or more|and up|oder mehr|ou plus|o piu)"
# These stand just before a country.
OUTSIDE = (
    r"\b(?:outside(?: of)?|other than|non|ausserhalb|hors|en dehors|fuori|(?:not|\w+n't|nicht|pas|non)(?: \w+){0,2})"
    r"[ -](?:(?:in|the|der|von|de|la|du|en|dalla|dal) ){0,2}"
)
IS_NOT = any_word(
    r"(?:are|is) not (?!in )\w+|\w+n't (?!in )\w+|non-\w+|keine? \w+|sont pas (?!en )\w+"
)  # a nationality
IN_A_PLACE = r"\b(?:in|to|from|nach|aus|en|au|aux|negli|nel)(?: the| der| den| die)? "
TIES = any_word(r"connections?|links?|ties|nexus|persons?|indicia|bezug|verbindung|liens?|legam[ei]|collegament[oi]")

NEGATION = any_word(r"no|not|never|without|\w+n't|nicht|nie|kein\w{0,2}|ohne|pas|jamais|aucune?|sans|non|mai|senza")
# Says that something is lacking, as against unwanted.
LACKING = any_word(
    r"without|(?:has|have|with) no|(?:not|\w+n't) (?:have|got)|lacks?|missing|ohne|(?:hat|haben) (?:noch )?kein\w{0,2}"
    r"|sans|n'(?:a|ont) (?:pas|aucune?)|senza|non (?:ha|hanno)"
)
# In a fact, these say that there is none: "no will", or a plain "No" to the question before it.
THERE_IS_NONE = any_word(
    r"no(?! (?:longer|more|later))|none|neither|without|(?:not|\w+n't) (?:have|got)|kein\w{0,2}|nein|ohne|weder"
    r"|pas d[e']|aucune?|sans|senza|nessun[oa]?|non (?:ho|ha|abbiamo|hanno)|(?<=— )non"
)
# "Clients over CHF 5m" and "clients in Germany" are conditions of their own, if a predicate or nothing follows.
ABOUT_CLIENTS = re.compile(
    r"\b(?:clients|kunden|clienti) +(?:(?:have|haben|ont|hanno|with|mit|avec|con|de|di|of|in|aus|en|from|the|der) +)*$"
)
PREDICATE = re.compile(
    r" *(?:who|whose|that|with|ha(?:ve|ben|nno)|are|do|\w+n't|sind|die|mit|ont|sont|qui|n|avec|che|sono|non|con)\b"
)
# Between two conditions on a client.
NEXT_CONDITION = re.compile(
    r",? (?:and|but|und|aber|et|mais|e|ma) (?=(?:also |who |auch |qui )?(?:ha(?:s|ve|t|ben|nno)?|is|are|ist|sind|a|ont"
    r"|est|sont|sono|no|not|non|n'|\w+n't|kein|whose|lives?|with|over|more|less|under|mehr|plus|piu)\b)"
    r"| (?=(?:without|ohne|sans|senza) )"
)

# Meetings and contacts.
MEETING = any_word(
    r"meet\w*|met|see|seeing|saw|seen|visit\w*|appointments?|calendar|agenda|termine?|treffen?|getroffen|sehe|gesehen"
    r"|besuch\w*|rendez-vous|rdv|vois|vue?s?|rencontr\w+|reunions?|incontr\w+|appuntament[oi]|vedo|vist[oai]"
)
TALK = any_word(r"spoken?|speak|talk\w*|call\w*|gesprach|gesprochen|telefoniert|parle|appele|parlato|sent(?:o|it[oa])")
CONTACT = any_word(r"contact\w*|touch|heard?|neglect\w*|kontakt\w*|gehort|nouvelles|contatt\w+")
LAST = any_word(
    r"last(?: time)?|latest|most recent|zuletzt|letzte\w?(?: mal)?|dernier\w?(?: fois)?|ultim[oa](?: volta)?"
)
NEXT = any_word(r"next|upcoming|nachste\w?(?: mal)?|prochaine?s?|prossim[oai]")
PLANNED = any_word(r"planned|scheduled|booked|coming(?: up)?|geplant\w*|prevue?s?|fixe|previst[oi]|in programma")
MANY_MEETINGS = any_word(r"meetings|appointments|upcoming|termine|prochains|prossimi")
NEGLECTED = any_word(r"neglect\w*|vernachlassig\w*|neglige\w*|trascurat\w*")
# These ask for a client's wishes about contacts, and not for the contacts themselves.
MANNER = any_word(r"where|should|prefers?|likes?|best|wo|soll|lieb\w+|^ou|prefer\w+|comment|dove|come(?= posso)")
LONGEST = any_word(r"(?:the )?longest|oldest|first$|am langsten|le plus longtemps|da piu tempo")
DISCUSSED = any_word(r"discuss\w*|talk\w* about|came up|say|said|besprochen|gesagt|discute|dit|discusso|detto")
PAST = any_word(r"did|was|were|had|met|saw|said|told|since|\w+n't|not|hatte|war|ge\w+(?:en|t)(?= ?\?|$)|pas|non")
NEWS = any_word(r"new|news|changed?|changes|happened|learned|neu|neues|geandert|nouveau|neuf|novita|nuovo|cambiato")

# Tasks, documents, bands and birthdays.
TASKS = any_word(r"tasks?|to-?dos?|pendenzen|aufgaben|taches|compiti")
OPEN = any_word(r"open|outstanding|pending|offen\w*|pendent|ouvert\w*|en suspens|apert[oaie]|in sospeso")
EXPIRES = any_word(r"expir\w+|runs? out|renew\w*|lapse\w*|l[a]uf(?:t|en)|ablauf\w*|abgelaufen\w*|echu\w*|scad\w+")
EXPIRED = any_word(r"expired|lapsed|abgelaufen\w*|echus?|(?:a|ont) expire|scadut[oaie]")
OUT_OF_BAND = any_word(
    r"outside|out of|breach\w*|drift\w*|above|below|exceed\w*|(?:over|under)weight|rebalanc\w+|ausserhalb|verletz\w+"
    r"|\w+gewichtet|hors|depass\w+|fuori"
)
BIRTHDAY = any_word(r"birthdays?|geburtstage?|anniversaires?|compleann[oi]")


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
