"""Rebuilds the list that tells an ordinary word from a name at the start of a language model's line.

python -m tests.memory.reading.ordinary_words
"""

import re
from collections import Counter
from pathlib import Path

READING = Path(__file__).parents[3] / "memory" / "reading"
WITHIN_A_SENTENCE = re.compile(r"(?<=[a-zà-ÿ,] )[^\W\d_]{3,}(?![\w@]|\.\w)")
FEWEST = 2


def main() -> None:
    """Keep each word of the corpus that is written with a small letter far more often than with a capital."""
    counts: Counter[str] = Counter()
    for path in (READING / "training" / "corpus").rglob("*.*"):
        counts.update(WITHIN_A_SENTENCE.findall(path.read_text(encoding="utf-8")))
    words = []
    for word, count in counts.items():
        if word.islower() and count >= FEWEST and count >= 2 * counts[word.capitalize()]:
            words.append(word)
    (READING / "ordinary-words.txt").write_text("\n".join(sorted(words)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
