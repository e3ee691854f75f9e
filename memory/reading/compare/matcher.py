"""Same, different or new? A wrong "same" would hide a conflict, so it has to be shown."""

from collections.abc import Sequence

from memory.check.evaluation import Match, Relation
from memory.facts.fact import PERIOD, Fact
from memory.reading.compare.features import (
    Couple,
    Drift,
    Side,
    name_others,
    nearness,
    share_a_rare_word,
    share_a_telling_word,
    supersedes_a_value,
    typed_values,
)
from memory.reading.compare.household import HOUSEHOLD, contradicts
from memory.reading.models.model import Model
from memory.text import grammar
from memory.text.strings import fold

NEAREST, NEAR_FROM = 5, 0.1  # only these go to the comparer
MOST_KEPT = 1000  # statements that stay taken apart
RELATED_FROM, SIMILAR_FROM = 0.5, 0.3  # the chance that two statements concern one subject
# How much of that chance each relation needs. Words such as "now" or "no longer" lower the bar for a conflict.
SAME_SHARE, DIFFERENT_SHARE, SHARE_AFTER_A_CHANGE = 0.72, 0.55, 0.2
CHANGE_FROM = 0.4
# Where the words give no sign of a change, a conflict has to be all but certain.
NO_CHANGE_BELOW, SHARE_WITHOUT_A_CHANGE = 0.1, 0.9
SHARE_IN_OTHER_WORDS = 0.85  # for a repeat that has no word in common with the stored fact
# Words that announce a further thing of a kind, which is then no repeat of the first.
ADDITIONS = grammar.words("also too another besides started ebenfalls zudem ausserdem zusätzlich également inoltre")
SAME_FIELD = 0.15  # how much nearer a fact of the same field counts
# What multiplies the odds that two statements concern one subject. Long ones that do mostly share a name.
OTHER_TOPIC, SUPERSEDED_VALUE = 0.25, 8
SHARED_NAME, OTHER_NAMES, OTHER_NAMES_AND_SUMS, LONG_AND_APART = 4, 0.4, 0.05, 0.1
ENDS_THE_UNNAMED = 0.2  # a sale or a cancellation nearly always names what it ends
LONG = 40  # words in both together
MARITAL_FROM = 0.4


class Matcher:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._sides: dict[object, Side] = {}

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Return those of the known facts that concern the same subject, nearest first."""
        drift = Drift.of(*self._model.tag_alone([new.wording]))
        is_marital = drift.chance_of("marital-state") >= MARITAL_FROM
        for member in known:
            if member.field == HOUSEHOLD and contradicts(new.wording, member, is_marital=is_marital):
                return [Match("different", member)]
        known = [fact for fact in known if fact.field != HOUSEHOLD]

        ours, *theirs = self._take_apart([new, *known])
        sides = list(zip(known, theirs, strict=True))
        if repeats := [fact for fact, side in sides if _is_verbatim(new, ours, fact, side) or _is_its_sum(new, fact)]:
            return [Match("same", fact) for fact in repeats]
        matches = self._rate(new, ours, drift, _nearest(new, ours, sides))
        # A repeat of a further fact must not hide a conflict with a nearer one.
        if matches and matches[0].relation == "different":
            return [match for match in matches if match.relation != "same" or match.fact.status != "current"]
        return matches

    def nearness_to(self, new: Fact, known: Sequence[Fact]) -> list[float]:
        """Return a quick guess at how near each of the known facts is."""
        ours, *theirs = self._take_apart([new, *known])
        return [nearness(side, ours) for side in theirs]

    def _rate(self, new: Fact, ours: Side, drift: Drift, near: list[tuple[Fact, Side]]) -> list[Match]:
        couples = []
        for fact, side in near:
            # Only the field that enriches a core system's is compared with it, so the two count as one.
            stored_field = new.field if fact.origin == "core-sync" else fact.field
            couples.append(Couple(side, ours, drift.hints_for(stored_field)))
        ratings = self._model.comparer.rate(couples) if couples else []
        rated = []
        for rating, (fact, side) in zip(ratings, near, strict=True):
            weighed = _with_prior(rating, side, ours, is_one_topic=fact.topic == new.topic, ends=new.has_ended)
            relation, related = _relation(weighed, side, ours, drift)
            if relation == "same" and new.has_ended != fact.has_ended:
                relation = "different"
            if relation:
                rated.append((related, Match(relation, fact)))
        return [match for _, match in sorted(rated, key=lambda one: -one[0])]

    def _take_apart(self, facts: list[Fact]) -> list[Side]:
        if len(self._sides) > MOST_KEPT:
            self._sides.clear()
        missing = [fact for fact in facts if _key(fact) not in self._sides]
        for fact, passage in zip(missing, self._model.encode(fact.wording for fact in missing), strict=True):
            self._sides[_key(fact)] = Side.of(
                passage, self._model.comparer.centre, fact.amount, fact.due, fact.source.date
            )
        return [self._sides[_key(fact)] for fact in facts]


def _nearest(new: Fact, ours: Side, known: list[tuple[Fact, Side]]) -> list[tuple[Fact, Side]]:
    """Return the few facts that are worth the comparer's time."""
    scored = [(nearness(side, ours) + SAME_FIELD * (fact.field == new.field), fact, side) for fact, side in known]
    scored.sort(key=lambda one: -one[0])
    return [(fact, side) for score, fact, side in scored[:NEAREST] if score >= NEAR_FROM]


