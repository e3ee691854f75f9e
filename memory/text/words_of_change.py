"""Tells from its words whether a statement ends something, changes it, adds to it or leaves it as it was."""

import re

from memory.text.plain_spelling import flatten

# Each pattern is in English, German, French and Italian.
ENDS = re.compile(
    r"\b(?:sold|cancell?ed|(?:is|are|'s|called|gone) off|drop (?:that|it|this)|dropped|given up|gave up|resigned"
    r"|no longer|any ?more|closed|paid off|repaid|withdrawn|scrapped|abandoned|(?:isn't|not) (?:coming|happening)"
    r"|verkauft|abgesagt|aufgelost|gekundigt|vom tisch|nicht mehr|streichen|striiche|gestrichen|entfallt|wird nichts"
    r"|vendue?s?|annulee?s?|renonc\w+|abandonn\w+|resilie\w*|cloture\w*|enterre\w*|laisse tomber"
    r"|n'\w+ (?:\w+ ){1,2}plus"
    r"|vendut[oaie]|annullat[oaie]|disdett[oaie]|rinunci\w+|chius[oa]|non (?:\S+ ){1,3}piu)\b"
    r"|\boff(?= -|[.,;!]|$)"  # in a note: "move OFF - staying"
)
CHANGES = re.compile(
    r"\b(?:postponed|put back|brought forward|instead|after all|from now on"
    r"|verschoben|verschiebt|vorgezogen|stattdessen|nun doch|ab (?:jetzt|sofort)|kunftig"
    r"|reportee?s?|avancee?s? au|finalement|desormais"
    r"|rinviat[oaie]|anticipat[oaie]|invece|d'ora in poi)\b"
)
NOW = re.compile(r"\b(?:now(?:adays)?|these days|jetzt|inzwischen|mittlerweile|maintenant|adesso|ormai)\b")
STAYS = re.compile(
    r"\b(?:still|same|unchanged|no change|as (?:ever|always|before|usual)|like always|stands"
    r"|nach wie vor|weiterhin|immer noch|noch immer|unverandert|wie (?:immer|gehabt|bisher|jede\w?)|keine anderung"
    r"|toujours|inchangee?s?|comme (?:avant|d'habitude)"
    r"|come (?:sempre|prima)|invariat[oaie]|solit[oaie])\b"
)
ADDS = re.compile(
    r"\b(?:also|too(?=[.,!]|$)|another|besides|additionally|as well(?! as)"
    r"|auch|ebenfalls|zudem|ausserdem|zusatzlich|au no"
    r"|aussi|egalement|encore une?"
    r"|anche|inoltre)\b|^and\b"
)
DONE = re.compile(
    r"\b(?:(?:all|is|are|'s|now|already|been) (?:now |finally |all )?(?:done|sorted|settled|dealt with|taken care of)"
    r"|(?:has|have) (?:now |just )?arrived|(?:has|have) sent (?:me|us)|erledigt|(?:ist|sind) (?:\w+ )?abgeschlossen"
    r"|c'est (?:fait|regle)|est (?:enfin )?(?:reglee?|terminee?)|m'a (?:envoye|transmis)"
    r"|tutto (?:fatto|a posto|sistemato)|mi ha (?:mandato|inviato))\b|^(?:done|fait|fatto)[.,!]"
)
# With one of these, something is denied, depends on a condition or is still to do.
NOT_YET = re.compile(
    r"n't|'ll|\?|\b(?:not|nothing|once|when|until|if|will|be|by|must|needs?|please|but|still|then|nicht|nod|noch"
    r"|sobald|wenn|bis|wird|werden|muss|soll|bitte|aber|pas|quand|des que|si|mais|reste|merci de|non|quando|appena)\b"
    r"|, ma "
)


def tells_that_it_is_done(text: str) -> bool:
    """Return whether the words, or the answer among them, say that a matter is finished with nothing left to do."""
    answer = flatten(text.rpartition(" — ")[2])
    return bool(DONE.search(answer)) and not NOT_YET.search(answer)


def tells_of_an_end(text: str) -> bool:
    return bool(ENDS.search(flatten(text)))


def tells_of_a_change(text: str) -> bool:
    return bool(CHANGES.search(flatten(text)))


def contrasts_with_before(text: str) -> bool:
    """Return whether the words say "now" and not "still", which hints that it was otherwise."""
    return bool(NOW.search(flatten(text))) and not tells_of_no_change(text)


def tells_of_no_change(text: str) -> bool:
    return bool(STAYS.search(flatten(text)))


def tells_of_an_addition(text: str) -> bool:
    return bool(ADDS.search(flatten(text)))
