"""Writes out the shorthand of notes, and takes away what belongs to a form or a spreadsheet rather than to the fact."""

import re

# By language, only those that have one meaning.
ABBREVIATIONS = {
    "en": {
        "w/": "with", "w/o": "without", "bc": "because", "b/c": "because", "pls": "please", "mtg": "meeting",
        "mtgs": "meetings", "msgs": "messages",
        "yr": "year", "yrs": "years", "wk": "week", "wks": "weeks", "wkend": "weekend",
        "wkends": "weekends", "mth": "month", "mths": "months", "acct": "account", "apt": "apartment",
        "mortg.": "mortgage", "cl.": "client", "v.": "very", "diff.": "different", "pos.": "position",
        "perf.": "performance", "fd": "fund", "tbd": "to be decided", "tbc": "to be confirmed", "abt": "about",
        "appt": "appointment", "ptf": "portfolio", "sow": "source of wealth", "imo": "in my opinion", "+": "and",
    },
    "de": {
        "kd.": "Kunde", "b.": "bei", "m.": "mit", "f.": "für", "u.": "und", "v.": "von", "wg.": "wegen",
        "evtl.": "eventuell", "mtl.": "monatlich", "jährl.": "jährlich", "eink.": "Einkommen", "zufr.": "zufrieden",
        "steuerl.": "steuerlich", "mfh": "Mehrfamilienhaus", "efh": "Einfamilienhaus", "whg.": "Wohnung",
        "hypo": "Hypothek", "+": "und",
    },
    "fr": {
        "pr": "pour", "ns": "nous", "ts": "tous", "tjs": "toujours", "tjrs": "toujours", "ds": "dans",
        "bcp": "beaucoup", "bque": "banque", "rdv": "rendez-vous", "qqn": "quelqu'un", "env.": "environ", "+": "et",
    },
    "it": {"c/": "con", "nn": "non", "cmq": "comunque", "xché": "perché", "trim.": "trimestre", "+": "e"},
}  # fmt: skip
MAY_BE_A_NAME = {"ns", "ds", "ts", "pr", "bc", "fd", "apt", "hypo", "imo"}  # unless it is in small letters
TOKEN = re.compile(r"(?<![^\s(])(?:[^\W\d_]+(?:/[oc]?|\.)?|\+)(?=[\s,:;)]|$)")
TIMES_A_WEEK = re.compile(r"\b(\d)x[/ ](?:wk|week)\b")
# "Nr. 3," or "P4" before an entry, and a tracker's "ADDED".
NUMBERING = re.compile(r"^(?:(?:Zu |Re |Ad )?(?:Nr\.|No\.|Punkt|Point|Punto|Item) ?\d\d?[,:]|[Pp]\d(?= [a-z]{4})|! ) ?")
MARKER = re.compile(r"^(?:ADDED|CHANGED|NEW|NEU|UPDATED?|NB):? (?=\S+ \S)")
NUMBER_AND_NAME = re.compile(r"^(?:Zu |Re |Ad )?(?:Nr\.|No\.|Punkt|Point|Punto|Item) ?\d\d? \(([^()]+)\)")
CURRENCY_CELL = re.compile(r"\b(CHF|EUR|USD|GBP), ?(?=\d)")  # a row with the currency in a cell of its own
SPREADSHEET_ERROR = re.compile(r",*\s*(?:TOTAL,*)?#(?:VALUE!|REF!|N/A|DIV/0!)")
BARE_COMMA = re.compile(r"(?<=[^\W\d]|\)),+(?=\w)")


def written_out(text: str, language: str) -> str:
    """Return written words without a form's marks, and with their abbreviations in full."""
    for clutter in (NUMBERING, MARKER, SPREADSHEET_ERROR):
        text = clutter.sub("", text)
    text = NUMBER_AND_NAME.sub(r"\1", text)
    text = BARE_COMMA.sub(", ", CURRENCY_CELL.sub(r"\1 ", text))
    text = text.replace(" -> ", " → " if ":" in text else ": ", 1)
    if language == "en":
        text = TIMES_A_WEEK.sub(r"\1 times a week", text).replace("1 times a", "once a")
    return TOKEN.sub(lambda token: _in_full(token, ABBREVIATIONS[language]), text)


def _in_full(token: re.Match[str], abbreviations: dict[str, str]) -> str:
    """Return the word that the token stands for, or the token if it may be an initial, a name or arithmetic."""
    written = token[0]
    following = token.string[token.end() :].lstrip()
    stop = ""
    if written.lower() not in abbreviations and written.endswith("."):
        written, stop = written[:-1], "."
    short = written.lower()
    is_a_name = written != short and (short in MAY_BE_A_NAME or len(short.rstrip(".")) == 1)
    is_ambiguous = (short == "+" and not following[:1].isalpha()) or (short == "v." and following[:1].isupper())
    is_the_verb = written == "sow"  # only "SoW" and "SOW" are the source of wealth
    if short not in abbreviations or is_a_name or is_ambiguous or is_the_verb:
        return token[0]
    return abbreviations[short] + stop
