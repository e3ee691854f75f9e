"""Tells that somebody takes a political side where no party is named: by an act together with a cause.

Either alone is harmless. Heirs collect signatures, and a client may fear what a referendum does to taxes.
"""

import re

from memory.text.plain_spelling import flatten

# Each pattern is in English, German with its Swiss spellings, French and Italian.
ACT = re.compile(
    r"\b(?:(?:collect|gather)\w* signatures|sign\w* (?:\w+ ){1,2}petition|leaflet(?:ing|ed|s)|canvass|campaign(?:ing"
    r"|ed|s? (?:for|against))"
    r"|march(?:ed|ing|es)\b|demonstrat(?:ed|ing) (?:for|against)|protest(?:ed|ing)|placard|knock\w* on doors|delegate\b"
    r"|(?:i|we|he|she)(?:'\w+)? (?:\w+ ){0,2}vot(?:e|ed|es|ing)\b"
    r"|un[dt]erschrift\w* (?:\w+ ){0,6}g?e?samm[el]|samm[el]\w* (?:\w+ ){0,6}un[dt]erschrift|demo\b|demonstrier|kundgeb"
    r"|flyer|flugbl|plakat|standaktion|delegiert|(?:ja|nein?|dafur|dagegen|degage) (?:ge?)?s(?:ch)?timm"
    r"|s(?:ch)?timm\w* (?:\w+ ){0,3}(?:ja|nein?|gegen|gage)\b|engagier\w* (?:\w+ ){0,2}(?:gegen|gage)\b"
    r"|(?:recolt|collect|recueill)\w* (?:\w+ ){1,2}signatures|manif\b|manifest(?:e|er|ons|ato|are)\b|tract(?:s|er|e)\b"
    r"|milit(?:e|er|ons|ante?|o)\b|(?:je|ai|avons) vot|deleguee?\b"
    r"|racco[lg]\w* (?:\w+ ){0,2}firme|volantin|corteo|in piazza|(?:ho|abbiamo) votato|delegat[oa]\b)"
)
CAUSE = re.compile(
    r"\b(?:im+igra[tnz]|migra(?:nt|tion)|asyl|refugees?\b|deportation|abortion|referend|the government|the eu\b"
    r"|gun (?:control|laws?)|nuclear (?:power|plant)|climate (?:law|bill)|comrades|the (?:far )?(?:left|right)(?=[.,]"
    r"|$)"
    r"|(?:for|against) the (?:\w+ ){0,2}(?:initiative|war)\b"
    r"|\w*(?:zue?|ein|ii)wander[ui]|uss?lander\b|auslander\b|fluchtling|abtreib|abtriib|\w+initiative\b|regier[ui]"
    r"|(?:gegen|gage|fur) (?:die|d) (?:\w+ )?(?:initiative|eu|armee)\b|bundesrat|atomkraft|akw\b|klima(?:gesetz|schutz)"
    r"|(?:bei den|bi de) g?e?nossen?\b|gegen rechts|gage rachts"
    r"|asile\b|refugies|avortement|gouvernement|le nucleaire|(?:pour|contre) l'(?:initiative|ue)\b|camarades\b(?! d)"
    r"|la (?:gauche|droite)\b|rifugiati|aborto|governo\b|il nucleare|(?:per|contro) l'(?:iniziativa|ue)\b)"
)
# Owners vote and petition too.
AS_AN_OWNER = re.compile(
    r"\b(?:shareholder|agm\b|general meeting|aktionar|generalversamml|gv\b|actionnaire|azionist|visa\b|permit\b)"
)


def takes_a_political_side(sentence: str) -> bool:
    flat = flatten(sentence)
    return bool(ACT.search(flat) and CAUSE.search(flat)) and not AS_AN_OWNER.search(flat)
