"""Picks the few words of a passage that state its fact. It only ever cuts, so every word is the source's own."""

import math
from itertools import accumulate

from memory.facts.amounts import find_amounts
from memory.reading import grammar
from memory.reading.encoder import Encoded
from memory.reading.heads import Features, Heads, stem

IN = "in"
GENEROSITY = 0.9  # in log odds: a word too many does less harm than a word too few
NAME_BONUS = 1.5
LOOSE_ENDS = grammar.ARTICLES | grammar.LINKS | grammar.PREPOSITIONS | grammar.AUXILIARIES | grammar.SELF | grammar.US


def features(passage: Encoded, heads: Heads) -> list[Features]:
    stems = ["^", *map(stem, passage.words), "$"]
    vectors, rows = heads.normal(passage.word_vectors()), []
    for n, (start, end) in enumerate(passage.spans):
        names = [stems[n + 1], f"after {stems[n]}", f"before {stems[n + 2]}", f"place {min(n, 6)}"]
        names += [f"capital {passage.text[start].isupper()}", f"then {passage.text[end : end + 1]}"]
        rows.append(Features(vectors[n], dict.fromkeys(names, 0.4)))
    return rows


def weights_of(passage: Encoded, heads: Heads) -> list[float]:
    """For each word, how likely it is to belong to the gist."""
    return [heads["gist"].rate(word)[IN] for word in features(passage, heads)]


def gist_of(passage: Encoded, heads: Heads) -> str:
    words, spans = passage.words, passage.spans
    if not words:
        return passage.text
    names = {name.start() for name in grammar.names_in(passage.text)}
    scores = [
        math.log((chance + 0.02) / (1.02 - chance)) + GENEROSITY + NAME_BONUS * (start in names)
        for chance, (start, _) in zip(weights_of(passage, heads), spans, strict=True)
    ]
    totals = [0, *accumulate(max(score, -1) for score in scores)]
    stretches = ((first, last) for first in range(len(words)) for last in range(first, len(words)))
    first, last = max(stretches, key=lambda stretch: totals[stretch[1] + 1] - totals[stretch[0]])

    # Without its "not", a gist would say the opposite.
    for n, word in enumerate(words):
        between = passage.text[spans[min(n, last)][1] : spans[max(n, first)][0]]
        if grammar.is_negation(word) and not set(between) & set(",;:"):
            first, last = min(first, n - (word in ("ne", "n") and n > 0)), max(last, n)

    amounts = find_amounts(passage.text)

    def is_loose(n: int) -> bool:
        return words[n] in LOOSE_ENDS or words[n] == "?" or any(a.start <= spans[n][0] < a.end for a in amounts)

    while last > first and is_loose(last):
        last -= 1
    while first < last and is_loose(first) and not any(map(grammar.is_negation, words[first + 1 : first + 3])):
        first += 1
    text = passage.text[spans[first][0] : spans[last][1]]
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
