"""Chooses the facts that answer a question, by weighing a few signs for each."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, NamedTuple

import numpy as np

from memory.facts.derived_fields import latest_value_of
from memory.facts.fact import HANDLING_RULE, Fact
from memory.facts.who_may_be_told import DISCLOSURE
from memory.reading.compare.features import is_same_word
from memory.reading.networks.encoder import Encoded, Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.loading import Model
from memory.reading.questions.names import AUXILIARY, names_in_question
from memory.reading.questions.reranking import adjustments
from memory.reading.questions.subject import QuestionSubject, plain_senses_of, senses_of
from memory.text.asset_kinds import kinds_of_asset
from memory.text.plain_spelling import before, flatten
from memory.text.question_words import HOW_MUCH, NEGATION, NEWS, WHEN, asks_whether, subject_words
from memory.text.requests_for_discretion import asks_for_discretion
from memory.text.strings import search_words

Wanted = Literal["answer", "sum", "list"]  # one client's answer, the parts of their total, or a list across the book
SENTENCE = re.compile(r"[^.?!—]{12,}")
ROLE = "role"  # the cell that says who somebody is in the household, such as "daughter"
ROLES = re.compile(r" \(([a-z, -]+)\)$")  # as they end a wording
REMEMBERED = 2000  # facts, whose vectors take about 40 kB each
MOST_WORDS = 40  # of a fact, that are read alone


class Signs(NamedTuple):
    """What speaks for a fact as the answer, or against it. Each sign is about 1 at most."""

    field: float  # it is filed in a field that is asked about
    reads_like_field: float  # its words would fit such a field, wherever it is filed
    field_of_broad_question: float  # the first sign again, as far as the question names nothing particular
    sense: float  # one of its sentences is near to the question
    gist: float  # it is near to the question's telling words
    words: float  # it has those words, or others that mean the same in their sentence
    particular_met: float  # it mentions a particular thing that is asked about
    particular_missed: float
    plain_words: float  # it has words that mean the same when they are read alone
    plain_particular_missed: float
    has_the_names: float  # the question has names, all of which it mentions
    has_the_value: float  # it has the amount or the date that is asked for
    is_of_the_kind: float  # it names the kind of asset that is asked about
    is_of_another_kind: float
    is_from_core: float
    length: float  # a long fact has many words by chance

    @property
    def is_in_its_field(self) -> bool:
        return self.field >= 0.6 or self.reads_like_field >= 0.6

    @property
    def has_its_words(self) -> bool:
        if self.is_from_core:  # Its words are mostly its field's label, and "Tax residence" is no tax adviser.
            return False
        return self.particular_met >= 0.4 or self.plain_words >= 0.5 or bool(self.has_the_names or self.is_of_the_kind)


class Scored(NamedTuple):
    score: float
    fact: Fact
    signs: Signs
    replaced: Fact | None = None  # the fact's earlier value, if that answers too


# `python -m tests.benchmarks.chat.fit` prints these. A score is the log of the odds that a fact answers. No labelled
# question asks for an export's value, so that one weight is set by hand, as are the limits below.
WEIGHTS = Signs(
    field=4.5,
    reads_like_field=1.3,
    field_of_broad_question=0.6,
    sense=4.0,
    gist=2.5,
    words=0.7,
    particular_met=1.0,
    particular_missed=-0.9,
    plain_words=1.6,
    plain_particular_missed=-2.3,
    has_the_names=2.4,
    has_the_value=0.7,
    is_of_the_kind=2.1,
    is_of_another_kind=-2.4,
    is_from_core=-2.7,
    length=-0.4,
)
BIAS = -5.3
SHORTLIST = 12  # facts of one client, that get a closer look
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
BEHIND_IN_A_SUM = 6.0
MOST_MISSED = 0.5
HALF_THE_WORDS = 0.55
MOST_NEAREST = 3
MOODS = ["I am satisfied, pleased and happy with it.", "I am dissatisfied, annoyed and unhappy with it."]
PLAIN_MOOD_FROM = 0.16  # how far a text must lean to one of them


class Answers(NamedTuple):
    """The facts that answer a question, the best first. Unless it `is_sure`, they merely come nearest."""

    facts: list[Fact]
    is_sure: bool = True


@dataclass(frozen=True)
class Digest:
    """What the models make of a fact's wording. It holds none of the words, so it can be kept between questions."""

    sentences: Vector
    senses: Vector
    plain_whole: Vector
    plain_senses: Vector
    fields: dict[str, float]
    kinds_of_asset: frozenset[str]


_digests: dict[int, Digest] = {}  # by the hash of the wording


