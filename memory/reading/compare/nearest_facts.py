"""Tells whether a new fact is the same as one on file, different from it, or new.

A wrong "same" would hide a conflict, so it needs the most evidence.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from memory.check.six_questions import Match, Relation
from memory.check.slots import DEBTS, HOLDINGS, TAX_ADVISOR
from memory.facts.fact import HANDLING_RULE, PERIOD, Fact
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.reading.compare.features import (
    ParsedStatement,
    StatementPair,
    TaggerHints,
    agree_by_the_year,
    compare_values,
    differ_in_frequency,
    have_equal_amounts,
    name_different_things,
    nearness,
    ratio_of_amounts,
    share_a_country,
    share_a_rare_word,
    share_a_telling_word,
    supersedes_a_value,
)
from memory.reading.compare.household import contradicts
from memory.reading.networks.loading import Model
from memory.text import grammar
from memory.text.folding import fold
from memory.text.words_of_change import (
    contrasts_with_before,
    tells_of_a_change,
    tells_of_an_addition,
    tells_of_an_end,
    tells_of_no_change,
)

# Only this many facts go to the comparer, and only if they are this near.
NEAREST = 5
NEAR_FROM = 0.1
MOST_KEPT = 1000  # statements that stay taken apart, besides those of the client in hand
# The chance that two statements concern one subject: for "same", for "different" and for "similar".
SAME_FROM = 0.5
DIFFERENT_FROM = 0.35
SIMILAR_FROM = 0.3
DIFFERENT_AFTER_A_CHANGE_FROM = 0.25  # for "different", where the words tell of a change
SURELY_SAME_FROM = 0.95  # the chance of "same" itself
# How much of that chance each relation needs.
SAME_SHARE = 0.72
DIFFERENT_SHARE = 0.55
# Words such as "now" or "no longer" lower the bar for a conflict.
SHARE_AFTER_A_CHANGE = 0.2
CHANGE_FROM = 0.4
# Where the words give no sign of a change, a conflict has to be all but certain.
NO_CHANGE_BELOW = 0.1
SHARE_WITHOUT_A_CHANGE = 0.9
SHARE_IN_OTHER_WORDS = 0.85  # for a repeat that has no word in common with the stored fact
SHARE_OF_A_PARAPHRASE = 0.6  # for one that is this alike in sense, with no sign of a change or of a denial
PARAPHRASE_FROM = 0.45
# Below the first, the comparer's own chance of "same" has to reach the second together with the likeness in sense.
GUESS_BELOW = 0.72
BORNE_OUT_FROM = 1
BEGINNINGS = {"started", "new", "neu"}  # like "also", these announce a further thing, which is no repeat of the first
CLEAR_CONFLICT_FROM = 0.7  # the comparer's own chance, for a conflict between facts of two kinds
ALIKE_FROM = 0.2  # in sense; two statements that are less alike have at most a name in common
# How likely the words must be to say that nothing has changed: by the tagger alone, and with a word such as "still".
STAYS_FROM = 0.5
STAYS_WITH_A_CUE_FROM = 0.3
# How many times one amount may hold the other: for a new valuation, for a revised plan, and where nothing speaks
# of a change.
REVALUED_UP_TO = Decimal("1.1")
REVISED_UP_TO = Decimal("1.5")
UNANNOUNCED_UP_TO = 5
SAME_FIELD = 0.15  # how much nearer a fact of the same field counts
# What multiplies the odds that two statements concern one subject. Long ones that do mostly share a name.
OTHER_TOPIC = 0.5
SUPERSEDED_VALUE = 8
SHARED_NAME = 4
NAMES_WHAT_IT_ENDS = 4
SAME_NAME_OTHER_SUM = 4
NEARLY_THE_SAME_SUM = 20
OTHER_NAMES = 0.4
OTHER_NAMES_AND_SUMS = 0.05
OTHER_WORDS_AND_SUMS = 0.2  # two sums with no word in common and no sign of a change, such as a bonus and a salary
OTHER_WORDS_SAME_SUM = 2  # two things seldom have the very same sum
LONG_AND_APART = 0.1
ENDS_THE_UNNAMED = 0.2  # a sale or a cancellation nearly always names what it ends
LONG = 40  # words in both together
MARITAL_FROM = 0.4  # how likely news must be to concern the client's own marriage


class ParsedFact(NamedTuple):
    """A fact, with its wording taken apart."""

    fact: Fact
    statement: ParsedStatement


class Matcher:
    """Compares facts by rules and the comparer's network. It remembers the statements that it has taken apart."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._parsed: dict[object, ParsedStatement] = {}

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Return those of the known facts that concern the same subject, nearest first."""
        [tagged] = self._model.tag_alone([new.wording])
        hints = TaggerHints.of(tagged)
        is_marital = hints.chance_of("marital-state") >= MARITAL_FROM
        others = []
        for fact in known:
            if fact.field != HOUSEHOLD:
                others.append(fact)
            elif contradicts(new.wording, fact, is_marital=is_marital):
                return [Match("different", fact)]

        parsed_new, *on_file = self._parse([new, *others])
        repeats = []
        for stored in on_file:
            if _is_verbatim(parsed_new, stored) or _repeats_a_core_amount(new, stored.fact):
                repeats.append(Match("same", stored.fact))
        if repeats:
            return repeats

        matches = self._rate(parsed_new, hints, _nearest(parsed_new, on_file, hints))
        restated = [match for match in matches if _restates_its_sum(new, match)]
        if restated:  # Its sum shows what "it is still worth" is about, so it is no rival to other sums.
            return restated
        # A repeat of a further fact must not hide a conflict with a nearer one.
        if matches and matches[0].relation == "different":
            return without_repeats_of_current_facts(matches)
        return matches

    def nearness_to(self, new: Fact, known: Sequence[Fact]) -> list[float]:
        """Return a quick guess at how near each of the known facts is."""
        parsed_new, *on_file = self._parse([new, *known])
        return [nearness(stored.statement, parsed_new.statement) for stored in on_file]

    def _rate(self, new: ParsedFact, hints: TaggerHints, nearest: list[ParsedFact]) -> list[Match]:
        """Return those of the nearest facts that are related to the new one, the likeliest first."""
        if not nearest:
            return []
        rated = []
        for rating, stored in zip(self._ratings(new, hints, nearest), nearest, strict=True):
            adjusted = _with_prior(rating, stored, new, hints)
            relation, related = _relation(adjusted, stored.statement, new.statement, hints)
            if relation == "same" and _is_a_guess(rating["same"], stored, new, hints):
                relation = "similar"
            if _confirms(stored, new, hints):
                relation = "same"
            if relation == "similar" and _names_the_same_adviser(rating["same"], stored, new, hints):
                relation = "same"
            if relation == "different" and _can_both_be_true(rating["different"], stored, new, hints):
                relation = "similar"
            if relation == "same" and new.fact.has_ended != stored.fact.has_ended:
                relation = "different"
            if relation == "same" and _are_tasks_of_two_people(new.fact, stored.fact):
                relation = "similar"
            if relation == "same" and new.fact.topic != stored.fact.topic and hints.chance_of_a_change >= CHANGE_FROM:
                relation = "similar"
            if relation:
                rated.append((related, Match(relation, stored.fact)))
        rated.sort(key=lambda entry: -entry[0])
        return [match for _, match in rated]

    def _ratings(self, new: ParsedFact, hints: TaggerHints, nearest: list[ParsedFact]) -> list[dict[str, float]]:
        """Run the comparer on the new fact and each of the nearest.

        A repeat is one in either order, so two statements with an equal figure get a second chance the other way round.
        """
        pairs = []
        for stored in nearest:
            # Only the field that enriches a core system's is compared with it, so the two count as one.
            stored_field = new.fact.field if stored.fact.origin == "core-sync" else stored.fact.field
            pairs.append(StatementPair(stored.statement, new.statement, hints.hints_for(stored_field)))
        ratings = self._model.comparer.rate(pairs)
        for number, pair in enumerate(pairs):
            if "equal" in compare_values(pair.stored, pair.new) and hints.chance_of_a_change < NO_CHANGE_BELOW:
                [turned] = self._model.comparer.rate([StatementPair(pair.new, pair.stored, pair.hints)])
                if turned["same"] > max(ratings[number]["same"], SAME_FROM):
                    ratings[number] = turned
        return ratings

    def _parse(self, facts: list[Fact]) -> list[ParsedFact]:
        """Take the facts apart. Those that have not been seen lately are encoded together."""
        if len(self._parsed) > MOST_KEPT + len(facts):  # The next call most likely wants the same ones again.
            self._parsed = {key: self._parsed[key] for key in map(_key, facts) if key in self._parsed}
        missing = [fact for fact in facts if _key(fact) not in self._parsed]
        passages = self._model.encode(fact.wording for fact in missing)
        centre = self._model.comparer.centre
        for fact, passage in zip(missing, passages, strict=True):
            self._parsed[_key(fact)] = ParsedStatement.of(passage, centre, fact.amount, fact.due, fact.source.date)
        return [ParsedFact(fact, self._parsed[_key(fact)]) for fact in facts]


def without_repeats_of_current_facts(matches: list[Match]) -> list[Match]:
    """Drop each "same" whose fact is current, since the check would take it and overlook a conflict."""
    return [match for match in matches if match.relation != "same" or match.fact.status != "current"]


def _nearest(new: ParsedFact, on_file: list[ParsedFact], hints: TaggerHints) -> list[ParsedFact]:
    """Return the few facts that are worth the comparer's time."""
    scored = []
    for stored in on_file:
        score = nearness(stored.statement, new.statement)
        if stored.fact.field == new.fact.field:
            score += SAME_FIELD
        scored.append((score, stored))
    scored.sort(key=lambda entry: -entry[0])
    # Opposites lie far apart, so news of a change is compared with the nearest facts however far they are.
    is_a_change = hints.chance_of_a_change >= CHANGE_FROM
    nearest = []
    for score, stored in scored[:NEAREST]:
        if score >= NEAR_FROM or is_a_change or stored.fact.field == new.fact.field:
            nearest.append(stored)
    return nearest


