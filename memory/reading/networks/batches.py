"""Runs a network on many inputs, in batches that waste little time on padding."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")
THREADS = 2
# Tokens in a batch. Each call of a network first lays out its weights, which takes as long as 35 tokens.
LARGEST_BATCH = 512  # a larger one is no faster for each, and takes more memory
SHARED_FROM = 128  # fewer are not worth sharing among the threads
MOST_PADDING = 128  # only attention works on padding, so this much takes about as long as a further call


def batches_of(inputs: Iterable[Given], length_of: Callable[[Given], int]) -> list[list[Given]]:
    """Return the inputs in batches of like length, the longest first. Few inputs still give each thread a batch."""
    longest_first = sorted(inputs, key=length_of, reverse=True)
    full_at: float = sum(map(length_of, longest_first))
    if full_at >= SHARED_FROM:
        full_at /= THREADS

    batches: list[list[Given]] = []
    tokens = 0
    padding = 0
    for given in longest_first:
        length = length_of(given)
        if batches:
            padding += length_of(batches[-1][0]) - length
        has_room = tokens < full_at and tokens + length <= LARGEST_BATCH and padding <= MOST_PADDING
        if batches and has_room:
            batches[-1].append(given)
            tokens += length
        else:
            batches.append([given])
            tokens = length
            padding = 0
    return batches


def run_each(run: Callable[[list[Given]], Made], batches: list[list[Given]]) -> Iterator[Made]:
    """Yield the result of each batch in order, while the next ones run on all threads."""
    if len(batches) == 1:
        yield run(batches[0])
        return
    with ThreadPoolExecutor(THREADS) as pool:
        yield from pool.map(run, batches)
