"""Finds the mails that brought a copy of a document in the register, and tells whose each copy is.

Where that is in doubt the copy is nobody's, so the advisor still asks for one.
"""

import re

from memory.facts.fact import COPY_RECEIVED, Fact, Source
from memory.mining.attribution import Attribution
from memory.mining.who_is_who import CLIENT_ROLE
from memory.models import Client, Clue
from memory.reading.ordinary_words import folded_ordinary_words
from memory.text import grammar
from memory.text.folding import fold
from memory.text.person_and_company_names import Name, holders_of, is_company, name_of, words_of
from memory.text.word_list import names_any
from policies.rulebook import Rulebook
from policies.rules.doc_expiry import Copies

THE_CLIENT = ""  # the holder, if it is the account's only one
# These are in English, German, French and Italian.
RELATIVES = re.compile(
    r"\b(?:wife|husband|spouse|partner(?:in)?|fiancee?|son|daughter|child|children|kid|mother|father|brother|sister"
    r"|(?:mein|sein|ihr)\w* (?:frau|mann)|ehefrau|ehemann|gatt\w+|sohn|tochter|kind(?:es|ern?)|mutter|vater"
    r"|femme|mari|epouse|epoux|conjointe?|fils|fille|enfant|mere|pere"
    r"|moglie|marito|coniuge|figli[oa]?|madre|padre)(?:e?s)?\b"
)
ANOTHERS = grammar.words("his her hers their ihr ihren ihres sein seinen seines sa ses suo sua")
MINE = grammar.words("my mein meine meinen meines meiner meinem mon ma mio mia")
POSSESSIVE = re.compile(r"\b(?!(?:here|there|it|that|let|today)['’])(\w+)['’]s\b")
CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][a-zß-ÿ]{2,}")
FILE_SUFFIX = re.compile(r"\.\w+$")
FILE_WORDS = grammar.words("img kopie copie copia swiss")  # no names, though the ordinary words lack them

# An underscore, or the place where a capital or a digit follows a small letter.
WORD_BREAK_IN_FILE_NAME = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])")


class CopyHolders:
    """Reads the sentences and file names of one mail that is certainly one client's.

    A holder is `THE_CLIENT`, or the given name of a joint holder or household member.
    """

    def __init__(self, attribution: Attribution, client: str, rules: Rulebook) -> None:
        book = attribution.book
        self._is_company = client in book.companies
        self._document_names: tuple[str, ...] = ()
        for kind in rules.doc_expiry.copies.names:
            self._document_names += (kind.document, *kind.also_named)

        account_holders = [name_of(person) for person in holders_of(book.names[client])]
        household = [name_of(member.name) for member in book.members_of([client]) if member.role != CLIENT_ROLE]
        self._known_words: set[str] = set()
        self._holder_by_given_name: dict[str, str] = {}
        for name in (*account_holders, *household):
            self._known_words.update(name)
            if name:
                self._holder_by_given_name[name[0]] = name[0]
        self._sole_holder = None
        if len(account_holders) == 1 and account_holders[0]:
            self._sole_holder = THE_CLIENT
            self._holder_by_given_name[account_holders[0][0]] = THE_CLIENT

        self._sender = None
        self._is_from_the_family = False
        senders = attribution.sender.members
        if len(senders) == 1:
            [member] = senders
            self._sender = self._only_holder_in(words_of(member.name))
            self._is_from_the_family = member.role not in rules.schema.spokespeople

    def holders_by_text(self, texts: list[str], whole_mail: str) -> dict[str, str]:
        """Return the holder of each text that has one. `whole_mail` has the subject and the new words."""
        if self._is_company:
            return dict.fromkeys(texts, THE_CLIENT)
        presumed = self._presumed_holder(texts, whole_mail)
        holders = {text: self._holder_of(text, presumed) for text in texts}
        return {text: holder for text, holder in holders.items() if holder is not None}

    def holder_named(self, name: str) -> str | None:
        """Return the holder whom a passport names, by a surname on file and their first given name."""
        words = words_of(name)
        if len(words) < 2 or words[-1] not in self._known_words:
            return None
        return self._holder_by_given_name.get(words[0])

    def _presumed_holder(self, texts: list[str], whole_mail: str) -> str | None:
        """Return whose a copy is if its own words do not say. It is nobody's if the mail speaks of anyone else."""
        presumed = self._sender if self._is_from_the_family else self._sole_holder
        everything = "\n".join([whole_mail, *texts])
        if RELATIVES.search(fold(everything)) or self._holders_in(words_of(everything)) - {presumed}:
            return None
        if any(self._is_anothers(text) for text in texts if names_any(text, self._document_names)):
            return None
        return presumed

    def _holder_of(self, text: str, presumed: str | None) -> str | None:
        words = words_of(text)
        if self._is_anothers(text):
            return None
        if self._holders_in(words):
            return self._only_holder_in(words)
        if not MINE.isdisjoint(words):
            return self._sender
        return presumed

    def _is_anothers(self, text: str) -> bool:
        """Return whether the text points to a relative, a "his" or "her", or a name that is not on file."""
        folded = fold(text)
        if RELATIVES.search(folded) or not ANOTHERS.isdisjoint(words_of(text)):
            return True
        if not self._known_words.issuperset(POSSESSIVE.findall(folded)):
            return True
        start = 0 if FILE_SUFFIX.search(text) else 1  # a sentence's first word has a capital anyway
        return any(map(self._may_be_a_strangers_name, CAPITALISED.findall(text, start)))

    def _may_be_a_strangers_name(self, word: str) -> bool:
        folded = fold(word)
        is_familiar = folded in self._known_words or folded in FILE_WORDS or folded in folded_ordinary_words()
        return not is_familiar and not names_any(word, self._document_names)

    def _holders_in(self, words: Name) -> set[str]:
        """Return the holders whose given name is among the words, also as a German genitive."""
        by_given_name = self._holder_by_given_name
        return {holder for name, holder in by_given_name.items() if name in words or f"{name}s" in words}

    def _only_holder_in(self, words: Name) -> str | None:
        holders = self._holders_in(words)
        return holders.pop() if len(holders) == 1 else None


