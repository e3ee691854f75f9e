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
# only the stored half of a pair in an untidy book.
IN_MAIL_BY_CHANCE = {
    "if you are not the intended recipient please delete it",
    "ihr schirm steht noch bei uns am empfang",
}
STORED_BY_CHANCE = {
    "i plan to retire in 2028",
    "i play tennis every week",
    "i play golf most weekends",
    "ich besitze eine wohnung in thun",
    "je trouve les rapports du mandat trop longs",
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


def long_sentences_in(text):
    sentences = [plain(sentence.text) for sentence in sentences_in(text)]
    return {sentence for sentence in sentences if len(sentence.split()) >= TELLING}


def test_no_sentence_of_a_books_mail_is_in_the_corpus():
    in_corpus = set()
    for items in labelled_clients():
        for item in items:
            for line in item.lines:
                in_corpus |= long_sentences_in(line.text)
    in_books = set()
    for path in HERE.glob("*/book.yaml"):
        for item in yaml.load(path.read_bytes(), yaml.CSafeLoader)["items"]:
            if item["facts"]:
                in_books |= long_sentences_in(item["body"])
    assert in_corpus & in_books == IN_MAIL_BY_CHANCE


def test_no_sentence_of_a_book_is_among_the_examples():
    corpus = examples()
    in_corpus = {plain(example.text) for example in (*corpus.facts, *corpus.excluded)}
    for pair in corpus.pairs:
        in_corpus |= {plain(pair.stored), plain(pair.later)}
    in_books = set()
    for path in HERE.glob("*/*.tsv"):
        for row in read_rows(path):
            in_books |= {plain(row[column]) for column in ("sentence", "stored", "later") if column in row}
    assert in_corpus & in_books == STORED_BY_CHANCE
