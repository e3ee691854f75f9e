"""Same, different or new? A wrong "same" would hide a conflict, so it has to be shown."""

from collections.abc import Sequence

from memory.check.evaluation import Match, Relation
from memory.facts.fact import Fact
from memory.facts.text import fold
from memory.reading.likeness import Side, name_others, narrower_gap, pair_features, share_a_name, typed_values
from memory.reading.model import Model

RELATED_FROM, SIMILAR_FROM = 0.38, 0.28
# From where it is "same", and "different". Both must be clearer if no name, amount or weighty word ties the two.
WIDE_GAP, WHEN_CLOSE, WHEN_APART = 0.7, (0.53, 0.25), (0.88, 0.45)
NO_GAP, GAP_ACROSS_TOPICS = 0.45, 0.6
OVERLAP = 0.7  # how much the second head counts


class Matcher:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._sides: dict[object, Side] = {}

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        self._take_apart([new, *known])
        rated = [(*self._rate(new, fact), fact) for fact in known]
        rated.sort(key=lambda one: -one[1])
        matches = [Match(relation, fact) for relation, _, fact in rated if relation]
        # A repeat of a further fact must not hide a conflict with a nearer one.
        if matches and matches[0].relation == "different":
            return [match for match in matches if match.relation != "same" or match.fact.status != "current"]
        return matches

    def _rate(self, new: Fact, stored: Fact) -> tuple[Relation | None, float]:
        ours, theirs = self._sides[_key(new)], self._sides[_key(stored)]
        verdicts = typed_values(theirs, ours)
        values = set(verdicts.values())
        adds_nothing = values.isdisjoint({"unequal", "added"})
        # The same words, even where the advisor has since reworded the fact.
        quotes = {fold(source.quote) for source in stored.sources if source.quote}
        if fold(new.source.quote) in quotes and (adds_nothing or new.source in stored.sources):
            return "same", 2
        chances = self._chances(theirs, ours)
        same, different = chances["same"], chances["different"]
        related = same + different
        gap, others = narrower_gap(theirs, ours), name_others(theirs, ours)
        if "unequal" in values and gap < NO_GAP and not others and new.topic == stored.topic:
            return "different", max(related, 1 - gap)  # the same words with another figure
        is_tied = verdicts["amount"] == "equal" or share_a_name(theirs, ours)
        is_close = is_tied or gap < WIDE_GAP
        if related < SIMILAR_FROM or not (new.topic == stored.topic or is_tied or gap < GAP_ACROSS_TOPICS):
            return None, related
        same_from, different_from = WHEN_CLOSE if is_close else WHEN_APART
        if same >= same_from and adds_nothing and not others:
            return "same", related
        if related >= RELATED_FROM and (different >= different_from or (is_close and "unequal" in values)):
            return "different", related
        return "similar", related

    def _chances(self, stored: Side, new: Side) -> dict[str, float]:
        ratings = {
            name: self._model.heads[name].rate(features) for name, features in pair_features(stored, new).items()
        }
        odds = {label: chance * ratings["overlap"][label] ** OVERLAP for label, chance in ratings["relation"].items()}
        return {label: value / sum(odds.values()) for label, value in odds.items()}

    def _take_apart(self, facts: list[Fact]) -> None:
        missing = [fact for fact in facts if _key(fact) not in self._sides]
        texts, model = [wording_of(fact) for fact in missing], self._model
        for fact, tuned, plain in zip(missing, model.encode(texts), model.encode_plainly(texts), strict=True):
            self._sides[_key(fact)] = Side.of(tuned, plain, model.heads, fact.amount, fact.due, fact.source.date)


def _key(fact: Fact) -> object:
    return wording_of(fact), fact.amount, fact.due


def wording_of(fact: Fact) -> str:
    return fact.source.quote if fact.source.quote and fact.origin != "advisor-entered" else str(fact)
