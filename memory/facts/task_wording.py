"""Words a task as something to do, in English, German, French and Italian.

"Could you send me the rates?" becomes "Send the rates". A to-do stays in its language, and any doubt leaves the words
as they were. The fact itself keeps the words in which the task was asked for or promised.
"""

import re
from dataclasses import dataclass

from memory.facts.fact import Fact
from memory.text.grammar import SELF, is_negation, personal_words_in, words

PAYMENTS_AHEAD = ("planned-outflows", "future-outflows")  # the fields of what a client has to pay
# A clause ends with a turn or a sentence, or where a further request or promise begins.
CLAUSE_END = re.compile(
    r" — |; |(?<=\w{3}[.!?]) (?=[A-ZÀ-Þ])|(?<=\w [?!]) |,? and (?=I'll |I will )"
    r"|, (?:so )?(?=(?:could|can|would) you |please (?!do)|wants |expects |needs |I'll )"
)
CONDITION = re.compile(r"(?i)(?:^|.*[.!?—] )(?:if|once|when|unless|should|as soon as|provided)\b")

LEAD_IN = re.compile(r"(?i)^(?:to[- ]?dos?|next steps?|action|pendenz|aufgabe|à faire|da fare) ?: *")
# With one of these left in it, a to-do would speak to the wrong person.
PERSONAL = SELF | words(
    "we we'll us you you'll your yours wir uns du dir dich dein deine deinen ihr euch sie ihnen ihre ihren ihrem ihrer "
    "m nous vous votre vos tu te toi noi ti voi sua suo"
)

ENGLISH_VERBS = (
    r"send|e-?mail|mail|post|forward|get|bring|return|sign|scan|prepare|draft|write|call|phone|book|arrange"
    r"|set up|confirm|check|review|update|introduce|intro|provide|put together|work out|find out|look into|ask|order"
    r"|open|close|cancel|change|raise|renew|redo|apply|visit|waive|refund|chase|dig out|pay|transfer|organi[sz]e"
)
ENGLISH = re.compile(
    r"(?i)(?:(?:i|we)(?:'ll| will| shall|(?:'m|'re| am| are) going to)|let me|(?:could|can|would|will|might) you"
    r"|(?:i|we)(?:'d| would| should) be grateful if you (?:would|could)|(?:i|we) (?:still )?need you to)?"
    rf" ?(?:(?:please|kindly|also|just|then) )*(?P<verb>{ENGLISH_VERBS})\b(?P<rest>(?: .+)?)"
)
ENGLISH_RECIPIENT = re.compile(
    r"(?i)^ (?:me|us|you)\b(?! (?:to|with|in|up|back|a (?:call|ring))\b)"
    r"|(?<=\w) (?:to|for) (?:me|us|you)$"
)
# "My passport" can be "the passport", but "my wife" cannot be "the wife".
ENGLISH_OWNER = re.compile(
    r"\b(?:my|your)\b(?= (?:\w+ ){0,2}(?:passport|card|address|account|statement|mortgage|loan|portfolio|records|form"
    r"|plan|will|tax|pension|fees?|documents?|papers|contract|certificate|profile)s?\b)"
)
NO_OBJECT = re.compile(r"(?i)(?: (?:it|that|this|them|one)\b.*)?")  # The to-do would not say what it is about.

GERMAN_STEMS = (
    r"schick|send|mail|mach|bring|bestell|erstell|unterschreib|prüf|besorg|organisier|retournier|stell|bereit|klär"
    r"|rechn|arbeit|reich|schreib|bestätig|scann"
)
GERMAN_PARTICLES = r"zu|vor|ab|aus|durch|nach|ein|mit|vorbei|zurück|auf|zusammen|an"
GERMAN_FINITE = re.compile(
    rf"(?i)(?:(?P<subject>ich|wir) |(?P<object>d(?:en|ie|as) \w+) |bitte )?(?P<stem>{GERMAN_STEMS})(?:e|en)?"
    r"(?(subject)|(?(object) (?:ich|wir)|(?: sie)?))"
    r"(?: (?:mir|uns|ihnen|dir))?(?: (?:doch|bitte|gerne?|noch))*"
    rf" (?P<rest>[^,]+?)(?: (?P<particle>{GERMAN_PARTICLES}))?"
)
GERMAN_QUESTION = re.compile(
    r"(?i)(?:(?:könn(?:t)?en|würden) sie|(?:kannst|könntest|würdest) du|ich werde|wir werden)"
    r"(?: (?:mir|uns|ihnen|dir))?(?: (?:doch|bitte|noch))* (?P<rest>[^,]+e[lr]?n)"
)
SECOND_GERMAN_VERB = re.compile(r" und [a-zäöü]")

