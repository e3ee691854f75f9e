"""Finds the words that show what is at stake, in English, German, French and Italian.

A fact's field says most. These words tell a threat from an offer, and find both in a fact of another field.
"""

import re

from memory.text.grammar import LITTLE, words_in
from memory.text.plain_spelling import flatten
from memory.text.requests_for_discretion import asks_for_discretion


def any_beginning(*patterns: str) -> re.Pattern[str]:
    """Return a pattern for a word that begins with any of these."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})")


ENDS_THE_RELATIONSHIP = any_beginning(
    r"(?:leav(?:e|ing)|quit(?:ting)?|chang(?:e|ing)|switch(?:ing)?) (?:the |your |this )?banks?\b",
    r"(?:clos|terminat|cancel)\w* (?:\w+ ){1,2}(?:mandate|accounts? with you|relationship with)|beauty (?:contest|par)",
    r"competing (?:offer|bid|with (?:us|you|th\w+ bank))",
    r"bank (?:zu )?(?:wechseln|verlassen)|bankwechsel|(?:mandat|beziehung)\b.{0,30}\b(?:kundigen|auflosen)|abflussris",
    r"(?:quitter|changer de) (?:la |votre )?banque|resilier (?:\w+ )?mandat",
    r"(?:lasciare|cambiare) (?:la |vostra )*banca|disdire (?:\w+ )?mandato",
)
MOVES = any_beginning(
    "mov(?:e|ing)|transfer|tak(?:e|ing)|shift|switch|verschieb|wechsel|zugel|deplac|spost|trasferi|port"
)
ELSEWHERE = any_beginning(
    r"elsewhere|away\b|over there|(?:an)?other (?:bank|manager|firm|provider)|competit|rival",
    r"anderswo|woanders|ander\w+ (?:bank|anbieter)|konkurren|ailleurs|autre (?:banque|gerant)|concurren",
    r"altrove|altr[oa] (?:banca|gestore)|concorren",
)
# These mean a risk only in a fact that is about the relationship or its business.
RIVALRY = any_beginning(
    r"withdraw|pull|leav(?:e|ing)\b|closing|lost\b|courted|approached by|tender|pitch|(?:offers|offered|quotes) \w*\d",
    r"abzieh|abzuzieh|abzug|ziehe\b.{0,40}\bab\b|kundig|umworben|verloren|ausschreibung|bietet\b.{0,20}\d",
    r"retir(?:er|e|ait)\b|courtise|perdu|(?:offre|propose)\b.{0,20}\d|ritir|prelev|corteggiat|pers[oa]\b",
)
# A move to a firm that is named, or was named before. It is searched for in the text as written.
MOVES_TO_ANOTHER = re.compile(
    r"\b(?:[Mm]ov(?:e|ing)|[Ss]hift|[Tt]ransf[eé]r|[Ss]posta)\w*\b.{0,50}\b(?:there|là-bas|(?:to|chez|presso) [A-Z]\D)"
    r"|\b(?:dorthin|zur? [A-Z]\w+)\b.{0,40}\b(?:verschieben|wechseln|zügeln|transferieren)"
)
TOWARDS_US = any_beginning(
    r"(?:to|with) (?:you|us)\b|to (?:your|this|the) bank|zu (?:ihnen|uns|euch|dir)\b|bei (?:ihnen|euch)\b",
    r"chez (?:vous|nous)|vous confier|da (?:voi|noi)\b|affidarvi",
)
CONTENTMENT = any_beginning(
    r"(?<!not )(?<!n't )(?<!not very )(?<!not at all )(?<!no longer )(?:happy|pleased|satisfied|delighted|impressed)",
    r"well looked after|excellent|great|faultless|grateful|thank|prais|forgiven|calmer|staying put|not complain",
    r"no complaint|no longer (?:cross|angry|annoyed|talking|thinking)",
    r"(?<!nicht )(?<!nicht mehr )(?<!nicht ganz )zufrieden|gut (?:aufgehoben|betreut)|dank|lob|verraucht|begeistert",
    r"(?<!pas )(?<!plus )(?:content|satisfait|soddisfatt)|ravi|bien servi|merci|(?:regagne|retrouve)\b",
    r"ottim|grazie|pace fatta|di nuovo fiducia|top\b",
)
COMPLAINS = any_beginning(r"complain|beschwert|beschwerde\b|reklam|plainte?\b|reclam(?:ation|o)\b|si (?:e )?lament")
STILL_WAITING = any_beginning(
    r"still (?:no|nothing|waiting)\b.{0,40}\b(?:you|your)\b",
    r"(?:immer noch|noch immer) (?:kein|nichts)\w*\b.{0,40}\bvon (?:ihnen|dir|euch)",
    r"toujours (?:pas|rien|aucun)\b.{0,40}\b(?:vous|votre)",
)
DISPLEASURE = any_beginning(
    r"unhappy|dissatisf|disappoint|annoy|angry|upset|frustrat|fed up|too high",
    r"not (?:\w+ ){0,2}(?:happy|satisf|pleased)",
    r"unzufrieden|enttausch|verarger|arger|zu hoch|(?:nicht|nod|nid) (?:\w+ )?zu?fr?ie?de",
    r"mecontent|decu|agace|pas (?:\w+ )?(?:content|satisfait)|insoddisf|delus|scontent|non (?:\w+ ){1,2}soddisf",
)
THE_BANKS_WORK = any_beginning(
    r"fees?\b|performance|returns?\b|service|mandat|statement|gebuhr|spesen|rendite|betreuung|auszug|frais|rendement",
    r"releve|commission|rendiment|servizio",
)
ANOTHER_TIME = any_beginning(
    r"later|earlier|sooner|postpon|put (?:back|off)|delay|forward|spater|fruher|verschi|verscho|vorgezogen|vorzieh",
    r"plus (?:tard|tot)|report|avance|piu tardi|rinvi|rimand|anticip",
)
RULES_OUT = any_beginning(
    r"no (?!preference|strong|view|idea|objection|problem)|never|kein(?!e (?:ahnung|meinung))|nie\b",
    r"pas d[e']|jamais|niente",
)
CLAUSE_END = re.compile(r"[,;.!]\s")
# A sentence that opens with a full name and says that this person gets something.
RECEIVES = re.compile(
    r"(?P<name>[A-ZÀ-Þ][\w-]+(?: [A-ZÀ-Þ][\w-]+){1,2}) (?:will |wird |va )?"
    r"(?:gets?|receives?|inherits?|bekommt|erhält|erbt|reçoit|recevra|touche|touchera|hérite|riceve|riceverà|eredita)\b"
)
LIFE_EVENT = any_beginning(
    r"born|birth\b|baby|twins|expecting|grandparents|adopt|married|marry|wedding",
    r"engage|divorc|separat|died|passed away|widow|retir(?:e|ing)|hand(?:ing)? ?over|succession|new job|resign",
    r"mov(?:e|ed|ing) (?:to|abroad)|relocat|emigrat",
    r"geb(?:oren|urt\b)|grosseltern|zwilling|(?:ge)?heirat|hochzeit|verlob|scheidung|geschieden",
    r"trennung|getrennt|(?:ge|ver)storben|pensionier|ruhestand|ubergabe|nachfolge|neue stelle|umzug|auswander",
    r"ziehen?\b.{0,30}\b(?:nach|in die)\b",
    r"naissance|nee?\b le|mari(?:age|ee?s?\b)|fianc|decede|deces|retraite|demenag|grands-parents",
    r"nat[oa]\b|nascita|nonni\b|matrimonio|spos[aio]|fidanz|divorzi|mancat[oa]|in pensione|trasloc|trasferi",
)


def tells_of_leaving(text: str, *, is_about_business: bool, has_amount: bool) -> bool:
    """Return whether the text says that the client, or some of their money, may go to another firm."""
    flat = flatten(text)
    if not has_amount and is_content(text):
        return False
    if ENDS_THE_RELATIONSHIP.search(flat):
        return True
    if TOWARDS_US.search(flat):
        return False
    if is_about_business:
        return bool(ELSEWHERE.search(flat) or RIVALRY.search(flat) or MOVES_TO_ANOTHER.search(text))
    return has_amount and bool(MOVES.search(flat) and ELSEWHERE.search(flat))


def tells_of_a_complaint(text: str, *, is_about_us: bool) -> bool:
    """Return whether the text finds fault with the bank."""
    flat = flatten(text)
    if DISPLEASURE.search(flat) and (is_about_us or THE_BANKS_WORK.search(flat)):
        return True
    return bool(COMPLAINS.search(flat) or is_still_waiting(text)) and not is_content(text)


def is_still_waiting(text: str) -> bool:
    """Return whether the text says that something has still not come from the bank."""
    return bool(STILL_WAITING.search(flatten(text)))


def is_content(text: str) -> bool:
    """Return whether the text has words of thanks, praise or reconciliation."""
    return bool(CONTENTMENT.search(flatten(text)))


def tells_of_another_time(text: str) -> bool:
    """Return whether the text says that something is to happen sooner or later than was planned."""
    return bool(ANOTHER_TIME.search(flatten(text)))


def rules_something_out(text: str) -> bool:
    """Return whether a clause of the text opens with a refusal, as in "Likes property, no hedge funds"."""
    return any(RULES_OUT.match(clause) for clause in CLAUSE_END.split(flatten(text)))


def opens_with_a_ban(text: str) -> bool:
    """Return whether the text's first clause already asks for discretion, so that it cannot have said about what."""
    return asks_for_discretion(CLAUSE_END.split(text)[0])


def subject_words_in(text: str) -> set[str]:
    """Return the words that can show what the text is about."""
    return {word for word in words_in(text) if word[0].isalpha()} - LITTLE


def recipient_in(text: str) -> str:
    """Return the name of the person who gets the money, if the text opens with it."""
    match = RECEIVES.match(text)
    return match["name"] if match else ""


def tells_of_a_life_event(text: str) -> bool:
    """Return whether the text speaks of a birth, marriage, separation, death, move, retirement or succession."""
    return bool(LIFE_EVENT.search(flatten(text)))
