"""Takes a typed task apart into what is to be done and when, as in "Remind me on 4 Jan to call Urs".

It reads English, German, French and Italian. Every pattern here is for flattened text.
"""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from memory.text.dates.finding import find_dates
from memory.text.plain_spelling import after, before, flatten
from memory.text.values import Found, When

PLEASE = r"(?:please|pls|bitte|s'il (?:te|vous) plait|s[tv]p|per favore)"
OPENING = re.compile(
    rf"\W*(?:(?:{PLEASE}|remy|(?:can|could|will|would) you|(?:peux|pourrais)[- ]tu|puoi|potresti),? )*"
    r"(?:remind me|(?:set|add) a reminder|erinnere? mich|erinnern sie mich|(?:kannst|konntest) du mich(?=.* erinnern)"
    r"|rappel(?:le|ez)[- ]moi|me rappeler|fais[- ]moi penser|ricordami|ricordarmi|mi ricordi"
    r"|(?P<label>reminder|erinnerung|rappel|promemoria) ?:)"
    rf"(?!\w)[ ,:]*(?:{PLEASE}\b[ ,]*)?"
)
CLOSING = re.compile(rf"(?:,? {PLEASE}| erinnern)?[\s.!?]*$")
# "Remind me what he said on Friday" asks for a fact.
QUESTION = re.compile(
    r"(?:again,? |(?:of|about|de|di|daran,?) )?(?:what|who|whom|whose|when|where|why|how|which|whether|if"
    r"|was|wer|wen|wem|wann|wo|wie|warum|welche\w?|ob|qui|quand|ou|comment|combien|pourquoi|quel\w*|ce qu\w+"
    r"|chi|cosa|che cosa|quando|dove|come|quant[oaie]|qual\w?)\b"
)
TO_DO = r"(?:(?:to|that|daran(?: erinnern)?(?:,? dass)?|dass|de|que|a|di|che)\b|d'|qu')"
ABOUT = r"(?:about|of|an)\b"
# What makes a date the one by which to act. "The 2026 statement" and "the minutes of 3 May" have none of these.
BY = r"\b(?:on|by|before|until|in|due|am|an|bis(?: zum| am)?|vor(?: dem)?|im|per|le|d'ici|avant|en|il|entro|a)"
DEADLINE = rf"{BY}(?: (?:the|le|la|il|lo|mid|mi|mitte|meta|early|anfang|debut|inizio))?[ -](?:l')?"
OF_THAT_DAY = r"\b(?:of|from|since|dated|vom|von|seit|du|de|depuis|del|di|dal) (?:the )?"
NEXT_WEEK = re.compile(
    r"\b(?:next week|nachste woche|la semaine prochaine|la (?:prossima settimana|settimana prossima))\b"
)
ANY_DAY = date(2000, 1, 1)  # whether a text names a date does not depend on when it is read
PUNCTUATION = " ,:;-–"

FOLLOW_UP = "Follow up"  # what a bare "Remind me on Friday" is a reminder to do


@dataclass(frozen=True)
class TypedTask:
    """A typed task says what is to be done, and by when if it names a date."""

    text: str
    due: When | None


def is_reminder(sentence: str) -> bool:
    """Return whether the sentence asks to be reminded of something to do, as against something to know."""
    flat = flatten(sentence)
    opening = OPENING.match(flat)
    if opening is None or QUESTION.match(flat, opening.end()):
        return False
    if after("of ", flat, opening.end()):  # as in "Remind me of the fee that we agreed on 3 May"
        return False
    if opening["label"] or after(f"{TO_DO}|(?:on|am|in) ", flat, opening.end()):
        return True
    return _find_deadline(sentence[opening.end() :], ANY_DAY) is not None


def read_task(sentence: str, *, today: date) -> TypedTask:
    """Return the task in a typed sentence, without any "Remind me" and without a date that opens or ends it."""
    text = " ".join(sentence.split())
    opening = OPENING.match(flatten(text))
    if opening:
        text = text[opening.end() :]
        text = text[: _start_of_closing(text)]

    due = None
    deadline = _find_deadline(text, today)
    if deadline:
        due = deadline.value
        text = _without_deadline(text, deadline)

    link = after(f"{TO_DO}|{ABOUT}", flatten(text), 0)
    if opening and not opening["label"] and link:
        text = text[link.end() :].lstrip(PUNCTUATION)
    return TypedTask(text[:1].upper() + text[1:], due)


def without_date(text: str, due: When, *, said_on: date) -> str:
    """Return a task's wording without the words that give this date as its deadline, such as "by Friday"."""
    deadline = _find_deadline(text, said_on)
    if deadline is None or deadline.value != due:
        return text
    head = text[: deadline.start].rstrip(PUNCTUATION)
    tail = text[deadline.end :]
    if not head:
        tail = tail.lstrip(PUNCTUATION + ".")
        return tail[:1].upper() + tail[1:] or text
    return head + tail


def _start_of_closing(text: str) -> int:
    closing = CLOSING.search(flatten(text))
    return closing.start() if closing else len(text)


def _find_deadline(text: str, today: date) -> Found[When] | None:
    """Return the date by which to act, with the words that lead up to it.

    That is the date which opens the text, or else the earliest: "by 12 Jan, for the meeting on 20 Jan".
    """
    flat = flatten(text)
    dates = find_dates(text, today=today)
    next_monday = When.of(today + timedelta(7 - today.weekday()))
    dates += [Found(next_monday, match.start(), match.end()) for match in NEXT_WEEK.finditer(flat)]

    deadlines = []
    for found in dates:
        lead = before(DEADLINE, flat, found.start)
        is_a_day_to_come = bool(found.value.day) and found.value.last_day >= today
        if lead:
            deadlines.append(Found(found.value, lead.start(), found.end))
        elif is_a_day_to_come and not before(OF_THAT_DAY, flat, found.start):
            deadlines.append(found)
    return min(deadlines, key=lambda found: (found.start > 0, found.value.last_day), default=None)


def _without_deadline(text: str, deadline: Found[When]) -> str:
    """Cut the date from either end of the text, so that the wording still holds when the date is changed."""
    head = text[: deadline.start].strip(PUNCTUATION)
    tail = text[deadline.end :].strip(PUNCTUATION)
    if not head:
        return tail.lstrip(PUNCTUATION + ".")
    # "By mid-March" says more than the month that is kept as its date.
    if deadline.value.day and not tail.strip(".!"):
        return head
    return text
