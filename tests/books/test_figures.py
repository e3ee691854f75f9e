"""The measured figures are the floor, less a little: 8-bit arithmetic differs between processors."""

import re
from pathlib import Path

import pytest
import yaml

from memory.reading.training.examples import examples
from memory.reading.training.items import labelled_clients
from memory.text.sentences import sentences_in
from tests.benchmarks.chat import score as questions
from tests.books.score import COUNTS, SHARES, figures_of, read_rows, score

HERE = Path(__file__).parent
FLOORS = yaml.safe_load((HERE / "floors.yaml").read_text(encoding="utf-8"))
TELLING = 8  # words: a shorter sentence can recur by chance
# Stock sentences that the books' writers and the corpus's both hit on. The first two state no fact, and the others are
# only the stored half of a pair in `untidy`.
IN_MAIL_BY_CHANCE = {
    "if you are not the intended recipient please delete it",
    "ihr schirm steht noch bei uns am empfang",
}
STORED_BY_CHANCE = {
    "i plan to retire in 2028",
    "i play tennis every week",
    "i play golf most weekends",
    "ich mag schweizer dividendenaktien",
}


@pytest.mark.slow
@pytest.mark.score
@pytest.mark.parametrize("book", FLOORS["books"])
def test_no_figure_has_dropped(book, monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    floor = FLOORS["books"][book]
    measured = figures_of(score(HERE / book, show_misses=False))
    assert {figure: measured[figure] for figure in SHARES if measured[figure] < floor[figure]} == {}
    assert {figure: measured[figure] for figure in COUNTS if measured[figure] > floor[figure]} == {}


@pytest.mark.slow
@pytest.mark.score
def test_questions_are_answered_no_worse(bank):
    measured = questions.score(bank)
    assert {figure: share for figure, share in measured.items() if share < FLOORS["questions"][figure]} == {}


def plain(text):
    return " ".join(re.findall(r"\w+", text.casefold()))


def test_no_sentence_of_a_books_mail_is_in_the_corpus():
    def telling(texts):
        sentences = (plain(sentence.text) for text in texts for sentence in sentences_in(text))
        return {sentence for sentence in sentences if len(sentence.split()) >= TELLING}

    taught = telling(line.text for items in labelled_clients() for item in items for line in item.lines)
    books = [yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in HERE.glob("*/book.yaml")]
    stating = (item["body"] for book in books for item in book["items"] if item["facts"])
    shared = taught & telling(stating)
    assert shared == IN_MAIL_BY_CHANCE


def test_no_sentence_of_a_book_is_among_the_examples():
    known = examples()
    taught = {plain(one.text) for one in (*known.facts, *known.excluded)}
    taught |= {plain(text) for pair in known.pairs for text in (pair.stored, pair.later)}
    rows = (row for path in Path(__file__).parent.glob("*/*.tsv") for row in read_rows(path))
    shared = taught & {plain(row[key]) for row in rows for key in ("sentence", "stored", "later") if key in row}
    assert shared == STORED_BY_CHANCE
