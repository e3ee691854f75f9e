"""What a purge leaves of each thing that Remy stores: of its facts a tombstone, and of its phrases a mark."""

from collections.abc import Collection, Iterable

from memory.check.question import Question
from memory.facts.fact import Fact, Source
from memory.facts.phrases import Phrases
from memory.facts.text import REMOVED, digest
from memory.store.journal import Change


def fingerprint(source: Source) -> str:
    """What a tombstone keeps of a source, so that it is not mined again."""
    return digest(source.item)[:16]


class Eraser:
    def __init__(self, states: Iterable[Fact], phrases: Phrases, barred: Collection[str]) -> None:
        """`states` are all that the purged facts have had. The rows of those in `barred` are not synced again."""
        self.phrases, self._barred = phrases, barred
        states = list(states)
        self.gone, self._values = {fact.id for fact in states}, set(map(str, states))

    def fact(self, fact: Fact) -> Fact:
        if fact.id in self.gone:
            return fact if fact.status == "purged" else self._tombstone(fact)
        remove = self.phrases.remove
        return fact.but(
            text=remove(fact.text),
            person=remove(fact.person),
            said_by=remove(fact.said_by),
            cells={name: remove(value) for name, value in fact.cells.items()},
            sources=tuple(map(self._source, fact.sources)),
        )

    def change(self, change: Change) -> Change:
        remove = self.phrases.remove
        if change.fact in self.gone:
            in_own_words = change.what.startswith(("forgot", "signed"))  # the reason that a person gave
            return change.but(value=REMOVED, source="", because="" if in_own_words else remove(change.because))
        return change.but(value=remove(change.value), source=remove(change.source), because=remove(change.because))

    def question(self, question: Question) -> Question:
        why, is_gone = question.evaluation, question.new in self.gone
        cleaned = why.but(
            new=REMOVED if is_gone else self.phrases.remove(why.new),
            source=REMOVED if is_gone else self.phrases.remove(why.source),
            stored=REMOVED
            if question.stored in self.gone or why.stored in self._values
            else self.phrases.remove(why.stored),
        )
        answers = (
            one.but(note=REMOVED if is_gone else self.phrases.remove(one.note)) if one.role else one
            for one in question.answers
        )
        return question.but(evaluation=cleaned, answers=tuple(answers))

    def _source(self, source: Source) -> Source:
        """A link with a word taken out would lead nowhere."""
        ref, quote, link = map(self.phrases.remove, (source.ref, source.quote, source.link))
        return source.but(ref=ref, quote=quote, link=link if (ref, link) == (source.ref, source.link) else "")

    def _tombstone(self, fact: Fact) -> Fact:
        return Fact(
            **fact.model_dump(include={"id", "page", "topic", "field", "part", "date", "learned", "basis", "origin"}),
            key=fact.key if fact.id in self._barred else "",
            text=REMOVED,
            status="purged",
            sources=tuple(Source(kind=one.kind, ref=fingerprint(one), date=one.date) for one in fact.sources),
        )
