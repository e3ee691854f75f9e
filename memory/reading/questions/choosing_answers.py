"""Chooses from the ranked facts those that answer a question: one, several or none."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal, NamedTuple

from memory.facts.earlier_values import latest_value_of
from memory.facts.fact import Fact
from memory.reading.networks.encoder import Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.loading import Model
from memory.reading.questions.fact_digests import digests_of, wording_of
from memory.reading.questions.names import AUXILIARY, names_in_question
from memory.reading.questions.ranking import (
    MOST_MISSED,
    SHORTLIST,
    Scored,
    Signs,
    after_a_closer_look,
    first_scores,
    has_a_word_to_find,
)
from memory.reading.questions.subject import QuestionSubject, plain_senses_of
from memory.text.plain_spelling import before, flatten
from memory.text.question_words import HOW_MUCH, NEGATION, NEWS, WHEN, asks_whether

Wanted = Literal["answer", "sum", "list"]  # one client's answer, the parts of their total, or a list across the book
# These limits are set by hand. A score is the log of the odds that a fact answers.
SURE_FROM = -1.5  # below it, the best fact is offered only as the nearest
# The best fact needs one of these scores. "Who does his tax?" presumes an answer, and "Has he a boat?" does not.
PRESUMED_FROM = -4.0
UNPRESUMED_FROM = -2.0
# It needs more if it lacks a thing that the question names, since another hobby does not say who plays tennis.
MISSED_FROM = 0.3
MORE_IF_MISSED = 2.5
FURTHER_FROM = -2.5  # a further fact needs this score
BEHIND_THE_BEST = 2.5  # and may be so far behind the best, unless it is on the same matter or of the same kind
# A fact is on the best one's matter if it is so like it, or has this share of its words and not too few.
ALIKE_FROM = 0.3
AS_WORDY = 0.5
WORDY_FROM = 0.3
STALE_AFTER = timedelta(days=365)  # a fact nearly as good and so much later counts as on the matter too
MOST_LATER = 2
UNRIVALLED_FROM = 1.0  # a best fact with less is not shown alone
RUNNER_UP_FROM = -3.0  # if the next has this score
MOST_IN_AN_ANSWER = 3  # facts, unless the question asks for all of a kind
# In a list, all facts of a kind are wanted. Each needs this score, and may not plainly lack a particular thing.
IN_A_LIST_FROM = -1.0
BEHIND_IN_A_LIST = 2.5
ALWAYS_LISTED_FROM = 2.0  # however far behind, as one in another language often is
BEHIND_IN_A_SUM = 6.0
HALF_THE_WORDS = 0.55
SAME_GIST_FROM = 0.4  # a fact so near to the question needs none of its words,
LIKELY_FROM = 0.0  # if it is also more likely than not to answer
MOST_NEAREST = 3
MOODS = ["I am satisfied, pleased and happy with it.", "I am dissatisfied, annoyed and unhappy with it."]
PLAIN_MOOD_FROM = 0.16  # how far a text must lean to one of them


class Answers(NamedTuple):
    """The facts that answer a question, the best first. Unless it `is_sure`, they merely come nearest."""

    facts: list[Fact]
    is_sure: bool = True


def answers_among(subject: QuestionSubject, facts: Sequence[Fact], model: Model, wanted: Wanted) -> Answers:
    """Return the facts that answer the question. In a list or a sum, one good answer rules out no other.

    A correction such as "Make it 4" seldom names its subject. So a replaced fact among `facts` answers for its
    successor, and is shown after it.
    """
    if NEWS.search(flatten(subject.text)):  # What an export says is no news.
        facts = [fact for fact in facts if fact.origin != "core-sync"]
    scored = first_scores(subject, facts, model)
    if wanted == "answer":
        scored = after_a_closer_look(subject, scored[:SHORTLIST], model)
    scored = [
        entry for entry in scored if _may_answer(entry, wanted == "list") and not _is_beside_the_point(entry, subject)
    ]
    scored = _passed_to_successors(scored, facts)
    if wanted == "list" and _mood_asked_for(subject, model).any():
        scored = _in_the_mood_asked_for(subject, scored, model)
    elif wanted == "list":
        on_the_subject = [entry for entry in scored if _is_on_the_subject(entry, subject, model)]
        if not on_the_subject:
            return Answers(_chosen_among(scored, subject, model, wanted).facts[:MOST_NEAREST], is_sure=False)
        scored = on_the_subject

    answers = _chosen_among(scored, subject, model, wanted)
    if not answers.facts or not scored[0].replaced:
        return answers
    place = answers.facts.index(scored[0].fact) + 1
    with_replaced = [*answers.facts[:place], scored[0].replaced, *answers.facts[place:]]
    return answers._replace(facts=with_replaced[: max(len(answers.facts), place + 1, MOST_IN_AN_ANSWER)])


def _passed_to_successors(scored: list[Scored], facts: Sequence[Fact]) -> list[Scored]:
    """Return the facts in force, each with its own score or the better one of a fact that it has replaced."""
    by_id = {fact.id: fact for fact in facts}
    best: dict[str, Scored] = {}
    for entry in scored:
        latest = latest_value_of(entry.fact, by_id)
        if latest is None:
            continue
        first = best.setdefault(latest.id, entry._replace(fact=latest))
        is_worth_showing = entry.score >= min(first.score, SURE_FROM)
        if latest is not entry.fact and is_worth_showing and not first.replaced:
            best[latest.id] = first._replace(replaced=entry.fact)
    return list(best.values())


def _chosen_among(scored: list[Scored], subject: QuestionSubject, model: Model, wanted: Wanted) -> Answers:
    """Return as many of the ranked facts as answer the question."""
    is_a_list = wanted == "list"
    if not scored or scored[0].score < _score_needed(subject, scored[0].signs, is_a_list=is_a_list):
        return Answers([])
    best = scored[0]
    if best.score < SURE_FROM or _has_only_the_names(subject, best.signs):
        nearest = [entry.fact for entry in scored if entry.score >= best.score - BEHIND_THE_BEST]
        return Answers(nearest[:MOST_NEAREST], is_sure=False)
    if is_a_list:
        least = IN_A_LIST_FROM
        if subject.further_words or len(subject.best_fields) > 1:
            least = max(least, min(best.score - BEHIND_IN_A_LIST, ALWAYS_LISTED_FROM))
        return Answers([entry.fact for entry in scored if entry.score >= min(least, best.score)])
    if wanted == "sum":
        least = max(FURTHER_FROM, best.score - BEHIND_IN_A_SUM)
        return Answers([entry.fact for entry in scored if entry.score >= least])
    chosen = _with_what_completes_it(subject, scored, model)
    asked = flatten(subject.text)
    if WHEN.search(asked) and not HOW_MUCH.search(asked) and all(fact.amount and not fact.due for fact in chosen):
        return Answers([entry.fact for entry in scored[:MOST_NEAREST]], is_sure=False)  # Sums do not say when.
    return Answers(chosen)


def _score_needed(subject: QuestionSubject, best: Signs, *, is_a_list: bool) -> float:
    """Return the score below which the best fact is not even offered as the nearest."""
    if is_a_list or subject.is_field_given:
        return UNPRESUMED_FROM
    needed = PRESUMED_FROM
    if asks_whether(subject.text) and not subject.names:
        needed = UNPRESUMED_FROM
    lacks_the_kind = bool(subject.kinds_of_asset) and not best.is_of_the_kind
    if lacks_the_kind or (best.plain_particular_missed >= MISSED_FROM and not best.has_the_names):
        needed += MORE_IF_MISSED
    return needed


def _may_answer(entry: Scored, is_a_list: bool) -> bool:
    signs = entry.signs
    lacks_a_thing = min(signs.particular_missed, signs.plain_particular_missed) > MOST_MISSED
    if is_a_list and lacks_a_thing and not signs.is_of_the_kind:
        return False
    if is_a_list:
        return entry.score >= SURE_FROM or signs.has_its_words
    return entry.score >= FURTHER_FROM or signs.has_its_words or signs.is_in_its_field


def _is_beside_the_point(entry: Scored, subject: QuestionSubject) -> bool:
    """Return whether the fact has only a part of the question, as the daughter's name has of her wedding day."""
    signs = entry.signs
    if signs.is_from_core:
        return len(subject.further_words) > 1 and 0 < signs.plain_words <= HALF_THE_WORDS
    return bool(signs.is_of_another_kind) and asks_whether(subject.text)