def _is_verbatim(parsed_new: ParsedFact, parsed_stored: ParsedFact) -> bool:
    """Return whether the new fact has the stored one's very words, even if the advisor has since reworded it."""
    new = parsed_new.fact
    stored = parsed_stored.fact
    if not new.source.quote or new.origin == "advisor-entered":  # the halves of a split card share one quote
        has_the_same_values = new.amount == stored.amount and new.due == stored.due and new.cells == stored.cells
        return has_the_same_values and new.field == stored.field and fold(new.text) == fold(stored.text)
    if new.is_models_line and new.field != stored.field:  # one sentence can state several facts
        return False
    if not any(fold(source.quote) == fold(new.source.quote) for source in stored.sources):
        return False
    return _adds_nothing(parsed_stored.statement, parsed_new.statement) or new.source in stored.sources


def _repeats_a_core_amount(new: Fact, stored: Fact) -> bool:
    """Return whether the new fact gives the very amount, and any date, of a core row that its field enriches."""
    if stored.origin != "core-sync" or not new.amount:
        return False
    recurs_within_a_year = new.cells.get(PERIOD, "year") != "year"
    if new.has_ended or recurs_within_a_year:
        return False
    return new.amount == stored.amount and new.due in (None, stored.due)


def _are_tasks_of_two_people(new: Fact, stored: Fact) -> bool:
    """Return whether both are next steps, and someone else owes each."""
    owners = {new.cells.get("owner"), stored.cells.get("owner")} - {None}
    return new.topic == stored.topic == "actions" and len(owners) == 2


