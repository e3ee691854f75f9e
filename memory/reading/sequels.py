"""How a passage relates to the one before: it completes that fact, remarks on it, or states a further one."""

from functools import lru_cache

import numpy as np

from memory.facts.amounts import find_amounts
from memory.reading import grammar
from memory.reading.encoder import Encoded
from memory.reading.figures import has_date
from memory.reading.heads import NONE, Features, Heads, stem
from memory.reading.thoughts import has_pronoun, is_slight


def features(earlier: Encoded, later: Encoded, heads: Heads) -> Features:
    first, second = heads.of_passage(earlier), heads.of_passage(later)
    before, after = heads["field"].rate_each([first, second])
    agreement = sum((before[name] * after[name]) ** 0.5 for name in before if name != NONE)
    opening = heads.normal(later.word_vectors()[:3].mean(axis=0)) if later.words else second.dense
    overlap = {stem(word) for word in earlier.words if word not in grammar.LITTLE}.intersection(map(stem, later.words))

    ours, theirs = _signs(earlier.text), _signs(later.text)
    theirs |= {f"same field {agreement > 0.5}", f"fact {after[NONE] < 0.5}", f"shared words {min(len(overlap), 2)}"}
    ours |= {f"fact {before[NONE] < 0.5}"}
    named = {f"{a} then {b}": 0.3 for a in ("", *ours) for b in ("", *theirs)}
    named |= {f"both {a} {b}": 0.3 for a in theirs for b in theirs if a < b}
    named |= {f"opens {' '.join(later.words[:n])}": 0.5 for n in (1, 2)}
    named |= {word: 0.4 for word in later.words if word in grammar.LITTLE}
    named |= {f"after {max(before, key=before.__getitem__)}, {sign}": 0.3 for sign in theirs if "amount" in sign}
    measures = [agreement, before[NONE], after[NONE], first.dense @ second.dense]
    dense = [first.dense, 1.5 * second.dense, opening, 10 * first.dense * second.dense, 2 * np.array(measures)]
    return Features(np.concatenate(dense, dtype=np.float32), named)


@lru_cache(maxsize=8)
def _signs(text: str) -> frozenset[str]:
    signs = {
        "amount": bool(find_amounts(text)),
        "date": has_date(text),
        "name": bool(grammar.proper_names_in(text)),
        "pronoun": has_pronoun(text, first_person=True),
        "slight": is_slight(text),
        "length": min(len(text.split()) // 5, 3),
        "asks": text.endswith("?"),
    }
    return frozenset(f"{name} {value}" for name, value in signs.items())
