"""This module tells whether the words of a mail or a file have had their answer, in a fact that quotes them."""

from collections.abc import Iterable

from memory.facts.fact import Fact, Source
from memory.facts.quotes import says_no_more, share_words


def rests_on_words_of(facts: Iterable[Fact], new: Fact, *, is_reread: bool) -> bool:
    """Return whether one of the facts quotes the same words of the same item, in a longer or a shorter quote."""
    new_source = new.source
    came_by_mail = _has_message_id(new_source) or new_source.kind == "email"
    # Outside a reread, a file, an event or a chat message comes again only because it has changed.
    was_edited = not is_reread and not came_by_mail
    are_same_words = says_no_more if was_edited else share_words
    for fact in facts:
        for source in fact.sources:
            if _quotes_same_item(source, new_source) and are_same_words(new_source.quote, source.quote):
                return True
    return False


def _quotes_same_item(source: Source, new_source: Source) -> bool:
    """Return whether a stored source is a quote from the new source's item, and no monitor's note."""
    if source.note or not source.quote or not source.is_from_item_of(new_source):
        return False
    if new_source.kind == "email" and not _has_message_id(new_source):
        return source.date == new_source.date  # All such mails of one mailbox go by the name of its file.
    return True


def _has_message_id(source: Source) -> bool:
    return source.ref.startswith("<")
