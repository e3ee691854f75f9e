"""Draws a random sample of cards from books, for a grader who sees nothing else.

    python -m tests.books.sample SEED BOOK_FOLDER... > cards.md

Each book is played as for its score, with its single sentences and pairs if it has them. The sample is drawn from the
cards of both nights. What Remy saved unasked had no card, and is left out.
"""

import argparse
import random
import tempfile
from pathlib import Path

import yaml
from rapidfuzz import fuzz

from tests.books.bank import Bank, Json
from tests.books.score import add_sentences_and_pairs, deliver_night, export_clients, is_scored

SIZE = 80
ALIKE_FROM = 85  # of 100
TASK = """\
Say of each card whether a private banker could file it without rewording: yes or no, with the reason for a no.
The statement, heading and values must stand alone. The "On file" line is not counted as part of the statement."""


def cards_of(folder: Path) -> list[str]:
    """Play the book, accept every card of the first night, and return the cards of both nights in words."""
    book = yaml.safe_load((folder / "book.yaml").read_text(encoding="utf-8"))
    if (folder / "pairs.tsv").exists():
        add_sentences_and_pairs(folder, book)
    with tempfile.TemporaryDirectory() as home:
        bank = Bank(Path(home), book["advisor"])
        export_clients(bank, book)
        deliver_night(bank, book, 1)
        cards = {card["id"]: card for card in bank.ask("cards")}
        bank.accept_all()
        deliver_night(bank, book, 2)
        cards = {card["id"]: card for card in bank.ask("cards")} | cards
    names = {client["id"]: client["name"] for client in book["clients"]}
    return [describe(card, names) for card in cards.values() if is_scored(card["new"])]


def describe(card: Json, names: dict[str, str]) -> str:
    """Return what the advisor sees on the card, without the exact words under the statement."""
    fact = card["new"]
    label = card["why"]["topic"].partition(", ")[2] if card.get("why") else fact["field"]
    values = {"statement": fact["text"], "amount": fact["amount"], "date": fact["due"], "about": fact["person"]}
    values |= fact["cells"]
    values["said by"] = f"{fact['said_by']}, {fact['sources'][0]['date']}"
    if card["stored"]:
        values["on file"] = card["stored"]["text"]
    lines = [f"{names.get(card['client'], 'Whose is this?')} · {label} ({card['kind']})"]
    for name, value in values.items():
        if value:
            lines.append(f"  {name.replace('_', ' ').capitalize()}: {value}")
    return "\n".join(lines)


def was_drawn(card: str, earlier: list[str]) -> bool:
    """Return whether an earlier card of the same client has much the same statement."""
    heading, statement = card.splitlines()[:2]
    for other in earlier:
        other_heading, other_statement = other.splitlines()[:2]
        if heading.split(" · ")[0] in other_heading and fuzz.token_set_ratio(statement, other_statement) >= ALIKE_FROM:
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seed", type=int)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--size", type=int, default=SIZE)
    parser.add_argument("--without", type=Path, help="an earlier sample, whose cards have been studied")
    options = parser.parse_args()
    earlier = options.without.read_text(encoding="utf-8").split("\n## ")[1:] if options.without else []
    cards = []
    for folder in options.books:
        cards += [card for card in sorted(cards_of(folder)) if not was_drawn(card, earlier)]
    sample = random.Random(options.seed).sample(cards, min(options.size, len(cards)))
    print(f"# {len(sample)} of {len(cards)} cards, drawn with seed {options.seed}\n\n{TASK}")
    for number, card in enumerate(sample, start=1):
        print(f"\n## {number}. {card}")


if __name__ == "__main__":
    main()
