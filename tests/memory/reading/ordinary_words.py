"""Rebuilds the lists that tell an ordinary word, and a German noun, from a name.

python -m tests.memory.reading.ordinary_words
"""

import re
from collections import Counter
from pathlib import Path

READING = Path(__file__).parents[3] / "memory" / "reading"
WITHIN_A_SENTENCE = re.compile(r"(?<=[a-zà-ÿ,] )[^\W\d_]{3,}(?![\w@]|\.\w)")
# Dialect puts the definite article before names too, so only these show a noun.
GERMAN_NOUN = re.compile(r"\b(?:[mk]?eine[mnr]?|unsere[mnr]?) ([A-ZÄÖÜ][a-zäöüß]{3,})\b")
FEWEST = 2


def main() -> None:
    """Keep each word of the corpus that is written with a small letter far more often than with a capital."""
    counts: Counter[str] = Counter()
    nouns: Counter[str] = Counter()
    for path in (READING / "training" / "corpus").rglob("*.*"):
        text = path.read_text(encoding="utf-8")
        counts.update(WITHIN_A_SENTENCE.findall(text))
        nouns.update(GERMAN_NOUN.findall(text))
    words = []
    for word, count in counts.items():
        if word.islower() and count >= FEWEST and count >= 2 * counts[word.capitalize()]:
            words.append(word)
    (READING / "ordinary-words.txt").write_text("\n".join(sorted(words)) + "\n", encoding="utf-8")
    frequent_nouns = sorted(noun.lower() for noun, count in nouns.items() if count >= FEWEST)
    (READING / "german-nouns.txt").write_text("\n".join(frequent_nouns) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
