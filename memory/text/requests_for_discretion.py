"""Finds the words by which someone asks that a matter is not brought up."""

import re

from memory.text.plain_spelling import flatten

DO_NOT_MENTION = "do not mention"
# These open a sentence with a capital, and are no names.
PRONOUNS = ("He", "She", "It", "This", "That", "Er", "Sie", "Es", "Das", "Il", "Elle", "Lui", "Lei")
# "Do not mention", "in confidence", "between us" and the like, in English, German, French and Italian.
CUES = re.compile(
    r"\b(?:(?:not|never|don't|mustn't)(?: to)?(?: be)? (?:mention|bring\b.{0,30}\bup\b|tell (?!you|me))"
    r"|(?:must not|mustn't|is not to) (?:know|find out)|in (?:strict )?confidence|confidential"
    r"|(?:just|strictly|stays|this|that) between (?:us|ourselves|you and me)\b|keep (?:it|this|that) (?:quiet|to yours)"
    r"|nicht(?:s davon)?(?: zu)? (?:erwahnen|ansprechen|erfahren)|erwahnen sie\b.{0,50}\b(?:nicht|nie)\b"
    r"|vertraulich|(?:bleibt|ganz) unter uns"
    r"|ne (?:pas |jamais )?(?:\w+ )?(?:mentionne[rz]|evoque[rz])|n'en parle[rz]|ne pas en parler|confidentiel"
    r"|(?:not|nothing|never) in front of|sprich\b.{0,30}\bnicht (?:darauf|davon|drauf)|n'en dites rien|pas un mot"
    r"|reste entre nous|non (?:\w+ )?(?:menzion|nomin)|non (?:ne parli|parlarne)|rest[ia] tra noi|confidenzial)"
)
# These cues are also found in disclaimers and idioms, so they forbid nothing by themselves.
WEAK_CUES = re.compile(r"confiden|vertraulich|not to mention|(?:not|never|don't) tell|pas un mot|in front of")
# A person: "my wife", or one or two capitalised words.
NAME = r"(?:(?:my|his|her|mein\w*|sein\w*|mon|ma|mes|mio|mia) \w+|(?-i:[A-ZÀ-Þ][^\W\d]+(?: [A-ZÀ-Þ][^\W\d]+)?))"
# From whom it is kept: "not in front of Anna" has `told`, and "Anna must not know" has `unaware`.
KEPT_FROM = re.compile(
    r"(?:in front of|(?:kept?|secret|also|even) (?:\w+ )?from|(?:mention\w*|word|nothing|said|say) (?:\w+ )?to|tell"
    rf"|gegenüber|nicht vor|kein wort zu|devant|(?:rien|pas|mot) à|(?:niente|nulla|parola|davanti) a) (?P<told>{NAME})"
    rf"|(?P<unaware>{NAME}) (?:(?:must|does)(?: not|n't)|is not to|(?:darf|weiss) (?:\w+ )?nicht|ne doit|non deve)",
    re.IGNORECASE,
)


def handling_rule_in(text: str) -> str:
    """Return the rule for a matter that is not to be brought up, with the person from whom it is kept if named."""
    kept_from = KEPT_FROM.search(text)
    if kept_from:
        name = kept_from["told"] or kept_from["unaware"]
        if name not in PRONOUNS:
            return f"{DO_NOT_MENTION} to {name}"
    return DO_NOT_MENTION


def asks_for_discretion(text: str) -> bool:
    """Return whether the text asks that something is kept quiet."""
    return bool(CUES.search(flatten(text)))


def forbids_mention(text: str) -> bool:
    """Return whether the text plainly says that something must not be brought up."""
    return any(not WEAK_CUES.search(cue[0]) for cue in CUES.finditer(flatten(text)))
