"""What a removal leaves of each thing that Remy stores: of a purged fact a tombstone, and of cut words a mark."""

from collections.abc import Callable, Collection, Iterable
from typing import Self

from memory.check.question import Question
from memory.facts.fact import Fact, Source, Value
from memory.store.changes import Action, Change
from memory.text.phrases import Span, without
from memory.text.strings import REMOVED, digest, search_words

# It is given a place, a slot and the text there, and returns what is left of the text. A place is a fact's id, and
# covers its states, its cards and its lines of the log. Other lines of the log are in the place "revision N".
Reword = Callable[[str, str, str], str]
# Each free text of a source. Its note is one of Remy's own few wordings.
SOURCE_TEXTS = [name for name, field in Source.model_fields.items() if field.annotation is str and name != "note"]


class Cut(Value):
    """Where words are taken out of one text. It finds that text again in an older copy, and holds none of it."""

    length: int
    spans: tuple[Span, ...]
    check: str  # a short digest of the slot and of what is left, so the words cannot be guessed from it

    @classmethod
    def of(cls, slot: str, text: str, spans: Iterable[Span]) -> Self:
        spans = tuple(spans)
        return cls(length=len(text), spans=spans, check=digest(slot, without(text, spans))[:4])

    def fits(self, slot: str, text: str) -> bool:
        return len(text) == self.length and Cut.of(slot, text, self.spans) == self


def after_cuts(cuts: Iterable[Cut], slot: str, text: str) -> str:
    """Return what is left of a text after those of the cuts that were made for it."""
    return without(text, (span for cut in cuts if cut.fits(slot, text) for span in cut.spans))


def fingerprint(source: Source) -> str:
    """What a tombstone keeps of a source, so that it is not mined again."""
    return digest(source.item)[:16]


def passage_print(source: Source) -> str:
    """Return what a tombstone keeps in its place, if the rest of the source may still be mined."""
    return f"{fingerprint(source)} {digest(source.item, search_words(source.quote))[:4]}"


class Eraser:
    def __init__(
        self, reword: Reword, states: Iterable[Fact] = (), barred: Collection[str] = (), spared: Collection[str] = ()
    ) -> None:
        """`states` are all that the purged facts have had. The rows of those in `barred` are not synced again.

        Of the sources of those in `spared`, only the quoted passage is not mined again.
        """
        states = list(states)
        self.gone = {fact.id for fact in states}
        self._values = set(map(str, states))
        self._sources = {str(source) for fact in states for source in fact.sources}
        self._reword = reword
        self._barred = barred
        self._spared = spared

    def fact(self, fact: Fact) -> Fact:
        if fact.id in self.gone:
            return fact if fact.status == "purged" else self._tombstone(fact)
        return fact.but(
            text=self._reword(fact.id, "text", fact.text),
            person=self._reword(fact.id, "person", fact.person),
            said_by=self._reword(fact.id, "speaker", fact.said_by),
            caution=self._reword(fact.id, "caution", fact.caution),
            cells={name: self._reword(fact.id, f"cell {name}", value) for name, value in fact.cells.items()},
            sources=tuple(self._source(fact.id, number, source) for number, source in enumerate(fact.sources)),
        )

    def change(self, change: Change, revision: int) -> Change:
        place = change.fact or f"revision {revision}"
        because = self._reword(place, "reason", change.because)
        if change.fact in self.gone:
            in_own_words = change.action in (Action.FORGOT, Action.SIGNED)  # the reason that a person gave
            names_its_source = any(source in change.because for source in self._sources)
            return change.but(value=REMOVED, source="", because="" if in_own_words or names_its_source else because)
        return change.but(
            value=self._reword(place, "log value", change.value),
            source=self._reword(place, "log source", change.source),
            because=because,
        )

    def question(self, question: Question) -> Question:
        why = question.evaluation
        is_gone = question.new in self.gone
        if is_gone:
            why = why.but(new=REMOVED, source=REMOVED)
        else:
            why = why.but(
                new=self._reword(question.new, "card new", why.new),
                source=self._reword(question.new, "card source", why.source),
            )
        if question.stored in self.gone or (not question.stored and why.stored in self._values):
            why = why.but(stored=REMOVED)
        else:
            why = why.but(stored=self._reword(question.stored or question.new, "card stored", why.stored))
        answers = []
        for answer in question.answers:
            if answer.role:
                answer = answer.but(note=REMOVED if is_gone else self._reword(question.new, "reason", answer.note))
            answers.append(answer)
        return question.but(evaluation=why, answers=tuple(answers))

    def _source(self, place: str, number: int, source: Source) -> Source:
        left = {
            name: self._reword(place, f"{name} {number} {source.date}", getattr(source, name)) for name in SOURCE_TEXTS
        }
        if (left["ref"], left["link"]) != (source.ref, source.link):  # a link with a word taken out would lead nowhere
            left["link"] = ""
        return source.but(**left)

    def _tombstone(self, fact: Fact) -> Fact:
        print_of = passage_print if fact.id in self._spared else fingerprint
        return Fact(
            **fact.model_dump(include={"id", "page", "topic", "field", "part", "date", "learned", "basis", "origin"}),
            key=fact.key if fact.id in self._barred else "",
            text=REMOVED,
            status="purged",
            sources=tuple(Source(kind=one.kind, ref=print_of(one), date=one.date) for one in fact.sources),
        )
