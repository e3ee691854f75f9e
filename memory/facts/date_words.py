"""The calendar words of English, German, French and Italian, spelled as `flatten` leaves them."""

from memory.facts.letters import any_of


def _table(rows: dict[int, str]) -> dict[str, int]:
    return {word: value for value, words in rows.items() for word in words.split(", ")}


def _numbered(*rows: str) -> dict[str, int]:
    return {word: number for number, words in enumerate(rows, 1) for word in words.split()}


FULL_MONTHS = _numbered(
    "january januar janner janvier gennaio",
    "february februar fevrier febbraio",
    "march marz maerz mars marzo",
    "april avril aprile",
    "may mai maggio",
    "june juni juin giugno",
    "july juli juillet luglio",
    "august aout agosto",
    "september septembre settembre",
    "october oktober octobre ottobre",
    "november novembre",
    "december dezember decembre dicembre",
)
SHORT_MONTHS = _numbered(
    "jan janv gen", "feb febr fev fevr", "mar mrz", "apr avr", "mag", "jun giu", "jul juil lug", "aug ago",
    "sep sept set", "oct okt ott", "nov", "dec dez dic",
)  # fmt: skip
MONTHS = FULL_MONTHS | SHORT_MONTHS
# Also a name, a verb or a planet: these are months only where the words around say so.
DOUBTFUL_MONTHS = {"march", "mars", "april", "avril", "may", "mai", "june", "juli", "august", *SHORT_MONTHS}
EVERYDAY_WORDS = {"may", "march", "set", "mag", "ago", "giu", "gen", "mar"}

WEEKDAYS = _numbered(
    "monday montag lundi lunedi",
    "tuesday dienstag mardi martedi",
    "wednesday mittwoch mercredi mercoledi",
    "thursday donnerstag jeudi giovedi",
    "friday freitag vendredi venerdi",
    "saturday samstag sonnabend samedi sabato",
    "sunday sonntag dimanche domenica",
)
NEAR_DAYS = _table(
    {
        -2: "day before yesterday, vorgestern, avant hier, l'altro ieri, altroieri",
        -1: "yesterday, last night, gestern, hier, hier soir, hier matin, ieri",
        0: "today, tonight, this morning, this afternoon, this evening, heute, aujourd'hui, ce matin, ce soir, oggi, "
        "stamattina, stasera",
        1: "tomorrow, morgen, demain, domani, domattina",
        2: "day after tomorrow, ubermorgen, uebermorgen, apres demain, dopodomani",
    }
)
# Each season by its first month. Winter spans two years, so it names neither.
SEASONS = _table(
    {
        3: "spring, fruhling, fruhjahr, printemps, primavera",
        6: "summer, sommer, ete, estate",
        9: "autumn, herbst, automne, autunno",
    }
)
QUARTERS = _numbered(
    "1 1st 1er first ersten erstes premier primo",
    "2 2nd 2e second zweiten zweites deuxieme secondo",
    "3 3rd 3e third dritten drittes troisieme terzo",
    "4 4th 4e fourth vierten viertes quatrieme quarto",
)
UNITS = {
    "day": "days?|tag(?:en?)?|jours?|giorn[oi]",
    "week": "weeks?|wochen?|semaines?|settiman[ae]",
    "fortnight": "fortnight",
    "month": "months?|monat(?:en?|s)?|mois|mes[ei]",
    "quarter": "quarters?|quartals?|trimestre",
    "year": "years?|jahr(?:e[ns]?|s)?|annees?|ans?|ann[oi]",
}
STEPS = {
    2: r"ue?bernae?chste[mnrs]?",
    1: r"next|coming|nae?chste[mnrs]?|kommende[mnrs]?|prochaine?|prossim[oa]",
    0: r"this|diese[mnrs]?|ce|cet|cette|quest[oa']",
    -1: r"last|letzte[mnrs]?|vergangene[mnrs]?|vorige[mnrs]?|derniere?|passee?|scors[oa]",
}

MONTH = any_of(MONTHS)
WEEKDAY = any_of(WEEKDAYS)
UNIT = f"(?:{'|'.join(UNITS.values())})"
STEP = f"(?:{'|'.join(STEPS.values())})"
STEP_BEHIND = r"(?:prochaine?|prossim[oa]|derniere?|passee?|scors[oa])"
OF = r"(?:(?:of the|of|des|der|de la|du|de|della|del|di) |(?:de l|dell|d)')"
END = r"(?:end|ende|fin|fine)"
ORDINAL = r"(?:st|nd|rd|th|er|°|º|\.)"

PAST_CUE = r"\b(?:since|back in|dated|seit|depuis) (?:(?:the|dem|le|la|early|late|mid|anfang|mitte|debut|mi)[ -])?"
RECURRING_CUE = (
    r"\b(?:every|each|jede[mnrs]?|jeweils|immer|chaque|tous les|ogni|tutti i)"
    rf"(?: (?:other|second|first|zweiten|ersten|{UNIT}))?(?: (?:in|on|im|am|en|le|a|il|at))?(?: the)? "
    r"|\b(?:good|black) "
)
MONTH_CUE = (
    r"\b(?:in|by|until|till|since|before|after|during|through|early|late|mid|(?:start|beginning|middle|month|as) of"
    r"|(?:planned|scheduled|booked|due) for|(?:postponed|moved) to|starting"
    r"|im|ab|bis|seit|per|anfang|mitte|monat"
    r"|en|depuis|des|d'ici|avant|debut|mi|jusqu'a|mois de|entro|inizio|meta)[ -]|\bmois d'"
)
DAY_CUE = r"\b(?:on|by|until|till|before|since|from|am|vom|zum|bis|ab|dem|den|per|le|du|au|il|dal|al|entro) "
# What may follow "the 20th" if it is a day, unlike "the 20th floor" and "il 20%".
AFTER_DAY = (
    r"(?= ?(?:[,;:!?)\n]|\.(?!\d)|\Z)| (?:at|in|if|and|or|so|to|for|please|latest|we|i|um|und|oder|ist|bin|sind"
    r"|a(?! \d+ ?%)|et|ou|au plus|je|nous|alle|e|o)\b)"
)
