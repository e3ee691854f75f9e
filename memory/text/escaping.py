"""Keeps any text plain text in Markdown, reversibly."""

import re

SEPARATOR = " · "
# Whatever Markdown would act on, the separator, anything unprintable, and spaces that an editor would trim.
# A Message-ID keeps its angle bracket, which opens no tag.
UNSAFE = re.compile(r"[\\*`\[|~·]|<(?![\w.+=-]+@[\w.-]+>)|&(?=#|\w+;)|(?<![^\W_])_|_(?![^\W_])|[^ -~]|\A | \Z")
SPELLED = {"\n": r"\n", "<": "&lt;"}  # not every renderer honours a backslash before an angle bracket
UNSPELLED = {spelling: letter for letter, spelling in SPELLED.items()}
ESCAPED = re.compile(r"\\u\{([0-9a-f]{1,6})\}|\\.|&lt;")


def escape(text: str) -> str:
    def replace(found: re.Match[str]) -> str:
        letter = found[0]
        if letter in SPELLED:
            return SPELLED[letter]
        if letter in " ·" or not letter.isprintable():
            return rf"\u{{{ord(letter):x}}}"
        return "\\" + letter if letter.isascii() else letter

    return UNSAFE.sub(replace, text)


def unescape(text: str) -> str:
    return ESCAPED.sub(lambda found: chr(int(found[1], 16)) if found[1] else UNSPELLED.get(found[0], found[0][1]), text)
