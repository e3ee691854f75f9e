"""Runs a network on many inputs, in batches that waste little time on padding."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")
THREADS = 2
BATCH = 256  # tokens; a larger batch is no faster for each, and takes more memory
MOST_PADDING = 32  # tokens in one batch, which take about as long as a further call of the network


def batches_of(inputs: Iterable[Given], length_of: Callable[[Given], int]) -> list[list[Given]]:
    """Return the inputs in batches of like length, the longest first."""
    batches: list[list[Given]] = []
    longest = 0
    padding = 0
    for given in sorted(inputs, key=length_of, reverse=True):
        padding += longest - length_of(given)
        has_room = batches and (len(batches[-1]) + 1) * longest <= BATCH
        if has_room and padding <= MOST_PADDING:
            batches[-1].append(given)
        else:
            batches.append([given])
            longest = length_of(given)
            padding = 0
    return batches


def run_each(run: Callable[[list[Given]], Made], batches: list[list[Given]]) -> Iterator[Made]:
    """Yield the result of each batch in order, while the next ones run on all threads."""
    if len(batches) == 1:
        yield run(batches[0])
        return
    with ThreadPoolExecutor(THREADS) as pool:
        yield from pool.map(run, batches)