FRENCH_QUESTION = re.compile(
    r"(?i)(?:(?:pourriez|pouvez|voudriez)-vous |(?:peux|pourrais)-tu |merci d(?:e |')|veuillez |je vais |nous allons )"
    r"(?:m'|me |nous |vous )?(?P<rest>\w+(?:er|ir|re)\b.*)"
)
FRENCH_VISIT = re.compile(r"(?i)^(?:passer|venir) (?:me|nous|vous) voir\b")
ITALIAN_QUESTION = re.compile(
    r"(?i)(?:mi |ci )?(?:potrebbe|può|puoi|potresti|la prego di) (?P<stem>\w+[aei]r)(?:e|mi|ci) (?P<rest>.+)"
)
# The forms in which French and Italian promise or ask for something, with their infinitives.
ROMANCE_FORMS = {
    "envoyer": r"je (?:vous |t')(?:envoie|enverrai)|envoyez-(?:moi|nous)",
    "préparer": r"je (?:vous |te )?prépare(?:rai)?|préparez-(?:moi|nous)",
    "transmettre": r"je (?:vous |te )?transmet(?:s|trai)|transmettez-(?:moi|nous)",
    "signer": r"je signe(?:rai)?",
    "inviare": r"(?:le|ti|vi) (?:invio|invierò|mando|manderò)|mi (?:invii|mandi)",
    "preparare": r"(?:le|ti|vi) (?:preparo|preparerò)|mi prepar[ai]",
}

# Somebody waits for a paper. Each pattern has the to-do that answers it.
PAPER = re.compile(
    r"(?i)\b(?:proposal|offer|answer|reply|statement|copy|confirmation|overview|comparison|quote|report|certificate"
    r"|\w*(?:antwort|offerte|vorschlag|auszug|kopie|bestätigung|übersicht|aufstellung|angebot|vergleich)"
    r"|offre|réponse|proposition|relevé|copie|attestation|offerta|risposta|proposta|estratto|copia|conferma)s?\b"
)
WANTED = {
    r"(?:(?:i|we|he|she|they|client) )?(?:wants?|needs?|expects?|would like) (?!to )": "provide {}",
    r"(?:ich|wir|er|sie|kunde|kundin) (?:erwarte[tn]?|brauch(?:e|t|en)|benötig(?:e|t|en)) ": "{} liefern",
    r"(?:j'attends|(?:il|elle) attend|il (?:me|nous|lui) faut) ": "fournir {}",
    r"(?:mi serve|mi occorre|aspetto|attendo) ": "fornire {}",
}


@dataclass(frozen=True)
class TaskWords:
    """These are the words of a task: what is to be done, and whatever else was said with it."""

    to_do: str
    background: str = ""
    is_reworded: bool = False
    is_quoted: bool = False  # the to-do is in the client's own words, so that its "I" is theirs

    def __str__(self) -> str:
        if self.is_quoted:
            return f"“{self.to_do}”"
        return self.to_do

    @property
    def in_full(self) -> str:
        """The to-do and its background in one line."""
        if self.background:
            return f"{self}. “{self.background}”"
        return str(self)


