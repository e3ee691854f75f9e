"""Keeps what an author says between greeting and signature. In doubt a line stays: a lost fact is never noticed."""

import re
from collections.abc import Iterator

from memory.facts.items import Party
from memory.text.plain_spelling import flatten
from remy.sources.files.join_meeting_text import without_joining
from remy.sources.files.mail.banners_and_disclaimers import without_notices
from remy.sources.files.unwrapping_lines import BULLET, PARTICLES, RULER, compile_any, is_prose, last_word, unwrap

# The set phrases that open and close a letter, in English, German, French and Italian.
GREETING = compile_any(
    r"(?:hi|hello|hey|(?:my )?dear|good (?:morning|afternoon|evening)|hallo|hoi|sal[iü]|grüezi|liebe[rs]?"
    r"|sehr geehrter?|guten (?:tag|morgen|abend)|bonjour|bonsoir|salut|ch[eè]re?s?|madame|monsieur"
    r"|ciao|salve|buongiorno|buonasera|car[ao]|gentil(?:e|issim[ao])|egregi[ao])\b"
)
THANKS = (
    r"(?:many |with )?thanks(?: a lot| again| in advance)?|thank you(?: very much)?"
    r"|(?:mit )?(?:vielen|beste[nm]|herzliche[nm]) dank(?: im voraus)?|danke(?: vielmals)?"
    r"|merci(?: beaucoup| d.avance| vielmals?)?|grazie(?: mille)?"
)
WISHES = (
    r"(?:have a |enjoy (?:the|your) )(?:(?:good|great|nice|lovely) )?(?:day|evening|week(?:end)?)|take care"
    r"|(?:ein(?:en?)? )?(?:schöne|gute)[ns]? (?:tag|abend|sonntag|woche(?:nende)?)(?: noch)?|alles gute"
    r"|(?:bon(?:ne)?|belle|excellente?) (?:journée|soirée|semaine|week-?end|dimanche)|[àa] (?:très )?bientôt"
    r"|buona? (?:giornata|serata|domenica|fine settimana|weekend|lavoro)|ciao|see you soon|bis (?:bald|dann)"
)
REGARDS = (
    r"(?:with )?(?:(?:very )?best |kind(?:est)? |warm(?:est)? )?(?:regards|wishes)|(?:all the )?best|cheers|warmly|br"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|(?:talk|speak) soon"
    r"|(?:mit )?(?:(?:freundlich|herzlich|best|lieb|viel|schön)e[nmr]? )?gr(?:u|ü|ue)(?:ss|ß)(?:en?)?|herzlich(?:st)?"
    r"|hochachtungsvoll|mfg|lg|vg|(?:bien |très )?(?:cordialement|amicalement)|bien à (?:vous|toi)"
    r"|(?:avec )?(?:toutes )?(?:mes |nos )?(?:(?:meilleure?s |sincères |cordiales )?(?:salutations|amitiés)"
    r"(?: distinguées)?|(?:meilleure?s|cordiaux) (?:messages|sentiments|pensées))"
    r"|(?:con )?(?:i )?(?:miei |nostri )?(?:più )?(?:cordiali |distinti |cari |migliori )?saluti"
    r"|un (?:caro |cordiale )?(?:saluto|abbraccio)|con (?:stima|affetto)|cordialmente|cordialità|a presto"
)
AND = r"(?:,? (?:and|und|et|e|&)|[,!]) "
# Any chain of thanks, wishes and regards. Only regards say beyond doubt that the letter is over.
SIGN_OFF = compile_any(rf"(?:(?:^|{AND})(?:(?P<regards>{REGARDS})(?: aus| from)?|{THANKS}|{WISHES})\b)+|--$")
# "Veuillez agréer, Madame, mes salutations distinguées"
FRENCH_CLOSING = compile_any(
    r"(?:veuillez|(?:je|nous) vous pri\w+ d.) ?(?:agréer|recevoir)\b.{0,100}(?:salutations|sentiments)"
)
POSTSCRIPT = compile_any(r"(?:p\.? ?){1,3}s\b|n\.?b\b|nachtrag\b")
# What stands beside a name: "Ihre Lea", "Dr. iur. Lea Frei".
HONORIFIC = compile_any(
    r"\b(?:your|ihre?|deine?|votre|su[ao]|tu[ao])\b|\b(?:dr|prof|lic|dipl|ing|avv|dott)\.(?: ?(?-i:[a-z]+)\.)*"
)
# Job titles in small letters would pass for prose.
JOB_TITLE = compile_any(
    r"(?:(?:senior|managing|vice)[ -])?(?:head of|director|partner|responsab[il]+e|dire[ct]t(?:eur|ore|rice)|associée?"
    r"|pr[ée]sidente?|a[dm]ministrat\w+|conseill[eè]re?|consulente|chargée?|avv?ocat[eoa]?|g[ée]rante?)\b[^.!?\d]*$"
)

