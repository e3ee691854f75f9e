"""Words by which someone asks that a matter is not brought up."""

import re

from memory.facts.letters import flatten

DO_NOT_MENTION = "do not mention"
CUES = re.compile(
    r"\b(?:(?:not|never|don't|mustn't)(?: to)?(?: be)? (?:mention|bring\b.{0,30}\bup\b|tell (?!you|me))"
    r"|(?:must not|mustn't|is not to) (?:know|find out)|in (?:strict )?confidence|confidential"
    r"|(?:just|strictly|stays|this|that) between (?:us|ourselves|you and me)\b|keep (?:it|this|that) (?:quiet|to yours)"
    r"|nicht(?:s davon)?(?: zu)? (?:erwahnen|ansprechen|erfahren)|erwahnen sie\b.{0,50}\b(?:nicht|nie)\b"
    r"|vertraulich|(?:bleibt|ganz) unter uns"
    r"|ne (?:pas |jamais )?(?:\w+ )?(?:mentionne[rz]|evoque[rz])|n'en parle[rz]|ne pas en parler|confidentiel"
    r"|reste entre nous|non (?:\w+ )?(?:menzion|nomin)|non (?:ne parli|parlarne)|rest[ia] tra noi|confidenzial)"
)


def asks_for_discretion(text: str) -> bool:
    return bool(CUES.search(flatten(text)))