def answers_among(subject: QuestionSubject, facts: Sequence[Fact], model: Model, wanted: Wanted) -> Answers:
    """Return the facts that answer the question. In a list or a sum, one good answer rules out no other.

    A correction such as "Make it 4" seldom names its subject. So a replaced fact among `facts` answers for its
    successor, and is shown after it.
    """
    if NEWS.search(flatten(subject.text)):  # What an export says is no news.
        facts = [fact for fact in facts if fact.origin != "core-sync"]
    scored = first_scores(subject, facts, model)
    if wanted == "answer":
        scored = _after_a_closer_look(subject, scored[:SHORTLIST], model)
    scored = [
        entry for entry in scored if _may_answer(entry, wanted == "list") and not _is_beside_the_point(entry, subject)
    ]
    scored = _passed_to_successors(scored, facts)
    if wanted == "list":
        scored = _in_the_mood_asked_for(subject, scored, model)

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
            least = max(least, best.score - BEHIND_IN_A_LIST)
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


def first_scores(subject: QuestionSubject, facts: Sequence[Fact], model: Model) -> list[Scored]:
    """Return the facts with their first scores, the best first."""
    scored = []
    for fact, signs in signs_for(subject, facts, model):
        scored.append(Scored(float(np.dot(signs, WEIGHTS)) + BIAS, fact, signs))
    return sorted(scored, key=lambda entry: -entry.score)


def _after_a_closer_look(subject: QuestionSubject, shortlist: list[Scored], model: Model) -> list[Scored]:
    """Return the shortlist with the tagger's opinion in its scores, the best first."""
    scored = []
    for entry, change in zip(shortlist, adjustments(subject.text, statements_of(shortlist), model), strict=True):
        if entry.signs.is_from_core:  # The tagger reads prose, and an export has only a label and a value.
            change = 0
        elif asks_whether(subject.text) and entry.signs.particular_missed > MOST_MISSED:
            change = min(change, 0)  # A thing of the same kind is no "yes".
        scored.append(entry._replace(score=entry.score + change))
    return sorted(scored, key=lambda entry: -entry.score)


def statements_of(scored: list[Scored]) -> list[tuple[str, str]]:
    return [(_wording_of(entry.fact), entry.fact.field) for entry in scored]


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


def _in_the_mood_asked_for(subject: QuestionSubject, scored: list[Scored], model: Model) -> list[Scored]:
    """Leave out those who are plainly content if the question is "Who is unhappy?", and the other way round."""
    content, discontent = plain_senses_of(MOODS, model)
    axis = normalise(content - discontent)
    asked = float(subject.gist @ axis)
    if abs(asked) < PLAIN_MOOD_FROM or NEGATION.search(flatten(subject.text)):
        return scored
    digests = _digests_of([_wording_of(entry.fact) for entry in scored], model)
    agreeing = []
    for entry, digest in zip(scored, digests, strict=True):
        if digest.plain_whole @ axis * np.sign(asked) > -PLAIN_MOOD_FROM:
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
    of_best, *digests = _digests_of([_wording_of(entry.fact) for entry in (best, *plausible)], model)
    on_the_matter = []
    for entry, digest in zip(plausible, digests, strict=True):
        is_alike = digest.plain_whole @ of_best.plain_whole >= ALIKE_FROM
        is_as_wordy = entry.signs.plain_words >= max(best.signs.plain_words * AS_WORDY, WORDY_FROM)
        is_nearly_as_good = entry.score >= best.score - BEHIND_THE_BEST
        is_near = is_nearly_as_good or entry.fact.field == best.fact.field
        is_fresher = is_nearly_as_good and entry.fact.date > best.fact.date + STALE_AFTER
        is_another_asset = best.signs.is_of_the_kind and not entry.signs.is_of_the_kind
        if is_near and not is_another_asset and (is_alike or is_as_wordy or is_fresher):
            on_the_matter.append(entry.fact)

    later = [fact for fact in on_the_matter if _is_said_after(fact, best.fact)][:MOST_LATER]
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


def signs_for(subject: QuestionSubject, facts: Sequence[Fact], model: Model) -> list[tuple[Fact, Signs]]:
    """Return the signs for each fact that has all the names in the question, and the person whom it asks about."""
    words = {}
    for fact in facts:
        own = set(search_words(f"{fact} {fact.person} {' '.join(fact.cells.values())} {fact.wording}"))
        if all(_is_among(name, own | set(search_words(fact.said_by))) for name in subject.names):
            words[fact.id] = own
    facts = [fact for fact in facts if fact.id in words]
    digests = _digests_of([_wording_of(fact) for fact in facts], model)

    weighed = []
    for fact, digest in zip(facts, digests, strict=True):
        if _mentions_the_person(subject, digest, words[fact.id]):
            weighed.append((fact, _signs(subject, fact, digest, words[fact.id])))
    return weighed


def _mentions_the_person(subject: QuestionSubject, digest: Digest, words: set[str]) -> bool:
    if subject.person not in subject.words or subject.person in words:
        return True
    sense = subject.plain_senses[[subject.words.index(subject.person)]]
    return bool(_likeness(sense, digest.plain_senses, unlike_up_to=0.3)[0] >= 0.7)


