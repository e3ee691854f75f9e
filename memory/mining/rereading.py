"""Reads old items again. It files statements alone: registers, clues and the mining log stay the refresh's."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from itertools import combinations
from pathlib import PurePath

from memory import service
from memory.access import Refused
from memory.check.answered_passages import rests_on_words_of
from memory.check.judge import ReaderUnavailable
from memory.facts.fact import Fact
from memory.facts.items import Item
from memory.mining.attribution import Attribution, Owners
from memory.mining.pipeline import PendingItem, Progress, read_items
from memory.mining.statement_to_fact import SOMEONE, with_owner_renamed
from memory.mining.who_is_who import Book
from memory.models import Mined, Removal, Unfiled
from memory.queries.table_access import latest_fact_rows_of
from memory.queries.unchecked import all_unfiled_cards
from memory.reading.reader import Reader
from memory.text import grammar
from memory.text.phrase_search import WORD

HELD_BACK = "held back"  # the heading under which a run counts the statements that a removal keeps out
MOST_CHOICES = 10  # clients among whom an earlier "Whose is this?" is looked for in every combination
CURRENCIES = grammar.words("chf eur usd gbp")  # in capitals, but no names


def reread(
    attributions: Sequence[Attribution], book: Book, reader: Reader, today: date, progress: Progress
) -> dict[Item, str]:
    """Record what earlier readings missed, and return the items that could not be read, each with the cause."""
    batch = _select_worth_reading(attributions)
    read_items(batch, reader, today)
    missed_by_client: dict[str, list[tuple[PendingItem, Fact]]] = defaultdict(list)
    for pending in batch:
        removals = RemovalsSince(pending, book)
        cards = _cards_about(pending, book)
        for owners, findings in pending.findings.items():
            statements = [fact for fact in findings.facts if not fact.key]
            allowed = [fact for fact in statements if removals.allow(fact, owners)]
            progress.tally[HELD_BACK] += len(statements) - len(allowed)
            client = _client_for(owners, pending, cards)
            if client in book.names:
                named = [with_owner_renamed(fact, SOMEONE, book.names[client]) for fact in allowed]
                missed_by_client[client] += [(pending, fact) for fact in named]
            elif not cards and not owners.certain:
                register_rows = []
                if not removals.exist:
                    register_rows = [fact for fact in findings.facts if fact.key]
                progress.tally["ask advisor"] += _ask_whose(pending, owners, allowed, register_rows)
    for client, missed in missed_by_client.items():
        reader.encode_ahead(fact for _, fact in missed)
        _record_missed(client, missed, reader, progress)

    failures = {}
    for pending in batch:
        if pending.failure:
            failures[pending.item] = pending.failure
        else:
            progress.read[pending.item.kind] += 1
    return failures


def _select_worth_reading(attributions: Sequence[Attribution]) -> list[PendingItem]:
    """Return the items that concern a client, the oldest first. Of copies and of a series, one is enough."""
    distinct: dict[frozenset[str], PendingItem] = {}
    for attribution in sorted(attributions, key=lambda attribution: attribution.item.at):
        if attribution.clients and not attribution.item.cancelled:
            pending = PendingItem(attribution)
            distinct.setdefault(pending.advisor_marks, pending)
    marks = [pending.mark for pending in distinct.values()]
    erased = set(Mined.objects.filter(scope=Mined.ERASED, mark__in=marks).values_list("mark", flat=True))
    return [pending for pending in distinct.values() if pending.mark not in erased]


class RemovalsSince:
    """The purges and erasures that came after an item. Remy does not keep the words that they removed."""

    def __init__(self, pending: PendingItem, book: Book) -> None:
        self._book = book
        later = Removal.of_further_words().filter(done_at__gte=_first_known(pending))
        self._purged = set(later.filter(kind=Removal.Kind.PURGE).values_list("client", flat=True))
        self._has_erasure = later.filter(kind=Removal.Kind.ERASURE).exists()

    @property
    def exist(self) -> bool:
        """Return whether there are any."""
        return bool(self._purged) or self._has_erasure

    def allow(self, fact: Fact, owners: Owners) -> bool:
        """Return whether the statement is sure to bring nothing back."""
        if not self._purged.isdisjoint(owners.clients):
            return False
        if not self._has_erasure:
            return True
        if not owners.certain:  # the erasure may have taken its card away
            return False
        known_names = [self._book.names[owners.certain], self._book.advisor.get_full_name()]
        return not _may_name_others(fact, known_names)


def _first_known(pending: PendingItem) -> datetime:
    """Return the item's own time, or that of its first reading if a file has been touched or an event lies ahead."""
    readings = Mined.objects.filter(mark__in=[pending.mark, *pending.advisor_marks]).values_list("at", flat=True)
    return min([pending.item.at, *readings])


