"""Picks the few words of a passage that state its fact. It only ever cuts, so every word is the source's own."""

import re

from memory.facts.amounts import find_amounts
from memory.reading import grammar
from memory.reading.clauses import clauses_of
from memory.reading.encoder import Encoded
from memory.reading.figures import has_date
from memory.reading.heads import MARKED, Features, Heads, stem
from memory.reading.thoughts import is_fragment

# How likely a word must be to start a stretch, and to extend one. A word too many does less harm than one too few.
CORE_FROM, EDGE_FROM, NAME_BONUS, RARE_BONUS = 0.55, 0.25, 0.3, 0.15
FEWEST_WORDS = 2  # that carry meaning
SHORT_TAIL = 2  # words at the end of a clause, without which it would seem cut off
LOOSE_ENDS = (
    grammar.words("now still neu nun jetzt noch")
    | grammar.ARTICLES
    | grammar.LINKS
    | grammar.PREPOSITIONS
    | grammar.AUXILIARIES
    | grammar.SELF
    | grammar.US
)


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
    return [rating[MARKED] for rating in heads["gist"].rate_each(features(passage, heads))] if passage.words else []


def gist_of(passage: Encoded, heads: Heads) -> str:
    """One stretch from each clause that holds a part of the fact. Empty if the passage has no word with meaning."""
    text, spans = passage.text, passage.spans
    names = {name.start() for name in grammar.names_in(text)}
    amounts = find_amounts(text)
    weights = {
        n: weight + NAME_BONUS * (spans[n][0] in names) + RARE_BONUS * (not heads["gist"].knows(stem(passage.words[n])))
        for n, weight in enumerate(weights_of(passage, heads))
        if passage.words[n] not in LOOSE_ENDS and not any(a.start <= spans[n][0] < a.end for a in amounts)
    }
    core, stretches = min(CORE_FROM, max(weights.values(), default=0)), []
    for start, end in clauses_of(text):
        clause = [n for n in weights if start <= spans[n][0] < end]
        # What a later sentence refers back to belongs to the fact, however little it says alone.
        is_subject = start == 0 and end < len(text) and is_fragment(text[:end]) and clause
        if is_subject or any(weights[n] >= core for n in clause):
            chosen = {n for n in clause if weights[n] >= min(core, EDGE_FROM)}
            chosen |= set(sorted(clause, key=lambda n: -weights[n])[:FEWEST_WORDS])
            tail = [n for n, (at, _) in enumerate(spans) if n > max(chosen) and at < end]
            if 0 < len(tail) <= SHORT_TAIL and tail[-1] in weights and not has_date(text[spans[tail[0]][0] : end]):
                chosen |= set() if re.search(r"[,\d]", text[spans[max(chosen)][1] : end]) else {tail[-1]}
            first, last = _with_negations(passage, min(chosen), max(chosen), clause)
            stretches.append(text[spans[first][0] : spans[last][1]])
    gist = "; ".join(stretches)
    return gist[0].upper() + gist[1:] if gist and gist.split()[0].islower() else gist


def _with_negations(passage: Encoded, first: int, last: int, clause: list[int]) -> tuple[int, int]:
    """Without its "not", a gist would say the opposite."""
    spans = passage.spans
    for n in clause:
        between = passage.text[spans[min(n, last)][1] : spans[max(n, first)][0]]
        if grammar.is_negation(passage.words[n]) and "," not in between:
            first, last = min(first, n - (passage.words[n] in ("ne", "n") and n > 0)), max(last, n)
    return first, last
