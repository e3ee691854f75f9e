"""Escapes a text so that Markdown shows it as it is, and reads such a text back."""

import re

SEPARATOR = " · "  # between the parts of one line of a page
# Whatever Markdown would act on, the separator, anything unprintable, and spaces that an editor would trim.
# A Message-ID keeps its angle bracket, which opens no tag.
UNSAFE = re.compile(r"[\\*`\[|~·]|<(?![\w.+=-]+@[\w.-]+>)|&(?=#|\w+;)|(?<![^\W_])_|_(?![^\W_])|[^ -~]|\A | \Z")
PLAIN = re.compile(r"[A-Za-z0-9.,:'@/()-]+(?: [A-Za-z0-9.,:'@/()-]+)*")  # as most values are, and quicker to tell
SPELLED = {"\n": r"\n", "<": "&lt;"}  # not every renderer honours a backslash before an angle bracket
UNSPELLED = {spelling: letter for letter, spelling in SPELLED.items()}
# A code point in hexadecimal, a backslash with its letter, or the angle bracket.
ESCAPED = re.compile(r"\\u\{([0-9a-f]{1,6})\}|\\.|&lt;")


def escape(text: str) -> str:
    """Return the text so that Markdown shows it as it is, on one line."""
    if PLAIN.fullmatch(text):
        return text
    return UNSAFE.sub(_escape_letter, text)


def unescape(text: str) -> str:
    """Return the text as it was before `escape`."""
    return ESCAPED.sub(_unescape_letter, text)


def _escape_letter(match: re.Match[str]) -> str:
    letter = match[0]
    if letter in SPELLED:
        return SPELLED[letter]
    if letter in " ·" or not letter.isprintable():
        return rf"\u{{{ord(letter):x}}}"
    if letter.isascii():
        return "\\" + letter
    return letter


def _unescape_letter(match: re.Match[str]) -> str:
    code_point = match[1]
    if code_point:
        return chr(int(code_point, 16))
    escaped = match[0]
    if escaped in UNSPELLED:
        return UNSPELLED[escaped]
    return escaped.removeprefix("\\")