def _may_name_others(fact: Fact, known_names: list[str]) -> bool:
    """Return whether the fact has an address, or a capitalised word that is not known to be harmless."""
    text = " ".join([fact.in_full, fact.person, fact.said_by, fact.source.quote])
    if fact.source.kind in ("document", "transcript", "whatsapp"):  # a file's name can have a person's in lower case
        file_name = fact.source.ref.rpartition(">")[2]
        text += " " + PurePath(file_name).stem.title()
    harmless = (
        set(grammar.words_in(" ".join(known_names))) | grammar.LITTLE | grammar.CAPITALISED_NON_NAMES | CURRENCIES
    )
    for word in WORD.findall(text):
        if word[0].isupper() and not harmless.issuperset(grammar.words_in(word)):
            return True
    return "@" in text


def _cards_about(pending: PendingItem, book: Book) -> list[Unfiled]:
    """Return the item's "Whose is this?" cards. An earlier reader may have offered other clients than today's."""
    groups = [owners.clients for owners in pending.findings]
    groups += [part.owners.clients for part in pending.attribution.blocks]
    clients = sorted(pending.attribution.clients.union(*groups))[:MOST_CHOICES]
    for size in range(1, len(clients) + 1):
        groups += map(frozenset, combinations(clients, size))
    ids = {Unfiled.id_of(book.advisor, group, pending.mark) for group in groups}
    return list(all_unfiled_cards().in_bulk(ids).values())


def _client_for(owners: Owners, pending: PendingItem, cards: list[Unfiled]) -> str:
    """Return whose the statements are, by the advisor's answer where they were asked. Empty if that is not settled."""
    if owners.certain in pending.attribution.present or not cards:
        return owners.certain or ""
    fitting = [card for card in cards if set(card.choices) == owners.clients]
    if not fitting:
        fitting = [card for card in cards if not owners.clients.isdisjoint(card.choices)]
    if not fitting:
        return owners.certain or ""
    answers = {card.answer for card in fitting}
    if len(answers) == 1 and answers <= owners.clients:
        return answers.pop()
    return ""


def _ask_whose(pending: PendingItem, owners: Owners, statements: list[Fact], register_rows: list[Fact]) -> int:
    """Make a card for the statements that none of the possible clients has on file, and return how many were made."""
    if not statements:
        return 0
    rows = latest_fact_rows_of(owners.clients).filter(key="")
    on_file = [row.fact for row in rows]
    missed = [fact for fact in statements if not rests_on_words_of(on_file, fact, is_reread=True)]
    if not missed:
        return 0
    Unfiled.of(pending.attribution.book.advisor, owners.clients, [*missed, *register_rows], pending.mark).save()
    return 1


def _record_missed(client: str, missed: list[tuple[PendingItem, Fact]], reader: Reader, progress: Progress) -> None:
    """Write a client's missed facts in one revision. If that fails, their items get the cause."""
    if not missed:
        return
    try:
        progress.tally += service.record_missed(client, [fact for _, fact in missed], judge=reader)
    except (ReaderUnavailable, Refused) as error:
        for pending, _ in missed:
            pending.failure = str(error)
