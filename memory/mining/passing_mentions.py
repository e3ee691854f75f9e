"""Tells a name that a text is about from one that it only mentions."""

import re

from memory.text import grammar
from memory.text.plain_spelling import flatten, language_at

# Up to six capitalised words. Titles, initials and particles belong to a name.
NAME = r"(?:(?:Mrs?|Ms|Dr|Prof|Mme|Sig|Sig\.ra|[A-Z])\. ?|[A-ZÀ-Þ][\w'’-]* ?|(?:de|von|van|di|da) (?=[A-ZÀ-Þ])){1,6}"
# One name, or a couple's.
NAMES = rf"{NAME}(?:(?:&|and|und|et|e) {NAME})?"
# Words before a name that only greet, recommend or place someone, in English, German, French and Italian.
LEADING_UP = (
    r"(?:regards|greetings|wishes|best|love|hello|hi|thanks) (?:also )?(?:to|from)|remember me to|cc:?"
    r"|(?:recommended|referred|introduced|sent)(?: to (?:you|me|us))? by|(?:recommendation|advice|suggestion) of"
    r"|(?:name|address|details|number) from|(?:my|our) (?:\w+ )?(?:friend|neighbou?r|acquaintance),?"
    r"|(?:friend|neighbou?r|acquaintance|colleague|golf partner|business partner) of|knows?"
    r"|gr(?:ü|ue|u)(?:ss|ß)e? (?:auch )?(?:an|von)|gr(?:ü|ue)(?:ss|ß)en? sie|empfehlung von|empfohlen von|kennt|kenne"
    r"|(?:mein|unser)\w* (?:\w+ )?(?:freund|nachbar|bekannte)\w*|(?:freund|nachbar|bekannte|kolleg)\w* von"
    r"|(?:salutations|amitiés|bonjour|souvenirs?) à|saluez|recommandée? par|(?:recommandation|conseil) de|conna[iî][st]"
    r"|(?:mon|ma|notre) (?:amie?|voisine?)|(?:amie?|voisine?) de"
    r"|saluti a|mi saluti|(?:consiglio|suggerimento|amic[oa]|vicin[oa]) di|mi[oa] (?:amic|vicin)[oa]|conosc[oe]"
)
# Words after a name that do the same, as in "Peter Frei gave me your number".
FOLLOWING = (
    r"(?:has |had )?(?:recommended|suggested|mentioned) (?:you|your|that I|I)|(?:gave|sent|referred) (?:me|us)"
    r"(?= your| to you)|sends? (?:his |her |their )?(?:\w+ )?(?:regards|greetings)|says hello"
    r"|hat (?:sie mir|mir sie|mir ihre?n?)|lässt (?:sie |dich )?grüssen"
    r"|m['’]a (?:donné vo|recommandé|conseillé|parlé de vous)\w*|vous salue|mi ha (?:dato il suo|consigliato)"
)
IN_PASSING = re.compile(rf"\b(?i:{LEADING_UP}) {NAMES}|\b{NAMES}(?i:{FOLLOWING})\b")
# Someone with whom something is done, as in "I play golf with Peter Frei".
AS_COMPANION = re.compile(rf"\b(?:with|like|via|through|mit|wie|avec|comme|con|come) {NAMES}")
# "On behalf of", "my client" and the like, in the same languages.
FOR_A_CLIENT = re.compile(
    r"\b(?:on behalf of|(?:my|our)(?: mutual)? client|acts? for|(?:request|instructions) of|asked (?:me|us|that)"
    r"|im auftrag|im namen|namens|mandant\w*|klient\w*|ausrichten|gebeten|demande de|de la part de|me prie|me charge"
    r"|(?:mon|ma|notre) cliente?|per conto|su incarico|(?:mi|nostr)[oa] cliente)\b"
)
# These stand for a man or a woman, and never for a company.
HE_OR_SHE = grammar.words("he she him his her he's she's he'll she'll er ihm ihn elle lui")


def without_passing_names(text: str) -> str:
    """Leave out the names in greetings and recommendations, and those that only place somebody else."""
    return IN_PASSING.sub("… ", text)


def without_companions(text: str) -> str:
    """Leave out the names of those with whom something is done."""
    return AS_COMPANION.sub("… ", text)


def is_written_for_a_client(text: str) -> bool:
    """Return whether the writer says that they act for somebody, as a lawyer or an assistant does."""
    return bool(FOR_A_CLIENT.search(flatten(text)))


def speaks_of_self(text: str) -> bool:
    """Return whether the text has a word such as "I" or "my"."""
    words = set(grammar.words_in(text))
    if language_at(text, 0) == "it":
        words.discard("i")  # an article there
    return not grammar.SELF.isdisjoint(words)


def speaks_of_a_person(text: str) -> bool:
    """Return whether the text has a word such as "he" or "her"."""
    return not HE_OR_SHE.isdisjoint(grammar.words_in(text))
