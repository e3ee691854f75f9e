"""Same, different or new? A wrong "same" would hide a conflict, so it has to be shown."""

from collections.abc import Sequence

from memory.check.evaluation import Match, Relation
from memory.facts.fact import Fact
from memory.facts.text import fold
from memory.reading.likeness import Side, pair_features, typed_values
from memory.reading.model import Model

SAME_FROM, DIFFERENT_FROM, RELATED_FROM, SIMILAR_FROM = 0.62, 0.3, 0.5, 0.35


class Matcher:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._sides: dict[object, Side] = {}

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        self._model.encode(map(wording_of, [new, *known]))
        rated = [(*self._rate(new, fact), fact) for fact in known]
        rated.sort(key=lambda one: -one[1])
        matches = [Match(relation, fact) for relation, _, fact in rated if relation]
        # A repeat of a further fact must not hide a conflict with a nearer one.
        if matches and matches[0].relation == "different":
            return [match for match in matches if match.relation != "same" or match.fact.status != "current"]
        return matches

    def _rate(self, new: Fact, stored: Fact) -> tuple[Relation | None, float]:
        ours, theirs = self._side(new), self._side(stored)
        values = set(typed_values(theirs, ours).values())
        adds_nothing = values.isdisjoint({"unequal", "added"})
        # The same words, even where the advisor has since reworded the fact.
        quotes = {fold(source.quote) for source in stored.sources if source.quote}
        if fold(new.source.quote) in quotes and (adds_nothing or new.source in stored.sources):
            return "same", 2
        if any(new.source.ref == source.ref and new.source.date == source.date for source in stored.sources):
            return None, 0  # one mail does not contradict itself
        chances = self._model.heads["relation"].rate(pair_features(theirs, ours))
        same, different = chances["same"], chances["different"]
        related = same + different
        if same >= SAME_FROM and adds_nothing:
            return "same", related
        if related >= RELATED_FROM and (different >= DIFFERENT_FROM or "unequal" in values):
            return "different", related
        return "similar" if related >= SIMILAR_FROM else None, related

    def _side(self, fact: Fact) -> Side:
        key = wording_of(fact), fact.amount, fact.due
        if key not in self._sides:
            [passage] = self._model.encode([wording_of(fact)])
            self._sides[key] = Side.of(passage, self._model.heads, fact.amount, fact.due, fact.source.date)
        return self._sides[key]


def wording_of(fact: Fact) -> str:
    return fact.source.quote if fact.source.quote and fact.origin != "advisor-entered" else str(fact)
