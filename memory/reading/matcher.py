"""Same, different or new? A wrong "same" would hide a conflict, so it has to be shown."""

from collections.abc import Sequence

from memory.check.evaluation import Match, Relation
from memory.facts.fact import Fact
from memory.facts.text import fold
from memory.reading.likeness import Side, name_others, nearness, typed_values
from memory.reading.model import Model

NEAREST, NEAR_FROM = 5, 0.1  # only these go to the comparer
MOST_KEPT = 1000  # statements that stay taken apart
SAME_FROM, DIFFERENT_FROM, SIMILAR_FROM = 0.62, 0.5, 0.3
ACROSS_TOPICS = 0.6  # how the odds fall that two facts on different topics are related


class Matcher:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._sides: dict[object, Side] = {}

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        ours, *theirs = self._take_apart([new, *known])
        if repeats := [fact for fact, side in zip(known, theirs, strict=True) if _is_verbatim(new, ours, fact, side)]:
            return [Match("same", fact) for fact in repeats]
        near = [
            (nearness(side, ours) + 0.15 * (fact.field == new.field), fact, side)
            for fact, side in zip(known, theirs, strict=True)
        ]
        near = sorted((one for one in near if one[0] >= NEAR_FROM), key=lambda one: -one[0])[:NEAREST]
        ratings = self._model.comparer.rate([(side, ours) for _, _, side in near]) if near else []
        rated = [
            (*_relation(rating, side, ours, fact.topic == new.topic), fact)
            for rating, (_, fact, side) in zip(ratings, near, strict=True)
        ]
        matches = [Match(relation, fact) for relation, _, fact in sorted(rated, key=lambda one: -one[1]) if relation]
        # A repeat of a further fact must not hide a conflict with a nearer one.
        if matches and matches[0].relation == "different":
            return [match for match in matches if match.relation != "same" or match.fact.status != "current"]
        return matches

    def _take_apart(self, facts: list[Fact]) -> list[Side]:
        if len(self._sides) > MOST_KEPT:
            self._sides.clear()
        missing = [fact for fact in facts if _key(fact) not in self._sides]
        for fact, passage in zip(missing, self._model.encode_plainly(fact.wording for fact in missing), strict=True):
            self._sides[_key(fact)] = Side.of(
                passage, self._model.comparer.centre, fact.amount, fact.due, fact.source.date
            )
        return [self._sides[_key(fact)] for fact in facts]


def _is_verbatim(new: Fact, ours: Side, stored: Fact, theirs: Side) -> bool:
    """The same words, even where the advisor has since reworded the fact."""
    if not new.source.quote:
        return (fold(new.text), *new.value[1:], new.field) == (fold(stored.text), *stored.value[1:], stored.field)
    quoted = any(fold(source.quote) == fold(new.source.quote) for source in stored.sources)
    return quoted and (_adds_nothing(theirs, ours) or new.source in stored.sources)


def _adds_nothing(stored: Side, new: Side) -> bool:
    return {"unequal", "added"}.isdisjoint(typed_values(stored, new))


def _relation(rating: dict[str, float], stored: Side, new: Side, same_topic: bool) -> tuple[Relation | None, float]:
    odds = rating | {"new": rating["new"] / (1 if same_topic else ACROSS_TOPICS)}
    same, different = (odds[name] / sum(odds.values()) for name in ("same", "different"))
    related = same + different
    if same >= SAME_FROM and _adds_nothing(stored, new) and not name_others(stored, new):
        return "same", related
    if (related if "unequal" in typed_values(stored, new) else different) >= DIFFERENT_FROM:
        return "different", related
    return "similar" if related >= SIMILAR_FROM else None, related


def _key(fact: Fact) -> object:
    return fact.wording, fact.amount, fact.due
