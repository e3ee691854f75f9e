"""Plays a folder of real files over two nights, and lists what Remy made of each, for a person to judge.

    python -m tests.benchmarks.desk FOLDER USERNAME "FULL NAME" ADDRESS

FOLDER holds core/, night1/ and night2/. Every card of the first night is accepted.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from tests.books.bank import Bank, Json


def play_night(bank: Bank, files: Path, seen: set[tuple[str, str]]) -> None:
    """Mine one night's files, and print each fact that has gained a source."""
    shutil.copytree(files, bank.home / "inbox" / bank.user, dirs_exist_ok=True)
    print(f"# {files.name}\n{bank.run('refresh', '--user', bank.user).stdout}")
    cards = {card["new"]["id"]: card for card in bank.ask("cards")}
    facts = {card["new"]["id"]: card["new"] for card in cards.values()}
    facts |= {fact["id"]: fact for fact in bank.ask("facts")}
    lines = []
    for fact in facts.values():
        for number, source in enumerate(fact["sources"]):
            if source["quote"] and (fact["id"], source["ref"]) not in seen:
                seen.add((fact["id"], source["ref"]))
                fate = "repeat" if number else describe_card(cards.get(fact["id"]))
                lines.append(f"{source['ref'][:24]:24} {fact['client']} {describe_fact(fact)}\n{'':28}{fate}")
    print("\n".join(sorted(lines)))


def describe_fact(fact: Json) -> str:
    cells = [f"{name}: {value}" for name, value in fact["cells"].items()]
    parts = [fact["field"], fact["person"], fact["text"], fact["amount"], fact["due"], *cells]
    return " · ".join(filter(None, parts))


def describe_card(card: Json | None) -> str:
    if card is None:
        return "saved unasked"
    against = f" against: {card['stored']['text']}" if card["stored"] else ""
    return " ! ".join([f"{card['kind']} card{against}", *card["warnings"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    for name in ("username", "name", "email"):
        parser.add_argument(name)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        bank = Bank(Path(home), vars(options))
        shutil.copytree(options.folder / "core", bank.home / "inbox" / "core", dirs_exist_ok=True)
        seen: set[tuple[str, str]] = set()
        play_night(bank, options.folder / "night1", seen)
        bank.accept_all()
        play_night(bank, options.folder / "night2", seen)


if __name__ == "__main__":
    main()
