"""Tests how inputs reach a network: in which batches, and how often."""

from memory.reading.networks import loading
from memory.reading.networks.batches import LARGEST_BATCH, MOST_PADDING, batches_of
from memory.reading.networks.loading import CachedModel


def test_each_input_is_in_one_batch_with_little_padding():
    lengths = [*range(1, 120), *[7] * 90, 511]
    batches = batches_of(lengths, lambda length: length)
    assert sorted(length for batch in batches for length in batch) == sorted(lengths)
    assert len(batches) < len(lengths) / 4
    for batch in batches:
        assert sum(batch) <= LARGEST_BATCH
        assert len(batch) * max(batch) - sum(batch) <= MOST_PADDING


def test_what_would_fit_one_batch_is_shared_between_the_threads():
    batches = batches_of([30] * 20, lambda length: length)
    assert [len(batch) for batch in batches] == [10, 10]


def doubling(asked):
    def double(numbers):
        asked.extend(numbers)
        return {number: 2 * number for number in numbers}

    return CachedModel(double)


def test_the_facts_of_a_long_item_stay_while_other_texts_come_between():
    asked = []
    cached = doubling(asked)
    facts = range(1, 2 * loading.REMEMBERED)
    cached(facts)
    for fact in facts:
        assert cached([-fact, fact]) == [-2 * fact, 2 * fact]
    assert len(asked) == 2 * len(facts)


def test_what_was_wanted_longest_ago_is_forgotten():
    asked = []
    cached = doubling(asked)
    for number in range(loading.REMEMBERED + 1):
        cached([number])
        cached([0])
    asked.clear()
    cached([0, 1, 2])
    assert asked == [1]


def test_a_dozen_sentences_are_shared_evenly_among_the_threads():
    assert [len(batch) for batch in batches_of([20] * 12, lambda length: length)] == [6, 6]
