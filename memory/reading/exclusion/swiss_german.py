"""Lets a word in standard German be found in Swiss German, which has no fixed spelling."""

import re
import unicodedata

from memory.text.plain_spelling import flatten

# Little words that only the dialect has. A lone "d" or "z" stands before a word, without a full stop.
TELLING = re.compile(
    r"(?i)\b(?:isch|gsi|gsii|gha|nöd|ned|nid|nüm+e?|nüü?t|au|mer|bini|hani|hät|het|händ|hend|chan|cha|chunnt|mues|wott"
    r"|öppis|öppe|gäge|wäge|uf|vo|bim|em|hüt|geschter|sit|miin?|mini|sini|ois|üs|eus|gäld|wuche|hei|go|bi"
    r"|[dz](?= \w))\b"
)
FEWEST_TELLING = 2  # different ones, since each may be a word of another language
# What the dialect and the standard both come down to: "Chräbs" and "Krebs", "Abschtimmig" and "Abstimmung".
SOUNDS = (
    (r"ä", "e"),
    (r"üü", "eu"),
    (r"nd", "nt"),
    (r"sch(?=[tp])", "s"),
    (r"(?<!s)ch|ck", "k"),
    (r"ue|uu|au|ou", "u"),
    (r"üe", "ü"),
    (r"ii|ie|ei|y", "i"),
    (r"(?<=\w{3})ung", "ig"),
    (r"(?<=\w\w)en\b", "e"),
    (r"(\w)\1", r"\1"),
)


def is_swiss_german(text: str) -> bool:
    return len(set(TELLING.findall(_composed(text)))) >= FEWEST_TELLING


def by_sound(text: str) -> str:
    """Return the text in a spelling that is the same for a German word and for its usual forms in the dialect."""
    text = _composed(text)
    for spelling, sound in SOUNDS:
        text = re.sub(spelling, sound, text)
    return flatten(text)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()