def _is_on_the_subject(entry: Scored, subject: QuestionSubject, model: Model) -> bool:
    """Return whether more than its field speaks for a fact. Not every hobby says who sails."""
    has_the_gist = entry.signs.gist >= SAME_GIST_FROM and entry.score >= LIKELY_FROM
    if entry.signs.is_of_the_kind or has_the_gist:
        return True
    if subject.words_to_find:
        return has_a_word_to_find(subject, entry.fact, model)
    return len(subject.best_fields) == 1 or subject.is_named or entry.signs.sense > 0


def _mood_asked_for(subject: QuestionSubject, model: Model) -> Vector:
    """Return the direction in which a question such as "Who is unhappy?" leans. It is zero for any other."""
    content, discontent = plain_senses_of(MOODS, model)
    axis = normalise(content - discontent)
    asked = float(subject.gist @ axis)
    if abs(asked) < PLAIN_MOOD_FROM:
        return axis * 0
    return axis if asked > 0 else -axis


def _in_the_mood_asked_for(subject: QuestionSubject, scored: list[Scored], model: Model) -> list[Scored]:
    """Leave out those who are plainly content if the question is "Who is unhappy?", and the other way round."""
    if NEGATION.search(flatten(subject.text)):
        return scored
    mood = _mood_asked_for(subject, model)
    digests = digests_of([wording_of(entry.fact) for entry in scored], model)
    agreeing = []
    for entry, digest in zip(scored, digests, strict=True):
        if digest.plain_whole @ mood > -PLAIN_MOOD_FROM:
            agreeing.append(entry)
    return agreeing


