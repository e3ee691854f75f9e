"""Tells from a label, heading or file name whether a contact was a meeting, a call, a mail or a message."""

import re
from typing import Literal

from memory.text.plain_spelling import flatten

Channel = Literal["meeting", "call", "mail", "message", "other"]
TALKS: tuple[Channel, ...] = ("meeting", "call")
# The first that matches counts, so "Teams call" is a call and "Teams" a message.
WORDS_FOR_CHANNELS: dict[Channel, str] = {
    "call": r"calls?|callnotes?|(?:tele)?phone[d]?|called|tel|telefon\w*|telco|anruf|appel|telephonique|chiamata",
    "meeting": (
        r"meetings?|mtg|met|visits?|visited|lunch|dinner|debrief|in person|video|calendar|transcript"
        r"|\w*besuch\w*|\w*gesprach\w*|besprechung\w*|treffen|sitzung|termin|mittagessen|nachtessen|abendessen|anlass"
        r"|visite|entretien|rendez vous|rdv|reunion|dejeuner|diner|visita|incontro|riunione|colloquio|pranzo"
    ),
    "mail": r"e? ?mail|letter|brief|post|courriel|courrier|lettre|lettera|posta",
    "message": r"teams|chat|sms|whatsapp|message|nachricht|messaggio",
}
# A heading with one of these is about a talk that is still to come, or about something else by that name.
NO_RECORD = re.compile(
    r"\b(?:agenda|invitation|prep\w*|briefing|before|next|upcoming|planned|to call|notice|request|traktand\w*"
    r"|einladung|\w*vorbereitung|nachste\w*|ordre du jour|prochain\w*|convocation|invito|prossim\w*"
    r"|(?:capital|margin|covered|earnings) calls?|call (?:option|deposit|money|account)s?|appel de (?:fonds|marge)"
    r"|(?:general|board|shareholders?) meeting)\b"
)
PHONE_NUMBER = re.compile(r"\+\d|\d{3}[ /]\d{2,3} \d\d")  # after "Tel." in a letterhead


def channel_named(label: str) -> Channel:
    """Return the channel that a label such as "Telefon" or "Visite" names."""
    words = _as_words(label)
    for channel, pattern in WORDS_FOR_CHANNELS.items():
        if re.search(rf"\b(?:{pattern})\b", words):
            return channel
    return "other"


def talk_recorded_under(heading: str) -> Channel | None:
    """Return whether a text with this heading or file name is the note of a meeting or of a call, or neither."""
    if NO_RECORD.search(_as_words(heading)) or PHONE_NUMBER.search(heading):
        return None
    channel = channel_named(heading)
    if channel in TALKS:
        return channel
    return None


def _as_words(text: str) -> str:
    """Return the letters of a text as plain words, also where a file's name runs them together."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text.replace("WhatsApp", "whatsapp"))
    return " ".join(re.findall(r"[^\W\d_]+", flatten(spaced)))
