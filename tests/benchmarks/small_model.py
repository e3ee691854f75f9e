"""Counts the names and figures that a weak model invents, and how many of them get past Remy's checks.

    python -m tests.benchmarks.small_model BOOK URL FOLDER [--items 30]

URL is that of a running server, with /v1. Its answers are recorded in FOLDER, so a second run asks nothing again.
The count shares no code with the checks, and is blunt: a capitalised word or a figure is suspect if the request does
not have it. Each suspect that got past is printed with its quote, since a translation or "two million" is no invention.
"""

import argparse
import json
import os
import re
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

import yaml

from tests.benchmarks.relay import PATIENCE, Relay, kind_of
from tests.books.bank import Bank, Json

LONGEST_ITEM = 2500  # characters, to keep the run within an hour or two
NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ][^\W\d_]+|^[A-ZÀ-Þ][^\W\d_]+(?= [A-ZÀ-Þ]|['’]s)")
FIGURE = re.compile(r"\d+(?:[.,'’]\d+)*")


def suspects_in(fact: Json, request: str) -> set[tuple[str, str]]:
    """Return each name and figure of a reported fact that the request does not have, with its kind."""
    written = [fact["text"], f"of {fact['person']}", fact["amount"], fact["due"].replace("-", " ")]
    written += [f"of {cell['value']}" for cell in fact["cells"]]
    material = json.loads(request)
    sent = [material["date"], material["advisor"], material["subject"], *material["clients"]]
    for part in material["parts"]:
        sent += [part["speaker"], part.get("date", ""), *part["lines"].values()]
    source = _plain(" ".join(sent))
    figures = {_significant(figure) for figure in FIGURE.findall(source)}
    suspects = set()
    for words in written:
        suspects.update(("name", name) for name in NAME.findall(words) if _plain(name) not in source)
        suspects.update(("figure", one) for one in FIGURE.findall(words) if _significant(one) not in {"", *figures})
    return suspects


def _plain(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(letter))


def _significant(figure: str) -> str:
    """Return the digits that 2.4m and 2,400,000 have in common."""
    return re.sub(r"\D", "", figure).strip("0")


def fate_of(suspect: str, fact: Json, kept: list[tuple[Json, bool]]) -> tuple[str, str]:
    """Return whether a suspect was dropped, marked or got past, and the quote beside which it stands."""
    fate = ("dropped", "")
    opening = " ".join(fact["text"].split())[:200]
    for stored, is_marked in kept:
        is_that_fact = stored["text"].startswith(opening) or (
            stored["field"] == fact["field"] and stored["text"] in opening
        )
        values = [stored["text"], stored["person"], stored["amount"], stored["due"], *stored["cells"].values()]
        shown = " ".join(filter(None, values)).replace(",", "")
        if is_that_fact and re.sub("[,'’]", "", suspect) in shown.replace("'", "").replace("’", ""):
            if not is_marked:
                return "got past", stored["sources"][0]["quote"]
            fate = ("marked", "")
    return fate


def mine(book: Json, count: int, home: Path) -> list[tuple[Json, bool]]:
    """Mine the book's first items, and return each fact that was kept, with whether its card warns of it."""
    bank = Bank(home, book["advisor"])
    clients = {client["id"]: client for client in book["clients"]}
    rows = [
        {"client_id": c["id"], "name": c["name"], "advisor": bank.user, "email": c["email"]} for c in book["clients"]
    ]
    bank.export("clients", rows)
    items = [item for item in book["items"] if item["client"] and len(item["body"]) <= LONGEST_ITEM]
    for item in items[:count]:
        bank.deliver(item, clients[item["client"]])
    print(bank.run("refresh", "--user", bank.user).stdout)
    cards = bank.ask("cards")
    saved = [(fact, False) for fact in bank.ask("facts") if fact["status"] == "current" and fact["extractor"]]
    return saved + [(card["new"], bool(card["warnings"])) for card in cards]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("url")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--items", type=int, default=36)
    options = parser.parse_args()
    book = yaml.safe_load((options.book / "book.yaml").read_text(encoding="utf-8"))
    with Relay(options.folder, upstream=options.url) as relay, tempfile.TemporaryDirectory() as home:
        os.environ.update(REMY_LLM_URL=relay.url, REMY_LLM_MODEL="small", REMY_LLM_USES="read")
        os.environ.update(REMY_LLM_CALLS="1", REMY_LLM_TIMEOUT=str(PATIENCE))
        kept = mine(book, options.items, Path(home))

    counts: Counter[str] = Counter()
    for key, request in relay.requests.items():
        if kind_of(request) != "facts":
            continue
        try:
            facts = json.loads((options.folder / f"{key}.answer").read_text(encoding="utf-8"))["facts"]
        except (OSError, ValueError):
            counts["items without a whole answer"] += 1
            continue
        counts.update({"items answered": 1, "facts reported": len(facts)})
        for fact in facts:
            for kind, suspect in sorted(suspects_in(fact, request["messages"][-1]["content"])):
                fate, quote = fate_of(suspect, fact, kept)
                counts.update([f"suspect {kind}s", f"suspects {fate}"])
                if fate == "got past":
                    print(f"{key}: “{suspect}” in “{fact['text']}”\n    quote: {quote}")
    for heading, count in sorted(counts.items()):
        print(f"{heading:30} {count:4}")
    print(f"Got past: {counts['suspects got past']}. The target is none that is a real invention.")
    return int(counts["suspects got past"] > 0 or counts["items answered"] < 30)


if __name__ == "__main__":
    sys.exit(main())
