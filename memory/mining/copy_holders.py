"""Tells whose document a mail brings a copy of. Where that is in doubt it is nobody's, so the advisor still asks."""

import re

from memory.mining.attribution import Attribution
from memory.mining.name_words import Name, name_of, words_of
from memory.mining.who_is_who import CLIENT_ROLE
from memory.reading.ordinary_words import folded_ordinary_words
from memory.text import grammar
from memory.text.account_names import people_in
from memory.text.strings import fold
from memory.text.word_list import names_any
from policies.rulebook import Rulebook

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

        account_holders = [name_of(person) for person in people_in(book.names[client])]
        household = [name_of(member.name) for member in book.members_of([client]) if member.role != CLIENT_ROLE]
        self._known_words = {word for name in (*account_holders, *household) for word in name}
        self._holder_by_given_name = {name[0]: name[0] for name in (*account_holders, *household) if name}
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

    def sort(self, texts: list[str], whole_mail: str) -> dict[str, str]:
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