def _adds_nothing(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether the new statement neither changes nor adds an amount, a date or a number."""
    return {"unequal", "added"}.isdisjoint(compare_values(stored, new))


def _with_prior(
    rating: dict[str, float], parsed_stored: ParsedFact, parsed_new: ParsedFact, hints: TaggerHints
) -> dict[str, float]:
    """Return the comparer's chances, moved by what the two statements name and where they are filed."""
    stored = parsed_stored.statement
    new = parsed_new.statement
    factor = 1.0
    if parsed_stored.fact.topic != parsed_new.fact.topic:
        factor = OTHER_TOPIC
    if supersedes_a_value(stored, new):
        factor *= SUPERSEDED_VALUE
    if _is_a_new_valuation(parsed_stored, parsed_new) or agree_by_the_year(stored, new):
        factor *= NEARLY_THE_SAME_SUM
    ends_its_like = parsed_new.fact.has_ended and parsed_stored.fact.field == parsed_new.fact.field
    if share_a_rare_word(stored, new) or (ends_its_like and share_a_country(stored, new)):
        factor *= SHARED_NAME
        if ends_its_like:
            factor *= NAMES_WHAT_IT_ENDS
        if _gives_a_named_thing_another_sum(parsed_stored, parsed_new):
            factor *= SAME_NAME_OTHER_SUM
    else:
        if parsed_new.fact.has_ended:
            factor *= ENDS_THE_UNNAMED
        if name_different_things(stored, new):
            factor *= OTHER_NAMES_AND_SUMS if stored.amount and new.amount else OTHER_NAMES
        is_a_change = hints.chance_of_a_change >= CHANGE_FROM
        if stored.amount and new.amount and not is_a_change and not share_a_telling_word(stored, new):
            factor *= OTHER_WORDS_SAME_SUM if have_equal_amounts(stored, new) else OTHER_WORDS_AND_SUMS
        if len(stored.words) + len(new.words) > LONG:
            factor *= LONG_AND_APART
    odds = rating | {"new": rating["new"] / factor}
    total = sum(odds.values())
    return {relation: chance / total for relation, chance in odds.items()}


def _is_a_new_valuation(stored: ParsedFact, new: ParsedFact) -> bool:
    """Return whether two facts of one field have nearly the same amount, a word in common and no rival names."""
    ratio = ratio_of_amounts(stored.statement, new.statement)
    if not ratio or ratio > REVALUED_UP_TO or stored.fact.field != new.fact.field:
        return False
    if name_different_things(stored.statement, new.statement) or tells_of_an_addition(new.statement.text):
        return False
    return share_a_telling_word(stored.statement, new.statement)


def _gives_a_named_thing_another_sum(stored: ParsedFact, new: ParsedFact) -> bool:
    """Return whether both have the same proper name and no rival ones, with unequal amounts of a like size."""
    ratio = ratio_of_amounts(stored.statement, new.statement)
    only_one_is_a_debt = (stored.fact.field == DEBTS) != (new.fact.field == DEBTS)
    if not ratio or not 1 < ratio <= REVISED_UP_TO or only_one_is_a_debt:
        return False
    if name_different_things(stored.statement, new.statement) or tells_of_an_addition(new.statement.text):
        return False
    return not stored.statement.proper_names.isdisjoint(new.statement.proper_names)


def _says_that_nothing_has_changed(new: ParsedStatement, hints: TaggerHints) -> bool:
    """Return whether the tagger hears a "still", or such a word stands there and the tagger does not object."""
    if tells_of_an_end(new.text) or tells_of_a_change(new.text):
        return False
    if tells_of_no_change(new.text):
        return hints.chance_of_a_change < CHANGE_FROM or hints.chance_of_no_change >= STAYS_WITH_A_CUE_FROM
    return hints.chance_of_no_change >= STAYS_FROM


def _restates_its_sum(new: Fact, match: Match) -> bool:
    """Return whether the new fact repeats a current one with its very sum, and has a word such as "still"."""
    stored = match.fact
    has_its_sum = new.amount and new.amount == stored.amount
    if match.relation != "same" or stored.status != "current" or not has_its_sum:
        return False
    return tells_of_no_change(new.text) and not (tells_of_a_change(new.text) or tells_of_an_end(new.text))


def _is_a_guess(chance: float, stored: ParsedFact, new: ParsedFact, hints: TaggerHints) -> bool:
    """Return whether the comparer only half believes in a repeat, and no figure, "still" or likeness bears it out.

    News of someone on file looks like that: "Luc is to be a father" after "Luc lives in Montreal".
    """
    if chance >= GUESS_BELOW or "equal" in compare_values(stored.statement, new.statement):
        return False
    if _is_negated(new.statement) and not _is_negated(stored.statement):
        return True  # "It is not being sold, it stays" sounds like a "still".
    if _says_that_nothing_has_changed(new.statement, hints):
        return False
    if stored.fact.topic != new.fact.topic:
        return True
    return chance + float(stored.statement.whole @ new.statement.whole) < BORNE_OUT_FROM


def _confirms(parsed_stored: ParsedFact, parsed_new: ParsedFact, hints: TaggerHints) -> bool:
    """Return whether the new fact says "still", of the stored one's very amount or name, and adds no figure."""
    stored = parsed_stored.statement
    new = parsed_new.statement
    if parsed_stored.fact.field != parsed_new.fact.field or not _says_that_nothing_has_changed(new, hints):
        return False
    has_rival_names = stored.rare_words - new.rare_words and new.rare_words - stored.rare_words
    if not _adds_nothing(stored, new) or (has_rival_names and name_different_things(stored, new)):
        return False
    if new.amount:
        return True
    # Who does the tax is told by a name alone. Of a house or a person there can be news beside the "still".
    return parsed_new.fact.field == TAX_ADVISOR and share_a_rare_word(stored, new) and not _is_negated(new)


def _names_the_same_adviser(chance: float, stored: ParsedFact, new: ParsedFact, hints: TaggerHints) -> bool:
    """Return whether both name one tax adviser, with no sign of news. In that field all else is a conflict."""
    if {stored.fact.field, new.fact.field} != {TAX_ADVISOR} or chance < SAME_FROM:
        return False
    if hints.chance_of_a_change >= NO_CHANGE_BELOW or name_different_things(stored.statement, new.statement):
        return False
    return share_a_rare_word(stored.statement, new.statement) and _adds_nothing(stored.statement, new.statement)


def _is_negated(statement: ParsedStatement) -> bool:
    return any(map(grammar.is_negation, statement.words))


def _can_both_be_true(chance: float, parsed_stored: ParsedFact, parsed_new: ParsedFact, hints: TaggerHints) -> bool:
    """Return whether something speaks against a conflict, to which the comparer itself gives this chance."""
    stored = parsed_stored.statement
    new = parsed_new.statement
    if parsed_stored.fact.has_ended and not share_a_telling_word(stored, new):
        return True
    if supersedes_a_value(stored, new) or parsed_new.fact.has_ended:
        return False
    if tells_of_an_end(new.text) or tells_of_a_change(new.text):
        return False
    if tells_of_an_addition(new.text) and hints.chance_of_a_change < CHANGE_FROM:
        return True
    if "unequal" in compare_values(stored, new):
        return _are_sums_of_two_things(chance, parsed_stored, parsed_new, hints)

    # A plea to keep something from somebody is no denial of another fact that names them.
    is_a_plea = HANDLING_RULE in parsed_new.fact.cells and HANDLING_RULE not in parsed_stored.fact.cells
    if is_a_plea and hints.chance_of_a_change < CHANGE_FROM:
        return True
    is_across_topics = parsed_stored.fact.topic != parsed_new.fact.topic
    if is_across_topics and chance < CLEAR_CONFLICT_FROM and float(stored.whole @ new.whole) < ALIKE_FROM:
        return True
    # In two long statements the comparer always finds something that differs.
    if len(stored.words) + len(new.words) > LONG and hints.chance_of_a_change < NO_CHANGE_BELOW:
        return True
    if _is_negated(new) and not _is_negated(stored):
        return False
    only_acknowledges = new.text.startswith(stored.text) and hints.chance_of_a_change < CHANGE_FROM
    return only_acknowledges or _says_that_nothing_has_changed(new, hints)


def _are_sums_of_two_things(chance: float, stored: ParsedFact, new: ParsedFact, hints: TaggerHints) -> bool:
    """Return whether unequal figures, with no word of a change, are of another kind or size."""
    if hints.chance_of_a_change >= CHANGE_FROM:
        return False
    if {stored.fact.field, new.fact.field} == {HOLDINGS, DEBTS} and chance < CLEAR_CONFLICT_FROM:
        return True  # what a house is worth and what is owed on it, even if both name the house
    if share_a_rare_word(stored.statement, new.statement):
        return False
    if stored.fact.field != new.fact.field and chance < CLEAR_CONFLICT_FROM:
        return True
    ratio = ratio_of_amounts(stored.statement, new.statement)
    return bool(ratio and ratio > UNANNOUNCED_UP_TO)


def _relation(
    rating: dict[str, float], stored: ParsedStatement, new: ParsedStatement, hints: TaggerHints
) -> tuple[Relation | None, float]:
    """Return the relation, and the chance that the two statements concern one subject."""
    related = rating["same"] + rating["different"]
    if related >= SAME_FROM and _is_a_repeat(rating, stored, new, hints):
        return "same", related
    if related >= _chance_needed_for_a_conflict(stored, new, hints) and _is_a_conflict(rating, stored, new, hints):
        return "different", related
    if related >= SIMILAR_FROM:
        return "similar", related
    return None, related


def _is_a_repeat(rating: dict[str, float], stored: ParsedStatement, new: ParsedStatement, hints: TaggerHints) -> bool:
    """Return whether the comparer's share for "same" is enough, and no name, value or word speaks against it."""
    share = rating["same"] / (rating["same"] + rating["different"])
    if share < _share_needed_for_a_repeat(stored, new, hints) or not _adds_nothing(stored, new):
        return False
    is_unlike_in_sense = float(stored.whole @ new.whole) < 0
    if is_unlike_in_sense and not share_a_telling_word(stored, new):
        return False
    if supersedes_a_value(stored, new) or differ_in_frequency(stored, new):
        return False
    # A further name, or a German noun, is no rival where both have one name and one sum.
    is_beyond_doubt = rating["same"] >= SURELY_SAME_FROM and have_equal_amounts(stored, new)
    if name_different_things(stored, new) and not (is_beyond_doubt and share_a_rare_word(stored, new)):
        return False
    announces_a_further_thing = tells_of_an_addition(new.text) or not BEGINNINGS.isdisjoint(new.words)
    return share_a_rare_word(stored, new) or not announces_a_further_thing


def _share_needed_for_a_repeat(stored: ParsedStatement, new: ParsedStatement, hints: TaggerHints) -> float:
    """Return how sure the comparer must be of "same". That depends on whether anything else hints at a difference."""
    if tells_of_a_change(new.text) or contrasts_with_before(new.text):
        return SHARE_IN_OTHER_WORDS
    is_alike = float(stored.whole @ new.whole) >= PARAPHRASE_FROM or _says_that_nothing_has_changed(new, hints)
    if is_alike and hints.chance_of_a_change < NO_CHANGE_BELOW and _is_negated(stored) == _is_negated(new):
        return SHARE_OF_A_PARAPHRASE
    if share_a_telling_word(stored, new):
        return SAME_SHARE
    return SHARE_IN_OTHER_WORDS


def _chance_needed_for_a_conflict(stored: ParsedStatement, new: ParsedStatement, hints: TaggerHints) -> float:
    """Return how likely the two must be to concern one subject. News of a change is likelier to concern the file.

    An ending or an unequal figure would contradict almost anything, so there the subject must be surer.
    """
    if hints.chance_of_a_change < CHANGE_FROM or tells_of_an_end(new.text) or "unequal" in compare_values(stored, new):
        return DIFFERENT_FROM
    return DIFFERENT_AFTER_A_CHANGE_FROM


def _is_a_conflict(rating: dict[str, float], stored: ParsedStatement, new: ParsedStatement, hints: TaggerHints) -> bool:
    """Return whether a value has changed, or the comparer's share for "different" is enough."""
    if supersedes_a_value(stored, new) or differ_in_frequency(stored, new) or "unequal" in compare_values(stored, new):
        return True
    share = rating["different"] / (rating["same"] + rating["different"])
    if hints.chance_of_a_change >= CHANGE_FROM or tells_of_a_change(new.text):
        return share >= SHARE_AFTER_A_CHANGE
    if hints.chance_of_a_change < NO_CHANGE_BELOW and not contrasts_with_before(new.text):
        return share >= SHARE_WITHOUT_A_CHANGE and rating["different"] >= CLEAR_CONFLICT_FROM
    return share >= DIFFERENT_SHARE


def _key(fact: Fact) -> object:
    """Return all that decides how a fact is taken apart, but for the day on which it was said."""
    return fact.wording, fact.amount, fact.due
