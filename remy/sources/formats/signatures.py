"""What an author says between greeting and signature. In doubt a line stays: a lost fact is never noticed."""

import re
from collections.abc import Iterator

from memory.facts.items import Party

from .boilerplate import FOOTER, any_of, without_joining, without_notices
from .lines import BULLET, PARTICLES, RULER, is_prose, unwrap

GREETING = any_of(
    r"(?:hi|hello|hey|(?:my )?dear|good (?:morning|afternoon|evening)|hallo|hoi|sal[iü]|grüezi|liebe[rs]?"
    r"|sehr geehrter?|guten (?:tag|morgen|abend)|bonjour|bonsoir|salut|ch[eè]re?s?|madame|monsieur"
    r"|ciao|salve|buongiorno|buonasera|car[ao]|gentil(?:e|issim[ao])|egregi[ao])\b"
)
THANKS = (
    r"(?:many |with )?thanks(?: a lot| again| in advance)?|thank you(?: very much)?|(?:vielen|besten|herzlichen) dank"
    r"|danke(?: vielmals)?|merci(?: beaucoup| d.avance| vielmals?)?|grazie(?: mille)?"
)
REGARDS = (
    r"(?:with )?(?:(?:very )?best |kind(?:est)? |warm(?:est)? )?(?:regards|wishes)|(?:all the )?best|cheers|warmly|br"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|(?:talk|speak) soon"
    r"|(?:mit )?(?:(?:freundlich|herzlich|best|lieb|viel|schön)e[nmr]? )?gr(?:u|ü|ue)(?:ss|ß)(?:en?)?|herzlich(?:st)?"
    r"|mfg|lg|vg|(?:bien |très )?(?:cordialement|amicalement)|amitiés|bien à (?:vous|toi)"
    r"|(?:avec (?:mes|nos) )?(?:meilleures |sincères |cordiales )?salutations(?: distinguées)?"
    r"|(?:cordiali |distinti |cari )?saluti|un (?:caro |cordiale )?saluto|cordialmente|a presto"
)
SIGN_OFF = any_of(
    rf"(?:(?:{THANKS})(?: and| und| et| e| &|,) )?(?:{REGARDS})(?: aus| from)?\b|(?P<thanks>{THANKS})\b|--$"
)
FORMULA = any_of(r"(?:veuillez|(?:je|nous) vous pri\w+ d.) ?(?:agréer|recevoir)\b.{0,100}(?:salutations|sentiments)")
POSTSCRIPT = any_of(r"(?:p\.? ?){1,3}s\b|n\.?b\b|nachtrag\b")
CONTACT = any_of(r"\w@\w|www\.|https?://|(?:\+|\b0)\d[\d ()./-]{7}|^(?:tel|phone|mobile?|fax|direct)\b")
LONGEST = 80  # no greeting, name or sign-off is longer


def own_words(lines: list[str], author: Party) -> list[str]:
    """The paragraphs of a message that has no quotes in it."""
    lines = [line for line in without_joining(lines) if len(line) > LONGEST or not FOOTER.fullmatch(line)]
    lines = list(_unsigned(lines, author))
    # A banner may stand above the greeting.
    first = next((n for n, line in enumerate(lines[:12]) if _greets(line)), None)
    if first is not None and not _paragraphs(lines[:first]):
        return _paragraphs(lines[first + 1 :]) or [lines[first]]
    return _paragraphs(lines)


def _paragraphs(lines: list[str]) -> list[str]:
    return [kept for paragraph in unwrap(lines) if (kept := without_notices(paragraph))]


def _unsigned(lines: list[str], author: Party) -> Iterator[str]:
    """Below a typed name the author may go on. Below a block of contact details, only a postscript is theirs."""
    filled = [line for line in lines if line]
    following = iter([*filled[1:], ""])
    names = set(re.findall(r"\w+", author.name.casefold()))
    signed = footer = False
    said = above = ""  # the last line kept, and the line just above
    for line in lines:
        below = next(following) if line else ""
        if POSTSCRIPT.match(line) or (signed and not footer and _goes_on(line)):
            signed = footer = False
        if signed:
            footer = footer or bool(CONTACT.search(line) or RULER.fullmatch(line))
        elif (not above or not line[:1].islower() or above[-1] in ".!?") and _signs_off(line, below):
            signed, footer = True, line == "--"
            if not said and re.match(THANKS, line, re.IGNORECASE):
                yield line  # all that the author has to say
            yield ""
        elif said and not said.endswith(":") and (not above or above[-1] in ".!?") and _signs(line, names, below):
            signed = True
        else:
            said = line or said
            yield line
        above = line


def _goes_on(line: str) -> bool:
    return (is_prose(line) or bool(BULLET.match(line))) and not FORMULA.match(line)


def _greets(line: str) -> bool:
    if len(line) > LONGEST:
        return False
    if not GREETING.match(line):
        return line.endswith(",") and line.count(" ") < 2 and _is_name(line)
    # Only names may follow each comma: "Dear Anna, dear Tom", but not "Hi Anna, sold the flat".
    first, *others = (GREETING.sub("", part) for part in line.rstrip(",.!: ").split(","))
    addressed = _is_name(first) or (line.endswith(",") and len(first.split()) < 4)
    return addressed and all(map(_is_name, others)) and not (others and line.endswith((".", "!")))


def _signs_off(line: str, below: str) -> bool:
    if FORMULA.match(line):
        return True
    match = SIGN_OFF.match(line) if len(line) <= LONGEST else None
    if not match or not _is_name(rest := line[match.end() :].strip(",.!- ")) or (rest and line.endswith(".")):
        return False
    if match["thanks"] or rest or line == "--":  # these also stand in the middle of a mail
        return _is_name(below) or bool(POSTSCRIPT.match(below) or SIGN_OFF.fullmatch(below.rstrip(",")))
    return True


def _signs(line: str, names: set[str], below: str) -> bool:
    """Whether the line is the author's name, with no sign-off before it."""
    words = set(re.findall(r"\w\w+", line.casefold()))
    return bool(words) and words <= names and not line.endswith(":") and not BULLET.match(below)


def _is_name(text: str) -> bool:
    if len(text) > LONGEST or text.endswith((":", "?")) or BULLET.match(text) or re.search(r"\d", text):
        return False
    words = text.split()
    return (len(words) == 1 and text[-1] not in ".!") or all(
        not word[0].islower() or PARTICLES.fullmatch(word) for word in words
    )