def _has_only_the_names(subject: QuestionSubject, signs: Signs) -> bool:
    """Return whether a fact names the person whom the question is about, and has nothing else of it."""
    flat = flatten(subject.text)
    asks_of_a_name = any(before(AUXILIARY, flat, name.start()) for name in names_in_question(subject.text))
    if not asks_of_a_name or len(subject.words) <= len(subject.names) or signs.is_in_its_field:
        return False
    return signs.plain_words <= (len(subject.names) + 0.3) / len(subject.words)


def _with_what_completes_it(subject: QuestionSubject, scored: list[Scored], model: Model) -> list[Fact]:
    """Return the best fact with later word on its matter, with a value that it lacks, and with those nearly as good.

    The latest word on the matter comes first, since it may have overtaken the best fact.
    """
    best, *rest = scored
    plausible = [entry for entry in rest if entry.score >= FURTHER_FROM]
    of_best, *digests = digests_of([wording_of(entry.fact) for entry in (best, *plausible)], model)
    on_the_matter = []
    only_fresher = []
    for entry, digest in zip(plausible, digests, strict=True):
        is_alike = digest.plain_whole @ of_best.plain_whole >= ALIKE_FROM
        is_as_wordy = entry.signs.plain_words >= max(best.signs.plain_words * AS_WORDY, WORDY_FROM)
        is_nearly_as_good = entry.score >= best.score - BEHIND_THE_BEST
        is_near = is_nearly_as_good or entry.fact.field == best.fact.field
        is_fresher = is_nearly_as_good and entry.fact.date > best.fact.date + STALE_AFTER
        is_another_asset = best.signs.is_of_the_kind and not entry.signs.is_of_the_kind
        if is_near and not is_another_asset and (is_alike or is_as_wordy or is_fresher):
            on_the_matter.append(entry.fact)
            if not (is_alike or is_as_wordy):
                only_fresher.append(entry.fact)

    later = [fact for fact in on_the_matter if _is_said_after(fact, best.fact)][:MOST_LATER]
    if not any(fact in only_fresher for fact in later[1:]):  # Such a one does not overtake a better answer.
        later.sort(key=lambda fact: fact.date, reverse=True)
    chosen = [best.fact, *later] if best.fact.has_ended else [*later, best.fact]
    asked = flatten(subject.text)
    for cue, value in ((WHEN, "due"), (HOW_MUCH, "amount")):
        if cue.search(asked) and not any(getattr(fact, value) for fact in chosen):
            chosen += [fact for fact in on_the_matter if getattr(fact, value)][:1]

    for entry in plausible:
        is_of_the_kind = subject.is_general and entry.fact.field in subject.best_fields and entry.score >= SURE_FROM
        if len(subject.kinds_of_asset) > 1:  # such as all their property
            is_of_the_kind = bool(entry.signs.is_of_the_kind) and entry.fact.field == best.fact.field
        is_wanted = is_of_the_kind or entry.score >= best.score - BEHIND_THE_BEST
        has_room = len(chosen) < MOST_IN_AN_ANSWER or (is_of_the_kind and not subject.further_words)
        if is_wanted and has_room and entry.fact not in chosen:
            chosen.append(entry.fact)
    if len(chosen) == 1 and rest and best.score < UNRIVALLED_FROM:
        runner_up = rest[0]
        if runner_up.score >= RUNNER_UP_FROM or _goes_on_from(runner_up.fact, best.fact):
            chosen.append(runner_up.fact)
    return chosen


def _goes_on_from(fact: Fact, other: Fact) -> bool:
    """Return whether both are likely sentences of one story. Facts with sums are rather the rows of a list."""
    if fact.amount or other.amount or fact.origin != "source-file":
        return False
    return fact.field == other.field and fact.source.item == other.source.item


def _is_said_after(fact: Fact, other: Fact) -> bool:
    """Return whether the fact is the later statement. An export's date says only when it was read."""
    return fact.origin != "core-sync" and fact.date > other.date