def task_words(task: Fact) -> TaskWords:
    """Return a task, or a payment to prepare, as a to-do, as far as its words safely allow."""
    if task.field in PAYMENTS_AHEAD:
        return TaskWords(f"Have {task.sum_in_words} ready", task.text, is_reworded=True)
    if task.origin != "source-file" or task.is_models_line or task.monitor:
        return TaskWords(task.text)
    text = _without_lead_in(task)
    if CONDITION.match(text):  # The to-do would seem to be due without it.
        return TaskWords(text, is_quoted=_is_quoted(task))
    to_dos = []
    background = []
    for clause in CLAUSE_END.split(text):
        to_do = as_a_to_do(clause)
        if to_do:
            to_dos.append(to_do)
        else:
            background.append(clause)
    if not to_dos:
        return TaskWords(text, is_quoted=_is_quoted(task))
    return TaskWords(". ".join(to_dos), " … ".join(background), is_reworded=True)


def is_a_payment_to_prepare(fact: Fact) -> bool:
    """Return whether the client has to pay a sum on a certain day, for which the bank must have the cash ready."""
    is_the_clients_payment = fact.field in PAYMENTS_AHEAD and not fact.person
    if not is_the_clients_payment or fact.has_ended or fact.source.is_suspect:
        return False
    return bool(fact.amount and fact.due and fact.due.day)


def _without_lead_in(task: Fact) -> str:
    """Return the text without a note's "To do:" or "Anna Berger to"."""
    text = LEAD_IN.sub("", task.text)
    owner = task.cells.get("owner")
    if owner:
        text = text.removeprefix(f"{owner} to ")
    if not text or text == task.text:
        return task.text
    return text[0].upper() + text[1:]


def _is_quoted(task: Fact) -> bool:
    """Return whether the task's text is in the client's own words."""
    is_as_said = task.origin == "source-file" and bool(task.source.quote) and not task.is_models_line
    return is_as_said and task.basis == "client-stated"


def as_a_to_do(clause: str) -> str:
    """Return the to-do that a clause asks for or promises, or nothing if it has none that can be told safely."""
    clause = clause.replace("’", "'").rstrip(" .!?")
    if any(is_negation(word) and word != "mai" for word in personal_words_in(clause)):  # "Mai" is a month too.
        return ""
    for reword in (_from_english, _from_german, _from_french_or_italian, _from_a_wish):
        to_do = reword(clause)
        if to_do and PERSONAL.isdisjoint(personal_words_in(to_do)):
            return to_do[0].upper() + to_do[1:]
    return ""


def _from_english(clause: str) -> str:
    match = ENGLISH.fullmatch(clause)
    if match is None:
        return ""
    verb = match["verb"].lower()
    rest = match["rest"]
    if NO_OBJECT.fullmatch(rest):
        return ""
    if verb == "get" and ENGLISH_RECIPIENT.match(rest):  # "Get you the deed" does not mean fetching it.
        verb = "provide"
    return verb + ENGLISH_OWNER.sub("the", ENGLISH_RECIPIENT.sub("", rest))


def _from_german(clause: str) -> str:
    if SECOND_GERMAN_VERB.search(clause):
        return ""
    question = GERMAN_QUESTION.fullmatch(clause)
    if question:
        return question["rest"]
    match = GERMAN_FINITE.fullmatch(clause)
    if match is None or PERSONAL.isdisjoint(personal_words_in(clause)[:4]):  # Without a person, it may be a noun.
        return ""
    infinitive = f"{match['particle'] or ''}{match['stem'].lower()}en"
    return " ".join(filter(None, [match["object"], match["rest"], infinitive]))


def _from_french_or_italian(clause: str) -> str:
    french = FRENCH_QUESTION.fullmatch(clause)
    if french:
        return FRENCH_VISIT.sub("rendre visite", french["rest"])
    italian = ITALIAN_QUESTION.fullmatch(clause)
    if italian:
        return f"{italian['stem']}e {italian['rest']}"
    for infinitive, forms in ROMANCE_FORMS.items():
        match = re.fullmatch(rf"(?i)(?:{forms}) (.+)", clause)
        if match:
            return f"{infinitive} {match[1]}"
    return ""


def _from_a_wish(clause: str) -> str:
    for opening, to_do in WANTED.items():
        match = re.fullmatch(rf"(?i){opening}(?:encore |toujours |ancora |sempre |noch )?([^,]+)", clause)
        if match and PAPER.search(" ".join(match[1].split()[:4])):
            return to_do.format(match[1])
    return ""
