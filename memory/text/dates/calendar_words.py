"""Lists the months, weekdays, seasons and units of time, and the few other words that several date rules share.

They are in the languages of `number_and_scale_words`, and spelled as `flatten` leaves them.
"""

from memory.text.plain_spelling import any_of, quick_any_of


def number_by_phrase(rows: dict[int, str]) -> dict[str, int]:
    """Return the number of each phrase, from rows of phrases that commas part."""
    numbers = {}
    for number, phrases in rows.items():
        for phrase in phrases.split(", "):
            numbers[phrase] = number
    return numbers


def numbered(*rows: str) -> dict[str, int]:
    """Return the number of each word's row, counted from 1."""
    numbers = {}
    for number, words in enumerate(rows, 1):
        for word in words.split():
            numbers[word] = number
    return numbers


def _words(row: str) -> set[str]:
    return set(row.split())


FULL_MONTHS = numbered(
    "january januar janner jaenner janvier gennaio enero",
    "february februar feber fevrier febbraio febrero",
    "march marz maerz merz mars marzo",
    "april avril aprile abril",
    "may mai maggio mayo",
    "june juni juin giugno junio",
    "july juli juillet luglio julio",
    "august auguscht ougscht ougschte augschte aout agosto",
    "september septamber septembre settembre septiembre setiembre",
    "october oktober octobre ottobre octubre",
    "november novamber novembre noviembre",
    "december dezember dezamber decembre dicembre diciembre",
)
SHORT_MONTHS = numbered(
    "jan janv gen", "feb febr fev fevr", "mar mrz", "apr avr", "mag", "jun giu", "jul juil lug", "aug ago",
    "sep sept set", "oct okt ott", "nov", "dec dez dic",
)  # fmt: skip
MONTHS = FULL_MONTHS | SHORT_MONTHS
# Also a name, a verb or a planet: these are months only where the words around say so.
DOUBTFUL_MONTHS = _words("march mars merz april avril abril may mai mayo june juli julio august") | set(SHORT_MONTHS)
# With a capital and no name after them, these are months all the same.
LIKELY_MONTHS = {"feb", "febr", "apr", "juli", "aug", "sep", "sept", "oct", "okt", "nov", "dec", "dez"}
ENGLISH_MONTHS = _words("january february march april may june july august september october november december")
ENGLISH_SHORT_MONTHS = _words("jan feb mar apr jun jul aug sep sept oct nov dec")
# Other languages spell these as English does.
SHARED_MONTHS = {"april", "august", "september", "november", *ENGLISH_SHORT_MONTHS}
# In lower case, these are more often another word than a month.
EVERYDAY_WORDS = {"may", "march", "set", "mag", "ago", "giu", "gen", "mar"}

# Monday is 1, as in `date.isoweekday`.
WEEKDAYS = numbered(
    "monday montag mantig maantig mentig lundi lunedi lunes",
    "tuesday dienstag zischtig ziischtig zyschtig zistig dienschtig mardi martedi martes",
    "wednesday mittwoch mittwuch mittwuche mercredi mercoledi miercoles",
    "thursday donnerstag dunschtig dunnschtig donschtig donnschtig jeudi giovedi jueves",
    "friday freitag friitig fritig frytig fryttig vendredi venerdi viernes",
    "saturday samstag sonnabend samschtig samstig samedi sabato sabado",
    "sunday sonntag sunntig suntig dimanche domenica domingo",
)
# Each season by its first month. Winter spans two years, so it names neither.
SEASONS = number_by_phrase(
    {
        3: "spring, fruhling, fruhjahr, fruehling, fruehlig, fruhlig, printemps, primavera",
        6: "summer, sommer, ete, estate, verano",
        9: "autumn, herbst, herbscht, automne, autunno, otono",
    }
)
# A pattern for each unit of time.
UNITS = {
    "day": "days?|tag(?:en?)?|jours?|giorn[oi]|dias?",
    "week": "weeks?|wks?|wochen?|wuchen?|semaines?|settiman[ae]|semanas?",
    "fortnight": "fortnight",
    "month": r"months?|mths?|monat(?:en?|s)?|monete?|mt|mois|mes[ei]|meses|mes(?! \w)",  # not the French "mes"
    "quarter": "quarters?|qtr|quartals?|trimestre",
    "year": "years?|yrs?|jahr(?:e[ns]?|s)?|johre?|jaare?|annees?|ans?|ann[oi]|anos?",
}
# A pattern for each step from the present period: the one after next, the next, this one and the last.
STEPS = {
    2: r"ue?bernae?ch(?:ste[mnrs]?|scht(?:e|i|s)?)",
    1: r"next|coming|nae?chste[mnrs]?|n[ae]ch?scht(?:e|i|s|es)?|kommende[mnrs]?|prochaine?|prossim[oa]|proxim[oa]"
    r"|que viene",
    0: r"this|diese[mnrs]?|ce|cet|cette|quest[oa']",
    -1: r"last|letzte[mnrs]?|letscht(?:e|i|s|es)?|vergangene[mnrs]?|vorige[mnrs]?|derniere?|passee?|scors[oa]"
    r"|pasad[oa]",
}

# Patterns for any word of the tables above.
MONTH = quick_any_of(MONTHS)
WEEKDAY = quick_any_of(WEEKDAYS)
SEASON = any_of(SEASONS)
UNIT = f"(?:{'|'.join(UNITS.values())})"
STEP = f"(?:{'|'.join(STEPS.values())})"
# A step that follows its noun: "lundi prochain".
STEP_BEHIND = r"(?:prochaine?|prossim[oa]|derniere?|passee?|scors[oa]|proxim[oa]|que viene|pasad[oa])"
# What stands before a length of time that counts from today: "within two weeks".
WITHIN = r"(?:in|within|innert|innerhalb(?: von)?|binnen|dans(?: les)?|d'ici|sous|tra|fra|entro|dentro de)"
# "Of" or "of the", with the blank or apostrophe after it.
OF = r"(?:(?:of the|of|des|der|vom|de la|du|de|della|del|di) |(?:de l|dell|d)')"
# The "end" of "end of March".
END = r"(?:end|ende|andi|endi|fin|fine|finales)"

# A cue is what stands straight before some words and tells how to read them. This one announces a year.
YEAR_CUE = (
    r"\b(?:in|since|by|until|till|before|after|from|of|year|seit|sit|bis|ab|j[ao]hr|ende|andi|anfang|en|depuis|vers|fin"
    rf"|d'ici|nel|dal|entro il|desde|{MONTH}|{SEASON}),? "
)
# This cue announces a deadline, and includes its article: "by the autumn", "d'ici l'été".
DEADLINE_CUE = (
    r"\b(?:by|until|till|before|after|bis|vor|nach|d'ici|avant|apres|entro|dopo|prima d\w{1,3}|hasta|antes del?)"
    r"(?: (?:the|dem|em|im|zum?|le|au|la|el) | (?:a )?l'|[ '])"
)
# What may follow "the 20th" if it is a day, unlike "the 20th floor" and "il 20%".
AFTER_DAY = (
    r"(?= ?(?:[,;:!?)\n]|\.(?!\d)|\Z)| (?:at|in|if|and|or|so|to|for|please|latest|we|i|um|und|oder|ist|bin|sind"
    r"|a(?! \d+ ?%)|et|ou|au plus|je|nous|alle|e|o)\b)"
)