def _signs(subject: QuestionSubject, fact: Fact, digest: Digest, words: set[str]) -> Signs:
    field = subject.fields.get(fact.field, 0)
    if HANDLING_RULE in fact.cells or asks_for_discretion(fact.text):
        field = max(field, subject.fields.get(DISCLOSURE, 0))
    reads_like_field = sum(subject.fields.get(name, 0) * chance for name, chance in digest.fields.items())
    if fact.origin == "core-sync":
        reads_like_field = field
    particular = subject.particular
    if subject.is_field_given:
        field = reads_like_field = 0.5
        particular = np.maximum(particular, 0.5)

    is_spelled = [_is_spelled(asked, words) for asked in subject.words]
    met = np.maximum(is_spelled, _likeness(subject.senses, digest.senses, unlike_up_to=0.2))
    plainly_met = np.maximum(is_spelled, _likeness(subject.plain_senses, digest.plain_senses, unlike_up_to=0.3))
    asked = flatten(subject.text)
    has_the_value = (fact.amount and HOW_MUCH.search(asked)) or (fact.due and WHEN.search(asked))
    has_the_kind = not subject.kinds_of_asset.isdisjoint(digest.kinds_of_asset)
    return Signs(
        field=min(field, 1) ** 0.5,
        reads_like_field=min(reads_like_field, 1) ** 0.5,
        field_of_broad_question=min(field, 1) * (1 - particular.max(initial=0)),
        sense=(digest.sentences @ subject.whole).max(),
        gist=float(digest.plain_whole @ subject.gist),
        words=met.sum() / max(len(met), 1),
        particular_met=(particular * met).max(initial=0),
        particular_missed=(particular * (1 - met)).max(initial=0),
        plain_words=plainly_met.sum() / max(len(met), 1),
        plain_particular_missed=(particular * (1 - plainly_met)).max(initial=0),
        has_the_names=bool(subject.names),
        has_the_value=bool(has_the_value),
        is_of_the_kind=has_the_kind,
        is_of_another_kind=bool(subject.kinds_of_asset and digest.kinds_of_asset) and not has_the_kind,
        is_from_core=fact.origin == "core-sync",
        length=math.log(1 + len(digest.plain_senses)) / 3,
    )


def _likeness(asked: Vector, stated: Vector, *, unlike_up_to: float) -> Vector:
    """Return how like its nearest stated word each asked word is, from 0 to 1."""
    best_cosine = (asked @ stated.T).max(axis=1, initial=0)
    return np.asarray(((best_cosine - unlike_up_to) / 0.4).clip(0, 1))


def _is_spelled(asked: str, words: set[str]) -> bool:
    """Return whether the words have the asked one, or a part of it that a hyphen sets off."""
    return any(_is_among(part, words) for part in asked.split("-") if len(part) > 2)


def _is_among(asked: str, words: set[str]) -> bool:
    return asked in words or any(is_same_word(asked, word) for word in words)


def _wording_of(fact: Fact) -> str:
    """Return the fact's fullest statement, with its text if the quote lacks that, and the role of whom it names."""
    wording = fact.wording
    if fact.text[:40] not in wording:
        wording = f"{fact.text} {wording}"
    if ROLE in fact.cells:
        wording += f" ({fact.cells[ROLE]})"
    return wording


def _digests_of(wordings: list[str], model: Model) -> list[Digest]:
    """Return a digest of each wording. Encoding is slow, so the process keeps the recent ones."""
    known = {wording: _digests.get(hash(wording)) for wording in wordings}
    missing = [wording for wording, digest in known.items() if digest is None]
    if len(_digests) + len(missing) > REMEMBERED:
        _digests.clear()
    model.encode(word for wording in missing for word in _telling_words(wording))  # in few batches
    made = {}
    for passage, fields in zip(model.encode(missing), model.second_opinions("field", missing), strict=True):
        made[passage.text] = _digest_of(passage, fields, model)
        _digests[hash(passage.text)] = made[passage.text]
    return [known[wording] or made[wording] for wording in wordings]


def _digest_of(passage: Encoded, fields: dict[str, float], model: Model) -> Digest:
    means = [passage.part(*sentence.span()).mean for sentence in SENTENCE.finditer(passage.text)]
    plain = plain_senses_of([passage.text, *_telling_words(passage.text)], model)
    return Digest(
        sentences=normalise(np.array([passage.mean, *means]) - model.heads.centre),
        senses=senses_of(passage, model.heads),
        plain_whole=plain[0],
        plain_senses=plain[1:],
        fields={name: chance for name, chance in fields.items() if chance > 0.01},
        kinds_of_asset=kinds_of_asset(passage.text),
    )


def _telling_words(wording: str) -> list[str]:
    words = [word for word in subject_words(wording) if len(word) > 2 and word[0].isalpha()]
    roles = ROLES.search(wording)
    if roles:  # Alone, "son" would be read as French.
        words = [*(f"my {role}" for role in roles[1].split(", ")), *words]
    return list(dict.fromkeys(words))[:MOST_WORDS]
