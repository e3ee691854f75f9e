"""Works out which client each part of a note is about. The pinned client is only the default."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from memory.mining.who_is_who import Book
from memory.queries.who_owes_a_task import WORDS_FOR_THE_CLIENT
from memory.reading.ordinary_words import folded_ordinary_words
from memory.text import grammar
from memory.text.folding import fold
from memory.text.person_and_company_names import TITLES, name_of, words_of
from memory.text.plain_spelling import flatten
from memory.text.sentences import sentences_in

# What can stand before the client's name at the start of a note: "Call with", "Lunch today with", "Re:".
LEAD_INS = TITLES | grammar.words(
    "call called phoned rang lunch dinner coffee meeting met saw spoke talked visit visited mail email note today "
    "yesterday just had a the with to from re about for on anruf telefonat gespräch termin besuch mittagessen heute "
    "hat angerufen gestern mit von bei appel déjeuner visite avec de chez telefonata pranzo incontro con da di"
)
HEADING = re.compile(r"[^,:]+[,:] (?!who\b|which\b)")


@dataclass
class NotePart:
    """Lines of a note that belong together, with whom they may be about. They are certain of one client at most."""

    text: str
    clients: set[str]
    is_certain: bool


def parts_of_note(note: str, book: Book, pinned_id: str | None) -> list[NotePart]:
    """Split a note before each line that opens with another client's name, and find whom each part is about."""
    lines_by_subject: list[tuple[set[str], list[str]]] = []
    for line in note.splitlines():
        subject = _clients_opening(line, book, pinned_id)
        if not lines_by_subject or (subject and subject != lines_by_subject[-1][0]):
            lines_by_subject.append((subject, []))
        if subject:
            line = _without_heading(line)
        lines_by_subject[-1][1].append(line)

    parts = []
    for subject, lines in lines_by_subject:
        parts.append(_part_about(subject, "\n".join(lines), book, pinned_id))
    return parts


def names_in_households(clients: Iterable[str], book: Book) -> set[str]:
    """Return the given names and surnames, folded, of these clients and their households."""
    names: set[str] = set()
    for member in book.members_of(clients):
        names.update(name_of(member.name))
    return names


def _clients_opening(line: str, book: Book, pinned_id: str | None) -> set[str]:
    """Return the clients whose full name or surname opens the line, as in "Lindemann called"."""
    name = _opening_name(line)
    clients = book.named_in(name)
    if len(name_of(name)) == 1:
        clients = book.spoken_of(name.lower())  # in small letters, only a surname counts
    if not pinned_id or not name:
        return clients
    is_of_the_household = names_in_households([pinned_id], book).issuperset(name_of(name))
    if pinned_id in clients or (is_of_the_household and not clients):
        return {pinned_id}
    return clients


def _opening_name(line: str) -> str:
    """Return the capitalised words after any lead-in, or else the first word there."""
    written = [word.removesuffix("'s").removesuffix("’s") for word in grammar.WORD.findall(line)]
    rest = list(dropwhile(lambda word: flatten(word) in LEAD_INS, written))
    capitalised = takewhile(lambda word: word.istitle() and flatten(word) not in grammar.LITTLE, rest)
    return " ".join(capitalised) or " ".join(rest[:1])


def _without_heading(line: str) -> str:
    """Drop a first clause that only says who got in touch, such as "Lindemann called,". It is no part of any fact."""
    heading = HEADING.match(line)
    if heading is None:
        return line
    name = words_of(_opening_name(line))
    other_words = [word for word in grammar.words_in(heading[0]) if fold(word) not in name]
    if other_words and LEAD_INS.issuperset(other_words):
        return line[heading.end() :]
    return line


def _part_about(subject: set[str], text: str, book: Book, pinned_id: str | None) -> NotePart:
    """Return the part with everyone whom it may be about. Any client named beside its subject makes it uncertain."""
    clients = subject | book.named_in(text)
    if pinned_id and not subject:
        clients.add(pinned_id)
    if not clients:
        return NotePart(text, book.hinted_in(text, ()), is_certain=False)

    # A lone name counts where a sentence opens with it, unless it is in the household that the note is about.
    own_names = names_in_households(clients, book)
    for sentence in sentences_in(text):
        name = _opening_name(sentence.text)
        if not own_names.issuperset(words_of(name)):
            clients |= book.hinted_in(name, ())
    is_about_a_stranger = not subject and _has_a_strangers_heading(text)
    return NotePart(text, clients, is_certain=len(clients) == 1 and not is_about_a_stranger)


def _has_a_strangers_heading(text: str) -> bool:
    """Return whether a note that opens with no client says who got in touch by name, as in "Lindemann called,"."""
    name = _opening_name(text)
    if flatten(name) in grammar.LITTLE | WORDS_FOR_THE_CLIENT:
        return False
    is_a_name = name.istitle() and not folded_ordinary_words().issuperset(words_of(name))
    return is_a_name and _without_heading(text) != text
