"""Works out whom a question is about: the pinned client, one whom it names, or the whole book."""

import re
from collections import defaultdict
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models.fields.json import KT

from memory.access import active_clients_of, clients_of
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.models import Client
from memory.queries.facts import live_rows
from memory.reading.ordinary_words import ordinary_words
from memory.reading.questions.names import names_in_question
from memory.text import grammar
from memory.text.folding import fold, search_words
from memory.text.person_and_company_names import ENTITIES, LEGAL_FORMS
from memory.text.plain_spelling import before, flatten
from memory.text.question_words import KNOWS, MANY_CLIENTS, NO_SUBJECT, TITLE, WHO, speaks_of_somebody

STAND_IN = "client"  # takes the place of a client's name, which their own facts do not have
NAME_WORD = re.compile(r"[^\W\d_]{2,}")
LINK = re.compile(r"(?i)[ -]| (?:de|von|van|di|da|&|and|und|et|e) ")  # between the words of one name


@dataclass(frozen=True)
class Whom:
    """Whom a question is about. Without clients it is the book."""

    text: str  # the question without their names
    clients: tuple[str, ...] = ()
    may_be_the_book: bool = False  # it asks "who", and only the pin speaks for one client
    stranger: str = ""  # a name that is neither a client's nor on file


@dataclass(frozen=True)
class NameMention:
    """A run of words that are all in the names of the same clients."""

    start: int
    end: int
    clients: set[str]


def whom_of(user: User, text: str, pinned: Client | None) -> Whom:
    """Return whom the question is about. A name in it beats the pin."""
    names = dict(active_clients_of(user).values_list("pk", "name"))
    if pinned:
        names[pinned.id] = pinned.name
    flat = flatten(text)
    asks_who = bool(WHO.match(flat))
    asks_for_clients = MANY_CLIENTS.search(flat) and not (pinned and speaks_of_somebody(_without_cue(flat)))
    asks_who_knows = asks_who and KNOWS.search(flat) and not speaks_of_somebody(text)

    mentions = []
    if not (asks_for_clients or asks_who_knows):
        mentions = _clients_meant(_mentions_in(text, names), text, pinned)
    client_ids: set[str] = set()
    for mention in reversed(mentions):
        client_ids |= mention.clients
        text = text[: _start_with_title(mention, flat)] + STAND_IN + text[mention.end :]
    if pinned and not (client_ids or asks_for_clients or asks_who_knows):
        client_ids = {pinned.id}

    return Whom(
        text=text,
        clients=tuple(sorted(client_ids)),
        may_be_the_book=not mentions and not speaks_of_somebody(text),
        stranger=_stranger_in(text, user, client_ids),
    )


def _without_cue(flat: str) -> str:
    """Return the question up to its word for clients. "Has he sent us any clients?" has a pronoun there.

    "Anyone" is no such word beside a pronoun, wherever that stands: "Does anyone owe him money?".
    """
    if re.search(r"\bany(?:one|body)\b.*\b(?:him|her|his)\b", flat):
        return flat
    return MANY_CLIENTS.split(flat)[0]


def _mentions_in(text: str, names: dict[str, str]) -> list[NameMention]:
    """Return where the text has a client's id or name, or a part of a name that is not somebody else's."""
    clients_by_word = defaultdict(set)
    mentions = []
    for client_id, name in names.items():
        for part in search_words(name):
            clients_by_word[part].add(client_id)
        found = client_id in text and re.search(rf"(?<![\w.]){re.escape(client_id)}(?!\w|\.\d)", text)
        if found and (not client_id.isdigit() or len(client_id) > 4):
            mentions.append(NameMention(found.start(), found.end(), {client_id}))

    for word in NAME_WORD.finditer(text):
        folded = fold(word[0])
        clients = clients_by_word.get(folded) or clients_by_word.get(folded.removesuffix("s"), set())
        last = mentions[-1] if mentions else None
        if last and clients & last.clients and LINK.fullmatch(text, last.end, word.start()):
            if folded not in NO_SUBJECT:
                mentions[-1] = NameMention(last.start, word.end(), clients & last.clients)
        elif clients and _is_used_as_a_name(word, text):
            mentions.append(NameMention(word.start(), word.end(), clients))
    mentions.sort(key=lambda mention: mention.start)
    return [mention for mention in mentions if not _is_part_of_another_name(mention, text)]


def _is_used_as_a_name(word: re.Match[str], text: str) -> bool:
    """Return whether a word of a client's name is meant as one. "Baker" is, but "a baker" and "holding" are not."""
    flat = flatten(text)
    plain = flatten(word[0])
    if plain in NO_SUBJECT or plain in ENTITIES or plain in LEGAL_FORMS:
        return False
    if before(TITLE, flat, word.start()):
        return True
    if before(r"\b(?:an?|k?eine?[nmr]?|sein\w*|ihr\w*|his|her) ", flat, word.start()):
        return False
    return plain not in ordinary_words() or (word[0][0].isupper() and word.start() > 0)


def _is_part_of_another_name(mention: NameMention, text: str) -> bool:
    """Return whether a further name adjoins it, as in "Peter Landolt" where the client is Peter Frei."""
    for name in names_in_question(text):
        is_given_name = name.end() + 1 == mention.start and not name[0].endswith("s")
        is_surname = name.start() == mention.end + 1 and text[mention.end - 1] != "s"
        if (is_given_name or is_surname) and name[0][0].isupper():
            return True
    return False


def _clients_meant(mentions: list[NameMention], text: str, pinned: Client | None) -> list[NameMention]:
    """Return the mentions of those whom the question is about, as against those whom it only brings up."""
    if pinned is None:
        return mentions
    members = live_rows([pinned]).filter(field=HOUSEHOLD, status="current").values_list(KT("data__text"), flat=True)
    household = [set(search_words(member)) for member in members]
    meant = []
    for mention in mentions:
        words = set(search_words(text[mention.start : mention.end]))
        is_in_household = any(words <= member for member in household)
        if pinned.id in mention.clients:
            meant.append(NameMention(mention.start, mention.end, {pinned.id}))
        elif not is_in_household and not speaks_of_somebody(text[: mention.start]):
            meant.append(mention)
    return meant


def _start_with_title(mention: NameMention, flat: str) -> int:
    title = before(rf"(?:{TITLE})+(?:(?:de|von|van) )?|\b(?:de|von|van) (?=$)", flat, mention.start)
    if title and not grammar.PREPOSITIONS.issuperset(title[0].split()):
        return title.start()
    return mention.start


def _stranger_in(text: str, user: User, client_ids: set[str]) -> str:
    """Return a name in the question that no fact of these clients mentions. Across the book that needs no word."""
    if not client_ids:
        return ""
    rows = live_rows(clients_of(user).filter(pk__in=client_ids))
    unknown = []
    for name in names_in_question(text):
        word = search_words(name[0])[0]
        is_on_file = rows.filter(words__contains=word.removesuffix("s")) | rows.filter(data__said_by__icontains=word)
        if not is_on_file.exists():
            unknown.append(name[0].removesuffix("'s").removesuffix("’s"))
    return " ".join(unknown)