# A mail address, a web address or a telephone number.
CONTACT = compile_any(r"\w@\w|www\.|https?://|(?:\+|\b0)\d[\d ()./-]{7}|^(?:tel|phone|mobile?|fax|direct)\b")
WORD = re.compile(r"[^\W\d_]+")
CLAUSE_END = re.compile(r"(?<=\w{3}[.!?,]) ")  # the space after a clause, but not after an initial
FULL_STOP = re.compile(r"\w\w[.!]$")  # unlike the point of an initial
LONGEST = 80  # no greeting, name or sign-off is longer
GREETING_WITHIN = 12  # lines
SENTENCE_STOPS = (".", "!", "?")
SIGNATURE_RULE = "--"  # the conventional line above a signature

DEVICE = r"(?:iphone|ipad|android|samsung|galaxy|huawei|blackberry|smartphone|mobile?|phone|outlook|(?:\w+ )?mail)"
# A whole line such as "Sent from my iPhone" or "[EXTERNAL]".
FOOTER = compile_any(
    rf"(?:sent (?:from|with|via)|envoyé (?:de|depuis|à partir de)|inviato da(?:l)?|gesendet (?:von|mit|aus)) "
    rf"(?:my |mon |mio |meinem |der )?{DEVICE}\b(?: [\w-]+){{0,3}}\.?",
    rf"(?:diese nachricht wurde )?von meinem(?:/meiner)? {DEVICE}.{{0,40}} gesendet\.?",
    r"(?:get|télécharger|obtenir|scarica|ottieni)? ?outlook (?:for|für|pour|per) (?:ios|android)(?: \w+)?",
    r"[\[*( ]{0,4}(?:external|extern|externe|estern[ao])(?: (?:e-?mail|sender))?[\]*) :!]{0,4}",
)


def strip_greeting_and_signature(lines: list[str], author: Party) -> list[str]:
    """Return the paragraphs of a message that has no quotes in it, without greeting, signature and boilerplate."""
    lines = [line for line in without_joining(lines) if not _is_footer(line)]
    author_names = WORD.findall(flatten(author.name or author.address.partition("@")[0]))
    lines = list(_split_off_run_on_signatures(lines, author_names))
    lines = list(_drop_signatures(lines, author_names))
    greeting_index = _find_greeting(lines)
    if greeting_index is None:
        return _paragraphs_of(lines)
    return _paragraphs_of(lines[greeting_index + 1 :]) or [lines[greeting_index]]


def _is_footer(line: str) -> bool:
    return len(line) <= LONGEST and bool(FOOTER.fullmatch(line))


def _find_greeting(lines: list[str]) -> int | None:
    """Return the index of the greeting that opens the message. Only a banner may stand above it."""
    for index, line in enumerate(lines[:GREETING_WITHIN]):
        if _is_greeting(line):
            if _paragraphs_of(lines[:index]):
                return None
            return index
    return None


def _paragraphs_of(lines: list[str]) -> list[str]:
    """Return the unwrapped paragraphs, without banners and disclaimers."""
    paragraphs = [without_notices(paragraph) for paragraph in unwrap(lines)]
    return list(filter(None, paragraphs))


