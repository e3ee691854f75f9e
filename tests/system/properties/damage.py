"""Damaged versions of a good text, and an alarm for the parser that reads them."""

import re
import signal
from contextlib import contextmanager

from hypothesis import strategies as st

MARKS = [*"|-#`*:,.{}()[]<>\\\"'\0\r\t\n ", "\n- ", "\n  ", "\n## ", "\n#### ", "```", " · ", ": ", "\u2028", "İ", "ß"]
NUMBERS = ["0", "-1", "1e999", "nan", "inf", "٣", "²", "9" * 30, "9" * 5000, "0000-00-00", "9999-12-31"]
SECONDS = 5  # of processor time, which a busy machine does not use up


class Hang(BaseException):
    """No `except Exception` in a parser can swallow it."""


@contextmanager
def alarm():
    def ring(*_):
        raise Hang(f"still reading after {SECONDS} s")

    previous = signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@st.composite
def damaged(draw, text, extras=()):
    """With a few lines lost, doubled, moved or cut short, or with other words in place of some of theirs."""
    lines, random = text.split("\n"), draw(st.randoms(use_true_random=True))  # evenly, and not mostly the first line
    junk = st.sampled_from(["", *MARKS, *NUMBERS, *extras]) | st.text(max_size=4)
    for _ in range(draw(st.integers(1, 3))):
        n = random.choice([n for n, line in enumerate(lines) if line] or [0])
        line = lines[n]
        match random.choice(["lose", "double", "move", "cut", "word", "word", "borrow", "value", "value"]):
            case "lose":
                lines[n : n + random.choice([1, 1, 3, 12])] = [""]
            case "double":
                lines.insert(n, line)
            case "move":
                lines.insert(random.randrange(len(lines)), lines.pop(n))
            case "cut":
                lines[n] = line[: random.randint(0, len(line))]
            case how:
                parts = re.split(r"([|:,·])" if how == "value" else r"([\w-]+)", line)
                other = random.choice(re.findall(r"[\w-]+", text)) if how == "borrow" else draw(junk)
                parts[random.randrange(len(parts))] = f" {other} " if how == "value" else other
                lines[n] = "".join(parts)
    return "\n".join(lines)
