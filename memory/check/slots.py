"""This module finds the known fact that holds the same slot as a new one.

Keys and typed values settle what they can, and a judge compares the rest.
"""

from collections.abc import Sequence

from memory.check.core_values import bears_out, gives_its_figures, has_left_the_household
from memory.check.judge import Judge
from memory.check.six_questions import Match, Relation
from memory.facts.fact import IN_FORCE, SILENCED, Fact
from memory.text.countries import countries_named_in, country_code
from memory.text.folding import fold
from memory.text.languages import language_called
from memory.text.words_of_change import tells_of_a_change, tells_of_an_end
from policies.rules.schema import Field, Schema

# A new fact is compared with facts of these statuses. In both tuples, an earlier entry makes the better match.
COMPARED = (*IN_FORCE, *SILENCED)
RELATIONS: tuple[Relation, ...] = ("same", "different", "similar")

# The fields for what a client owns elsewhere, what they owe elsewhere, and what a sale will bring in.
HOLDINGS = "held-away-assets"
DEBTS = "outside-liabilities"
PROCEEDS = "expected-inflows"
TAX_ADVISOR = "tax-advisor"


def find_match(new: Fact, known: Sequence[Fact], schema: Schema, judge: Judge) -> Match | None:
    """Return the known fact that the new one repeats, or else contradicts, or else resembles."""
    field = schema.fields[new.field]
    rivals = rivals_of(new, known, schema)
    if not rivals:
        return None
    if _has_a_fixed_slot(new, field):
        matches = [_compare_by_value(new, rival, field) for rival in rivals]
    else:
        matches = _compare_by_content(new, rivals, field, judge)
    decisive = [match for match in matches if _is_decisive(match, field)]
    return min(decisive, key=_precedence, default=None)


def _has_a_fixed_slot(new: Fact, field: Field) -> bool:
    """Return whether the fact's field and key name its slot, so that no judge is needed."""
    return bool(new.key) or field.ownership == "mirror"


def _compare_by_value(new: Fact, rival: Fact, field: Field) -> Match:
    if has_same_value(new, rival, field):
        return Match("same", rival)
    return Match("different", rival)


def _compare_by_content(new: Fact, rivals: Sequence[Fact], field: Field, judge: Judge) -> list[Match]:
    """Return the rivals that concern the new fact's subject, each with its relation to it."""
    matches = []
    for match in judge.compare(new, rivals):
        # A core row has no sentence to compare. Once it is the subject, its figures say whether it is the same.
        if match.fact.origin == "core-sync" and gives_its_figures(new, match.fact):
            matches.append(Match("same", match.fact))
        else:
            matches.append(match)
    if field.holds != "one":
        return matches

    # The field has a single slot, so the new fact contradicts whatever in it is not the same.
    repeats = [match for match in matches if match.relation == "same"]
    conflicts = []
    for rival in rivals:
        if rival.field == field.id and not _are_for_two_countries(new, rival):
            conflicts.append(Match("different", rival))
    return repeats + conflicts


def _are_for_two_countries(new: Fact, stored: Fact) -> bool:
    """Return whether each fact names its own country and nothing is said to change, as with a tax adviser in each."""
    if new.has_ended or tells_of_a_change(new.wording) or tells_of_an_end(new.wording):
        return False
    of_new = countries_named_in(new.wording)
    of_stored = countries_named_in(stored.wording)
    return bool(of_new and of_stored) and of_new.isdisjoint(of_stored)


def _is_decisive(match: Match, field: Field) -> bool:
    """Return whether the match may decide the new fact's outcome."""
    if match.relation == "same":
        return True
    if match.fact.status in SILENCED:
        return False  # A declined value can only silence its own repeats.
    if field.ownership == "mirror":
        return match.fact.status == "current"  # Nobody's word disputes another's claim on a core value.
    return True


def _precedence(match: Match) -> tuple[int, int]:
    """Return a sort key that puts the best match first: by its relation, and then by its fact's status."""
    return RELATIONS.index(match.relation), COMPARED.index(match.fact.status)


def rivals_of(new: Fact, known: Sequence[Fact], schema: Schema) -> list[Fact]:
    """Return the known facts that could hold the same slot as the new one."""
    rivals = []
    for fact in known:
        if fact.id == new.id or _are_from_one_sentence(new, fact):
            continue
        if _may_share_a_slot(new, fact, schema):
            rivals.append(fact)
    return rivals


def _are_from_one_sentence(new: Fact, known: Fact) -> bool:
    """Return whether a language model found both facts in the same words.

    Their common quote does not make one repeat the other.
    """
    if not new.is_models_line or not known.is_models_line:
        return False
    is_another_line = new.text != known.text or new.field != known.field
    return is_another_line and new.source == known.source


def _may_share_a_slot(new: Fact, known: Fact, schema: Schema) -> bool:
    """Return whether the two facts could be about the same thing, going by their fields, keys and persons."""
    field = schema.fields[new.field]
    if _has_a_fixed_slot(new, field):
        return known.field == new.field and known.key == new.key and known.person == new.person
    if known.origin == "core-sync":
        return known.field == field.enriches and not new.person and not has_left_the_household(known)
    if new.field == PROCEEDS and known.field in (HOLDINGS, DEBTS):
        return False  # A price is no new value of the thing that is sold, or of its debt.

    known_field = schema.fields.get(known.field)
    if known_field is None or _has_a_fixed_slot(known, known_field):
        return False
    if field.personal and known_field.personal:
        return known.person == new.person
    return True


def has_same_value(new: Fact, stored: Fact, field: Field) -> bool:
    """Return whether two facts of one slot have the same value, however each spells it."""
    if field.compare_as == "country":
        code = country_code(new.text)
        if code:
            stored_names = stored.text.replace(";", ",").split(",")
            return any(country_code(name.strip()) == code for name in stored_names)
    if field.compare_as == "language":
        language = language_called(new.text)
        if language:
            return language == language_called(stored.text)

    is_statement_on_core_value = stored.origin == "core-sync" and new.origin != "core-sync" and not new.key
    if is_statement_on_core_value:
        return bears_out(new, stored, field)
    if fold(new.text) != fold(stored.text):
        return False
    return new.amount == stored.amount and new.due == stored.due and new.cells == stored.cells