def as_words(names: list[str]) -> str:
    """Join titles and file names into one text, in which `SaleAgreement_2019.pdf` is `Sale Agreement 2019.pdf`."""
    return WORD_BREAK_IN_FILE_NAME.sub(" ", " / ".join(names))


def copies_by_mail(
    document: Fact, client: Client, household: list[Fact], mails: list[Clue], policy: Copies
) -> list[Source]:
    """Return a source for each of the mails that brought a copy of the document, for the person who holds it."""
    holder = _holder_of(document, client, household)
    return _copies_of(document, [mail for mail in mails if mail.source.note == holder], policy)


def _holder_of(document: Fact, client: Client, household: list[Fact]) -> str | None:
    """Return whose document the register says it is, as a clue names them. Return None if that is in doubt."""
    if is_company(client.name):
        return THE_CLIENT
    people = {name_of(person) for person in holders_of(client.name)}
    is_joint = len(people) > 1
    others = {name_of(member.text) for member in household} - people
    if is_joint:
        others |= people
    named = {name[0] for name in others if name} & set(words_of(document.text))
    if len(named) == 1:
        return named.pop()
    if named or RELATIVES.search(fold(document.text)):
        return None
    return THE_CLIENT


def _copies_of(document: Fact, mails: list[Clue], policy: Copies) -> list[Source]:
    """Return a source for each mail that names the document, in its text or in an attachment's name."""
    names = _names_of(document, policy)
    copies = []
    for mail in mails:
        file_names = mail.about.split("\n")[1:]  # the first line is the subject
        quotes = [quote for quote in mail.quotes if names_any(quote, names)]
        quotes += [file_name for file_name in file_names if names_any(as_words([file_name]), names)]
        if quotes:
            copies.append(mail.source.but(quote=quotes[0], note=COPY_RECEIVED))
    return copies


def _names_of(document: Fact, policy: Copies) -> tuple[str, ...]:
    """Return the document's name in the register, and the policy's other names for its kind."""
    names = [document.text]
    for kind in policy.names:
        spellings = (kind.document, *kind.also_named)
        if names_any(document.text, spellings):
            names += spellings
    return tuple(names)
