"""What the monitors will want of an item is noted while it is mined, so that they never read a mailbox again."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile

from memory.facts.fact import QUOTE_LIMIT, Source
from memory.mining.attribution import Attribution
from memory.models import Clue
from memory.reading.extract.figures import has_money
from memory.reading.reader import Reader
from memory.text.sentences import sentences_in
from memory.text.strings import shorten
from memory.text.word_list import names_any

MOST_QUOTES, LONGEST_TITLE = 8, 100


def clues_in(whose: Attribution, source: Source, title: str, reader: Reader, *, age: timedelta) -> Iterator[Clue]:
    """`source` and `title` have been screened. Only an item that is certainly one client's leaves any."""
    item, rules = whose.item, reader.rules
    client = whose.owners.certain
    if not client or item.unread:
        return

    def clue(kind: Clue.Kind, about: list[str], quotes: list[str]) -> Clue:
        return Clue(
            client_id=client,
            kind=kind,
            item=source.item,
            date=source.date,
            about="\n".join(about),
            quotes=[shorten(quote, QUOTE_LIMIT) for quote in quotes[:MOST_QUOTES]],
            data=source.model_dump(mode="json"),
        )

    def screened(sentences: list[str]) -> list[str]:
        return [sentence for sentence in sentences[:MOST_QUOTES] if reader.redact(sentence) == sentence]

    def heading() -> list[str]:
        return [title, *map(reader.redact_file_name, item.attachments[:MOST_QUOTES])]

    text = item.new_text
    parts = [part for part in whose.blocks if not part.block.quoted]
    cues = (*rules.monitors.referrals.off_limits, *rules.monitors.referrals.no_introductions)
    for part in (part for part in parts if part.voice != "advisor" and names_any(part.block.text, cues)):
        said = [sentence.text for sentence in sentences_in(part.block.text)]
        # "Please do not contact her" needs the sentence before it.
        wishes = [" ".join(screened(said[max(n - 1, 0) : n + 1])) for n, one in enumerate(said) if names_any(one, cues)]
        yield clue(Clue.Kind.WISH, [], wishes)
    if whose.sender.is_posing:  # what it brings is no evidence, and no copy of the client's papers
        return
    if item.kind == "document":
        first, policy = text.strip().partition("\n")[0], rules.monitors.wealth
        about = [title, first if len(first) <= LONGEST_TITLE else ""]
        kinds = tuple(word for component in policy.components for word in component.documents)
        if names_any(as_words(about), kinds) and not names_any(as_words(about), policy.never_evidence):
            sums = [_up_to(policy.never_a_sum, one.text) for one in sentences_in(text) if has_money(one.text)]
            yield clue(Clue.Kind.PAPER, [title, reader.redact_title(about[1])], screened(list(filter(has_money, sums))))
    elif whose.book.is_advisor(item.sender):
        if client in whose.present and age.days <= rules.monitors.actions.look_back_days:
            own = (part.block for part in parts if part.voice == "advisor" and not part.block.said_on)
            if deeds := [deed for block in own for deed in reader.done_claims_in(block.text)]:
                yield clue(Clue.Kind.DEED, heading(), deeds)
    elif item.attachments and age.days <= rules.doc_expiry.copies.look_back_days:
        yield clue(Clue.Kind.COPY, heading(), reader.done_claims_in(text))


def _up_to(words: tuple[str, ...], sentence: str) -> str:
    """Without the first phrase that has one of the words, and all after it."""
    phrases = takewhile(lambda phrase: not names_any(phrase, words), re.split(r"(?=[,;] )", sentence))
    return "".join(phrases)


def as_words(names: list[str]) -> str:
    """File names too: `SaleAgreement_2019.pdf`."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z\d])", " ", " / ".join(names))
