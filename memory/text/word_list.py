"""Words and phrases from a policy, found in any letter case and with or without accents."""

import re
from collections.abc import Iterable
from functools import lru_cache

from memory.text.letters import flatten


class WordList:
    """`*` stands for any letters."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._whole: set[str] = set()
        starts, ends, anywhere = [], [], []
        for entry in (" ".join(flatten(entry).replace("ß", "ss").replace("-", " ").split()) for entry in entries):
            if re.fullmatch(r"\w+", entry):
                self._whole.add(entry)
            elif re.fullmatch(r"\w+\*", entry):
                starts.append(entry[:-1])
            elif re.fullmatch(r"\*\w+", entry):
                ends.append(entry[1:])
            elif pieces := [piece for piece in entry.split("*") if piece]:
                ending = r"(?!\w)" if entry[-1].isalnum() else ""
                anywhere.append((max(pieces, key=len), r"\b" + r"\w*".join(map(re.escape, entry.split("*"))) + ending))
        self._starts, self._ends, self._patterns = tuple(starts), tuple(ends), anywhere

    def occur_in(self, text: str) -> bool:
        flat = flatten(text).replace("ß", "ss").replace("-", " ")
        words = re.findall(r"\w+", flat)
        if any(word in self._whole or word.startswith(self._starts) or word.endswith(self._ends) for word in words):
            return True
        return any(re.search(pattern, flat) for clue, pattern in self._patterns if clue in flat)


@lru_cache(maxsize=256)
def _listed(words: tuple[str, ...]) -> WordList:
    return WordList(words)


def names_any(text: str, words: tuple[str, ...]) -> bool:
    return _listed(words).occur_in(text)
