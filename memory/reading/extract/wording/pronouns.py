"""Puts a name in place of initials, or of a "he" or "she" that opens a statement, if only one person can be meant."""

import re

from memory.reading.extract.values.words_for_enums import names_a_relationship
from memory.reading.proper_names import named_in
from memory.reading.statements import Correspondence, Excerpt
from memory.text import grammar
from memory.text.numbers import find_numerals
from memory.text.sentences import sentence_texts

# "Sie" and "Il" are missing, since they also mean "you" and "it".
SUBJECT = re.compile(r"^(?:He|She|Er|Elle)(?= |'s )")
OPENING_PRONOUN = re.compile(r"^(?:He|She|Er|Sie|Il|Elle)(?= (?:is|ist|est|was|has|hat|a)\b|'s )")
MALE = re.compile(r"\b(?:Mr|Herrn?|Monsieur|[Hh]e|[Hh]is|him|[Ee]r|ihm)\b")
FEMALE = re.compile(r"\b(?:Mrs|Ms|Frau|Madame|Mme|[Ss]he|[Hh]er|[Ee]lle)\b")
FULL_NAME = re.compile(r"[A-ZÀ-Þ][\w'’-]+ (?:(?:van|von|de) )?[A-ZÀ-Þ][\w'’-]+")


def with_names(text: str, first: Excerpt, item: Correspondence) -> str:
    """Return a note or somebody else's words with the client's name. `first` is where the statement begins."""
    passage = item.passages[first.passage]
    if passage.voice not in ("note", "other") or passage.role in ("turn", "quoted"):
        return text
    # Among several clients, one's full name must not reach another's memory.
    client = item.clients[0] if len(item.clients) == 1 else ""
    people = [name for name in (client, item.advisor) if FULL_NAME.fullmatch(name)]
    if passage.voice == "note":
        text = _with_initials_in_full(text, people)
    pronoun = SUBJECT.match(text)
    if pronoun and client in people and _means_the_client(pronoun[0], first, item):
        return client + text[pronoun.end() :]
    return text


def without_the_occasion(text: str) -> str:
    """Shorten "Ada Roth came to lunch. She is my oldest friend." to "Ada Roth is my oldest friend."."""
    occasion, *rest = sentence_texts(text) or [""]
    names = grammar.names_from_the_start(occasion)
    if not rest or len(names) != 1 or not FULL_NAME.fullmatch(names[0]):
        return text
    is_only_the_name = occasion.rstrip(".") == names[0]
    is_an_occasion = names_a_relationship(rest[0]) and not names_a_relationship(occasion)
    if find_numerals(occasion) or not (is_only_the_name or is_an_occasion):
        return text
    in_full = re.sub(r"^(He|She)'s(?= (?:my|our|an?|the) )", r"\1 is", rest[0]).replace("C'est ", "Il est ", 1)
    named = OPENING_PRONOUN.sub(lambda _: names[0], in_full)
    if not named.startswith(names[0]):
        return text
    return " ".join([named, *rest[1:]])


def _with_initials_in_full(text: str, people: list[str]) -> str:
    """Write out the initials that only one of the people has, where they open a clause as its subject."""
    initials = [name[0] + name.split()[-1][0] for name in people]
    for letters, name in zip(initials, people, strict=True):
        if initials.count(letters) == 1:
            text = re.sub(rf"(?:^|(?<=[.,:;>] )){letters}(?=:? [a-zà-ÿ])", name, text)
    return text


def _means_the_client(pronoun: str, first: Excerpt, item: Correspondence) -> bool:
    """Return whether the words before the statement name the client, and neither another name nor a relative since."""
    texts = [passage.text for passage in item.passages[: first.passage]]
    texts.append(item.passages[first.passage].text[: first.start])
    before = " ".join(texts)
    mentions = list(re.finditer("|".join(rf"\b{re.escape(part)}\b" for part in item.clients[0].split()), before))
    if not mentions:
        return False
    other_sex = FEMALE if pronoun in ("He", "Er") else MALE
    if other_sex.search(before) or before[mentions[-1].end() :].startswith(("'s", "’s")):
        return False
    sentence = sentence_texts(before[: mentions[-1].end()])[-1]
    since = sentence + before[mentions[-1].end() :]
    others = named_in(since) - named_in(f"{item.clients[0]} and {item.advisor}, Mr, Mrs, Ms, Herr, Frau, Mme")
    return not others and not names_a_relationship(since)
