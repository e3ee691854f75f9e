"""Notes what the monitors will want of an item while it is mined, so that they never read a mailbox again."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from memory.facts.fact import Source
from memory.facts.items import Item
from memory.facts.quotes import QUOTE_LIMIT
from memory.mining.attribution import Attribution
from memory.mining.whose_document_copy import CopyHolders, as_words
from memory.models import Clue
from memory.reading.reader import Reader
from memory.text.finding_amounts import has_money
from memory.text.sentences import sentences_in
from memory.text.shortening import shorten
from memory.text.word_list import names_any

MOST_QUOTES = 8  # in one clue, and as many names of attachments
LONGEST_TITLE = 100  # characters; a document's first line that is longer is no title
PHRASE_START = re.compile(r"(?=[,;] )")


class ClueText(NamedTuple):
    """What a clue says, before it is given its client and source."""

    kind: Clue.Kind
    about: list[str]  # titles and file names
    quotes: list[str]
    holder: str = ""  # of a copy that is not the sole client's; it is kept as the source's note


def clues_in(attribution: Attribution, source: Source, title: str, reader: Reader, *, age: timedelta) -> Iterator[Clue]:
    """Yield the unsaved clues of an item that is certainly one client's. `source` and `title` have been screened."""
    client = attribution.owners.certain
    if not client or attribution.item.unread:
        return
    for kind, about, quotes, holder in _find_clue_texts(attribution, client, title, reader, age):
        yield Clue(
            client_id=client,
            kind=kind,
            item=source.item,
            date=source.date,
            about="\n".join(about),
            quotes=[shorten(quote, QUOTE_LIMIT) for quote in quotes[:MOST_QUOTES]],
            data=source.but(note=holder).model_dump(mode="json"),
        )


def _find_clue_texts(
    attribution: Attribution, client: str, title: str, reader: Reader, age: timedelta
) -> Iterator[ClueText]:
    """Yield wishes about introductions, and then evidence of wealth, what the advisor has done or a copy received."""
    item = attribution.item
    rules = reader.rules
    yield from _wishes_about_introductions(attribution, reader)
    if attribution.sender.is_posing:  # what it brings is no evidence, and no copy of the client's papers
        return
    if item.kind == "document":
        yield from _evidence_of_wealth(item.new_text, title, reader)
        yield from _copies_in_a_scan(attribution, client, title, reader, age)
    elif attribution.book.is_advisor(item.sender):
        is_to_the_client = attribution.owners.certain in attribution.present
        if is_to_the_client and age.days <= rules.monitors.actions.look_back_days:
            yield from _deeds_of_the_advisor(attribution, title, reader)
    elif item.attachments and age.days <= rules.doc_expiry.copies.look_back_days:
        yield from _copies_by_holder(attribution, client, title, reader)


def _copies_by_holder(attribution: Attribution, client: str, title: str, reader: Reader) -> Iterator[ClueText]:
    """Yield a clue for each person whose papers the mail may bring, with the file names and words that are theirs."""
    item = attribution.item
    _, *file_names = _title_and_attachments(item, title, reader)
    claims = reader.done_claims_in(item.new_text)
    texts = [*(as_words([name]) for name in file_names), *claims]
    whole_mail = f"{item.subject}\n{item.new_text}"
    holders = CopyHolders(attribution, client, reader.rules).holders_by_text(texts, whole_mail)
    for holder in sorted(set(holders.values())):
        their_files = [name for name in file_names if holders.get(as_words([name])) == holder]
        their_claims = [claim for claim in claims if holders.get(claim) == holder]
        yield ClueText(Clue.Kind.COPY, [title, *their_files], their_claims, holder)


def _copies_in_a_scan(
    attribution: Attribution, client: str, title: str, reader: Reader, age: timedelta
) -> Iterator[ClueText]:
    """Yield a clue for each passport or card of the household in a scan, unless it is itself due for renewal."""
    item = attribution.item
    policy = reader.rules.doc_expiry
    if age.days > policy.copies.look_back_days:
        return
    due_until = item.at.date() + age + timedelta(days=policy.warn_days_before)
    for paper in item.identity_papers:
        holder = CopyHolders(attribution, client, reader.rules).holder_named(paper.holder)
        if holder is not None and paper.expires and paper.expires > due_until:
            yield ClueText(Clue.Kind.COPY, [title], _passing_the_screen([str(paper)], reader), holder)


def _wishes_about_introductions(attribution: Attribution, reader: Reader) -> Iterator[ClueText]:
    """Yield a clue for each block that puts someone off limits, or declines to make introductions."""
    policy = reader.rules.monitors.referrals
    cues = (*policy.off_limits, *policy.no_introductions)
    for part in attribution.new_blocks:
        if part.voice == "advisor" or not names_any(part.block.text, cues):
            continue
        sentences = [sentence.text for sentence in sentences_in(part.block.text)]
        wishes = []
        for index, sentence in enumerate(sentences):
            if names_any(sentence, cues):
                # "Please do not contact her" needs the sentence before it.
                in_context = sentences[max(index - 1, 0) : index + 1]
                wishes.append(" ".join(_passing_the_screen(in_context, reader)))
        yield ClueText(Clue.Kind.WISH, [], wishes)


def _evidence_of_wealth(text: str, title: str, reader: Reader) -> Iterator[ClueText]:
    """Yield a clue with a document's sums, if its title is that of a paper that shows a source of wealth."""
    policy = reader.rules.monitors.wealth
    first_line = text.strip().partition("\n")[0]
    if len(first_line) > LONGEST_TITLE:
        first_line = ""
    heading = as_words([title, first_line])
    kinds_of_paper: list[str] = []
    for component in policy.components:
        kinds_of_paper += component.documents
    if not names_any(heading, tuple(kinds_of_paper)) or names_any(heading, policy.never_evidence):
        return

    sums = []
    for sentence in sentences_in(text):
        if has_money(sentence.text):
            beginning = _cut_before_phrase_with(policy.never_a_sum, sentence.text)
            if has_money(beginning):
                sums.append(beginning)
    yield ClueText(Clue.Kind.PAPER, [title, reader.redact_title(first_line)], _passing_the_screen(sums, reader))


def _deeds_of_the_advisor(attribution: Attribution, title: str, reader: Reader) -> Iterator[ClueText]:
    """Yield a clue if the advisor writes that something has been done. Older words in a forward do not count."""
    deeds = []
    for part in attribution.new_blocks:
        if part.voice == "advisor" and not part.block.said_on:
            deeds += reader.done_claims_in(part.block.text)
    if deeds:
        yield ClueText(Clue.Kind.DEED, _title_and_attachments(attribution.item, title, reader), deeds)


def _title_and_attachments(item: Item, title: str, reader: Reader) -> list[str]:
    return [title, *map(reader.redact_file_name, item.attachments[:MOST_QUOTES])]


def _passing_the_screen(sentences: list[str], reader: Reader) -> list[str]:
    """Return those of the first few sentences in which nothing is excluded."""
    return [sentence for sentence in sentences[:MOST_QUOTES] if reader.redact(sentence) == sentence]


def _cut_before_phrase_with(words: tuple[str, ...], sentence: str) -> str:
    """Return the sentence up to the first phrase that has one of the words."""
    beginning = ""
    for phrase in PHRASE_START.split(sentence):
        if names_any(phrase, words):
            break
        beginning += phrase
    return beginning