def _pair_with_next_text(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each line with the next one that is not empty. An empty line and the last one are paired with ""."""
    filled = [line for line in lines if line]
    following = iter(filled[1:])
    for line in lines:
        if line:
            yield line, next(following, "")
        else:
            yield "", ""


def _split_off_run_on_signatures(lines: list[str], author_names: list[str]) -> Iterator[str]:
    """Give a line of its own to a signature that is run on after the last words: "Sold it. Best, Reto"."""
    for line, below in _pair_with_next_text(lines):
        gap = _find_gap_before_signature(line, below, author_names)
        if gap is None:
            yield line
        else:
            yield line[: gap.start()].rstrip(",")
            yield ""
            yield line[gap.end() :]


def _find_gap_before_signature(line: str, below: str, author_names: list[str]) -> re.Match[str] | None:
    """Return the space in the line after which a signature begins, if there is one."""
    if _is_sign_off(line, below):
        return None
    for gap in CLAUSE_END.finditer(line, max(0, len(line) - LONGEST)):
        if _is_run_on_signature(line[gap.end() :], below, author_names):
            return gap
    return None


def _is_run_on_signature(text: str, below: str, author_names: list[str]) -> bool:
    """Return whether the end of a line is the author's name, or a sign-off with that name after it or below it."""
    name = SIGN_OFF.sub("", text).strip(",.!- ")
    if not name:
        return _is_author_name(below, "", author_names)
    return _ends_text(below) and _is_author_name(name, below, author_names) and not FULL_STOP.search(text)


def _drop_signatures(lines: list[str], author_names: list[str]) -> Iterator[str]:
    """Yield the lines that are not part of a signature.

    Below a typed name the author may go on. Below a block of contact details, only a postscript is theirs.
    """
    in_signature = False
    in_contact_details = False
    last_kept = ""
    above = ""
    for line, below in _pair_with_next_text(lines):
        may_go_on = in_signature and not in_contact_details
        if POSTSCRIPT.match(line) or (may_go_on and _resumes_message(above, line)):
            in_signature = False
            in_contact_details = False

        if in_signature:
            in_contact_details = in_contact_details or _starts_contact_details(line)
        elif not _continues_sentence(above, line) and _is_sign_off(line, below):
            in_signature = True
            in_contact_details = line == SIGNATURE_RULE
            if not last_kept and re.match(THANKS, line, re.IGNORECASE):
                yield line  # It is all that the author has to say.
            yield ""
        elif (
            _may_be_signed(last_kept)
            and _stands_alone(above, line, below)
            and _is_author_name(line, below, author_names)
        ):
            in_signature = True
        else:
            last_kept = line or last_kept
            yield line
        above = line


def _may_be_signed(last_kept: str) -> bool:
    """Return whether a name after this line can be a signature: the author has said something, and opened no list."""
    return bool(last_kept) and not last_kept.endswith(":")


def _starts_contact_details(line: str) -> bool:
    return line == SIGNATURE_RULE or bool(CONTACT.search(line) or RULER.fullmatch(line))


def _continues_sentence(above: str, line: str) -> bool:
    return bool(above) and line[:1].islower() and not above.endswith(SENTENCE_STOPS)


def _resumes_message(above: str, line: str) -> bool:
    """Return whether a line below the author's name says something more, and is no closing formula or job title."""
    says_something = is_prose(HONORIFIC.sub("X", line)) or BULLET.match(line)
    if not says_something or FRENCH_CLOSING.match(line):
        return False
    return not (above and JOB_TITLE.match(line))


def _ends_text(below: str) -> bool:
    """Return whether the next line shows the message to be over: there is none, or a postscript or contact details."""
    if below in ("", SIGNATURE_RULE) or POSTSCRIPT.match(below):
        return True
    return bool(CONTACT.search(below)) and not is_prose(below)


def _stands_alone(above: str, line: str, below: str) -> bool:
    """Return whether the line is neither part of a wrapped sentence nor one in a list of names."""
    if not above or above.endswith(SENTENCE_STOPS):
        return True
    if PARTICLES.fullmatch(last_word(above)) or FULL_STOP.search(line):
        return False
    if _is_name(above.rstrip(",")):
        return False
    return not below[:1].islower() or _ends_text(below)


def _is_greeting(line: str) -> bool:
    """Return whether the line is a greeting and nothing more: "Dear Anna," or just "Anna,"."""
    if len(line) > LONGEST:
        return False
    if not GREETING.match(line):
        return line.endswith(",") and line.count(" ") < 2 and _is_name(line)
    # Only names may follow each comma: "Dear Anna, dear Tom", but not "Hi Anna, sold the flat".
    first, *others = (GREETING.sub("", part) for part in line.rstrip(",.!: ").split(","))
    if others and line.endswith((".", "!")):
        return False
    addresses_someone = _is_name(first) or (line.endswith(",") and len(first.split()) < 4)
    return addresses_someone and all(map(_is_name, others))


def _is_sign_off(line: str, below: str) -> bool:
    """Return whether the line closes the letter, as "Kind regards" and "Thanks, Reto" do."""
    if FRENCH_CLOSING.match(line):
        return True
    if len(line) > LONGEST:
        return False
    match = SIGN_OFF.match(line)
    if not match:
        return False
    rest = line[match.end() :].strip(",.!- ")
    if not _is_name(rest) or (rest and line.endswith(".")):
        return False
    if match["regards"] and not rest:
        return True
    # The other phrases also stand in the middle of a mail, so the next line decides.
    return _is_name(below) or bool(POSTSCRIPT.match(below) or SIGN_OFF.fullmatch(below.rstrip(",")))


def _is_author_name(line: str, below: str, author_names: list[str]) -> bool:
    """Return whether the line is the author's name, perhaps with a title, and with no sign-off before it."""
    if len(line) > LONGEST or line.endswith((":", "?")) or BULLET.match(below):
        return False
    name, *titles = re.split(r", | \| ", HONORIFIC.sub("", line))
    words = WORD.findall(flatten(name))
    if not words or not all(JOB_TITLE.match(title) or _is_name(title) for title in titles):
        return False
    if set(words).issubset(author_names):
        return True
    if not _abbreviates(words, author_names):
        return False
    # Initials and short forms may as well head a list, unless the text ends with them or one name is written out.
    return _ends_text(below) or not set(words).isdisjoint(author_names)


def _abbreviates(words: list[str], author_names: list[str]) -> bool:
    """Return whether the words are the author's initials, or each the beginning of one of their names."""
    initials = "".join(name[0] for name in author_names)
    if "".join(words) == initials:
        return True
    for word in words:
        if not any(name.startswith(word) for name in author_names):
            return False
    return True


def _is_name(text: str) -> bool:
    """Return whether the text could be a name: a single word, or capitalised words and particles. So could no text."""
    if len(text) > LONGEST or text.endswith((":", "?")) or BULLET.match(text) or re.search(r"\d", text):
        return False
    words = text.split()
    if len(words) == 1 and not text.endswith((".", "!")):
        return True
    return all(not word[0].islower() or PARTICLES.fullmatch(word) for word in words)