def _is_verbatim(new: Fact, ours: Side, stored: Fact, theirs: Side) -> bool:
    """The same words, even where the advisor has since reworded the fact."""
    if not new.source.quote or new.origin == "advisor-entered":  # the halves of a split card share one quote
        return (fold(new.text), *new.value[1:], new.field) == (fold(stored.text), *stored.value[1:], stored.field)
    if new.is_models_line and new.field != stored.field:  # one sentence can state several facts
        return False
    quoted = any(fold(source.quote) == fold(new.source.quote) for source in stored.sources)
    return quoted and (_adds_nothing(theirs, ours) or new.source in stored.sources)


def _is_its_sum(new: Fact, stored: Fact) -> bool:
    """Return whether it gives the very amount, and any date, of a core row that its field enriches."""
    if stored.origin != "core-sync" or not new.amount or new.has_ended or new.cells.get(PERIOD, "year") != "year":
        return False
    return new.amount == stored.amount and new.due in (None, stored.due)


def _adds_nothing(stored: Side, new: Side) -> bool:
    return {"unequal", "added"}.isdisjoint(typed_values(stored, new))


def _with_prior(
    rating: dict[str, float], stored: Side, new: Side, *, is_one_topic: bool, ends: bool
) -> dict[str, float]:
    """Return the comparer's chances, moved by what the two statements name and where they are filed."""
    factor = 1.0 if is_one_topic else OTHER_TOPIC
    if supersedes_a_value(stored, new):
        factor *= SUPERSEDED_VALUE
    if share_a_rare_word(stored, new):
        factor *= SHARED_NAME
    else:
        if ends:
            factor *= ENDS_THE_UNNAMED
        if name_others(stored, new):
            factor *= OTHER_NAMES_AND_SUMS if stored.amount and new.amount else OTHER_NAMES
        if len(stored.words) + len(new.words) > LONG:
            factor *= LONG_AND_APART
    odds = rating | {"new": rating["new"] / factor}
    return {relation: chance / sum(odds.values()) for relation, chance in odds.items()}


def _relation(rating: dict[str, float], stored: Side, new: Side, drift: Drift) -> tuple[Relation | None, float]:
    """Return the relation, and the chance that the two concern one subject."""
    same, different = rating["same"], rating["different"]
    related = same + different
    share_for_a_repeat = SAME_SHARE if share_a_telling_word(stored, new) else SHARE_IN_OTHER_WORDS
    is_same = related >= RELATED_FROM and same / related >= share_for_a_repeat
    is_superseded = supersedes_a_value(stored, new)
    is_addition = not ADDITIONS.isdisjoint(new.words) and not share_a_rare_word(stored, new)
    if is_same and _adds_nothing(stored, new) and not (name_others(stored, new) or is_superseded or is_addition):
        return "same", related
    needed = SHARE_AFTER_A_CHANGE if drift.speaks_of_a_change >= CHANGE_FROM else DIFFERENT_SHARE
    if drift.speaks_of_a_change < NO_CHANGE_BELOW:
        needed = SHARE_WITHOUT_A_CHANGE
    differs = is_superseded or "unequal" in typed_values(stored, new) or different / related >= needed
    if related >= RELATED_FROM and differs:
        return "different", related
    return "similar" if related >= SIMILAR_FROM else None, related


def _key(fact: Fact) -> object:
    return fact.wording, fact.amount, fact.due
