"""Works out what a question asks about: which fields, and which particular things."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import compress
from typing import TYPE_CHECKING, Self

import numpy as np

from memory.facts.wealth_totals import HELD_AWAY
from memory.reading.compare.features import word_senses
from memory.reading.fields_with_telling_words import shipped_views
from memory.reading.networks.encoder import Encoded, Vector
from memory.reading.networks.heads import MARKED, Features, Heads, normalise, stem
from memory.reading.questions.names import names_in_question, with_german_capitals
from memory.text.asset_kinds import kinds_of_asset
from memory.text.folding import fold, search_words
from memory.text.plain_spelling import flatten
from memory.text.question_words import ANOTHER_PERSON, INVERSION, subject_matches
from memory.text.word_list import names_any
from policies.rules.schema import Field, Schema

if TYPE_CHECKING:  # the model is fitted with this module
    from memory.reading.networks.loading import Model

# A label of the head `question` lists fields. One of these ends it if the question is about what one side owes.
SIDES = {" (ours)": "advisor", " (theirs)": "client"}
LIKELY_FROM = 0.05  # how likely a field must be to hold the answer, to be searched
PARTICULAR_FROM = 0.3  # how likely a word must be to name one thing, to be a keyword
NEEDED_FROM = 0.5  # and for a list to leave out the facts that lack it
ABOUT_ASSETS_FROM = 0.3  # how likely it must be about what is owned, for "house" or "cash" to name a kind of asset
GENERAL_FROM = 0.8  # how likely the best fields must be, for any of their facts to be of interest
# A field that no example question asks about is rated by the question's cosine with its description and examples.
UNRELATED_UP_TO = 0.45
CERTAIN_FROM = 0.75
REMEMBERED = 20_000  # words and texts, whose vectors take 1.5 kB each

_means: dict[int, Vector] = {}  # by the hash of the text


@dataclass(frozen=True)
class QuestionSubject:
    """The subject of a question."""

    text: str
    fields: dict[str, float]  # the chance that each holds the answer
    best_fields: tuple[str, ...]  # those that go together and are likeliest
    is_named: bool  # the question calls them by their own name
    owed_by: str  # the side whose tasks are meant, if one is
    whole: Vector
    gist: Vector  # of the words below, without the rest of the question
    words: list[str]  # folded; the next three have a row for each
    senses: Vector  # in this question
    plain_senses: Vector  # of each word alone
    particular: Vector  # the chance that the word names one thing, which an answer must mention
    names: list[str]  # folded
    person: str  # a word such as "brother", if the question is about somebody else than the client
    written: list[str]  # the same words, as they stand in the text
    is_further: list[bool]  # the word is not just a way to ask for the best fields
    kinds_of_asset: frozenset[str]  # that it names, such as cash or a house
    is_field_given: bool = False  # the facts to choose from are all of the right kind

    @property
    def certainty(self) -> float:
        """The chance that the best fields hold the answer."""
        return max((self.fields[name] for name in self.best_fields), default=0)

    @property
    def likely_fields(self) -> list[str]:
        return [name for name, chance in self.fields.items() if chance >= LIKELY_FROM]

    @property
    def keywords(self) -> list[str]:
        keywords = list(self.names)
        for word, chance in zip(self.words, self.particular, strict=True):
            if chance >= PARTICULAR_FROM and word not in keywords:
                keywords.append(word)
        return keywords

    @property
    def further_words(self) -> list[str]:
        """The words, as they are written, that narrow the question within the best fields."""
        return list(compress(self.written, self.is_further))

    @property
    def words_to_find(self) -> list[str]:
        """The words of which each fact in a list needs one. A question that asks for a whole field has none."""
        particular = list(compress(self.words, self.particular >= NEEDED_FROM))
        if self.names or particular:
            return self.names + particular
        if self.kinds_of_asset:
            return [word for word in self.words if kinds_of_asset(word)]
        return self.words if all(self.is_further) else []

    @property
    def is_general(self) -> bool:
        """Whether it plainly asks about the best fields and names no one thing, as "What are her hobbies?" does."""
        return self.certainty >= GENERAL_FROM and not self.keywords

    def in_any_field(self) -> Self:
        """Return the subject for a choice among facts whose field is already settled."""
        return replace(self, is_field_given=True)

    def taken_literally(self) -> Self:
        """Return the subject for a choice in which a fact's field is not enough, and it needs one of the words."""
        return replace(self, is_further=[True] * len(self.words))


def word_features(question: Encoded, heads: Heads) -> list[Features]:
    """Return what the head `subject` is told of each word: its sense, its stem, its neighbours and its capital."""
    stems = ["^", *map(stem, question.words), "$"]
    senses = senses_of(question, heads)
    rows = []
    for place, (start, _) in enumerate(question.spans):
        previous, this, following = stems[place : place + 3]
        has_a_capital = place > 0 and question.text[start].isupper()
        named = {f"after {previous}": 1.0, f"before {following}": 1.0, f"capital {has_a_capital}": 1.0, this: 2.5}
        rows.append(Features(3 * senses[place], named))
    return rows


def senses_of(passage: Encoded, heads: Heads) -> Vector:
    """Return a unit vector for each word."""
    return normalise(word_senses(passage, heads.centre))


def plain_senses_of(texts: list[str], model: "Model") -> Vector:
    """Return a unit vector for each word or text, read alone. A word and its translation lie close there."""
    _, view = shipped_views()
    return view.of(means_of(texts, model).reshape(-1, len(view.centre)))


def means_of(texts: list[str], model: "Model") -> Vector:
    """Return the encoder's vector for each word or text. Words and examples recur, so the process keeps them."""
    known = {text: _means.get(hash(text)) for text in texts}
    missing = [text for text, mean in known.items() if mean is None]
    if len(_means) + len(missing) > REMEMBERED:
        _means.clear()
    for encoded in model.encode(missing):
        known[encoded.text] = _means[hash(encoded.text)] = encoded.mean
    return np.array([known[text] for text in texts], dtype=np.float32)


def subject_of(text: str, model: "Model", schema: Schema) -> QuestionSubject:
    """Return what the text asks about."""
    heads = model.heads
    [encoded] = model.encode([with_german_capitals(text)])
    whole = normalise(encoded.mean - heads.centre)
    chances = heads["question"].rate(heads.features_of(encoded))
    best_label = max(chances, key=chances.__getitem__)
    best_fields = _fields_of(best_label, schema)
    fields: dict[str, float] = defaultdict(float)
    for label, chance in chances.items():
        for name in _fields_of(label, schema):
            fields[name] += chance

    # A field that is called by its own name is certain.
    named = _fields_named_in(text, schema, taught=set(fields))
    fields |= _rate_by_examples([field for field in schema.fields.values() if field.id not in fields], whole, model)
    if named:
        best_fields = _stored_fields(list(named.values()), schema)
        fields |= dict.fromkeys(best_fields, 1.0)

    # So is one that the policy knows by a word of the question, such as "PoA".
    cued = [field for field in schema.fields.values() if field.words and names_any(text, field.words)]
    fields |= {field.id: 1.0 for field in cued}
    cues = tuple(word for field in cued for word in field.words)

    name_words = set(" ".join(named).split())
    spans = {word.span() for word in subject_matches(text) if word[0][0].isalpha()}
    places = [place for place, span in enumerate(encoded.spans) if span in spans]
    particular = []
    is_further = []
    if places:
        ratings = heads["subject"].rate_each(word_features(encoded, heads))
        particular = [0 if names_any(encoded.words[place], cues) else ratings[place][MARKED] for place in places]
    for place, chance in zip(places, particular, strict=True):
        asks_for_fields = heads["question"].speaks_for(stem(encoded.words[place]), best_label)
        names_a_field = name_words.issuperset(_in_the_singular(encoded.words[place]))  # "held-away" has two
        is_further.append(not names_a_field and (chance >= PARTICULAR_FROM or not asks_for_fields))

    person = ANOTHER_PERSON.search(flatten(text))
    written = [text[slice(*encoded.spans[place])] for place in places]
    as_encoded = [encoded.text[slice(*encoded.spans[place])] for place in places]
    plain_senses = plain_senses_of([" ".join(as_encoded) or text, *as_encoded], model)
    return QuestionSubject(
        text=text,
        fields=dict(fields),
        best_fields=best_fields,
        is_named=bool(named),
        owed_by=next((side for ending, side in SIDES.items() if best_label.endswith(ending)), ""),
        whole=whole,
        gist=plain_senses[0],
        plain_senses=plain_senses[1:],
        words=[fold(INVERSION.sub("", encoded.words[place])) for place in places],
        senses=senses_of(encoded, heads)[places],
        particular=np.array(particular, dtype=np.float32),
        person=fold(person["person"]) if person else "",
        names=[search_words(name[0])[0] for name in names_in_question(text)],
        written=written,
        is_further=is_further,
        kinds_of_asset=kinds_of_asset(text) if fields.get(HELD_AWAY, 0) >= ABOUT_ASSETS_FROM else frozenset(),
    )


def _fields_of(label: str, schema: Schema) -> tuple[str, ...]:
    """Return the stored fields that a label of the head stands for, as far as the bank's schema has them."""
    field_ids = label.partition(" (")[0].split(", ")
    return _stored_fields([schema.fields[name] for name in field_ids if name in schema.fields], schema)


def _stored_fields(fields: list[Field], schema: Schema) -> tuple[str, ...]:
    """Return the ids of the fields that these show or are, with the mined fields that enrich them."""
    names: list[str] = []
    for field in fields:
        names += field.shows or [field.id]
    names += [field.id for field in schema.fields.values() if field.enriches in names]
    return tuple(dict.fromkeys(names))


def _rate_by_examples(fields: list[Field], whole: Vector, model: "Model") -> dict[str, float]:
    """Return a chance for each field that has examples, by how near the question is to the nearest of them."""
    chances = {}
    for field in fields:
        if field.examples:
            means = means_of([f"{field.label}. {field.description}", *field.examples], model)
            cosines = normalise(means - model.heads.centre) @ whole
            chances[field.id] = float(np.interp(cosines.max(), [UNRELATED_UP_TO, CERTAIN_FROM], [0, 1]))
    return chances


def _fields_named_in(text: str, schema: Schema, taught: set[str]) -> dict[str, Field]:
    """Return the fields that the text calls by their own name, by that name.

    One word is too little, unless no example question asks about the field. `taught` has those that one does.
    """
    asked = f" {' '.join(_in_the_singular(text))} "
    named = {}
    for page in schema.pages.values():
        for field in page.fields:
            names = [field.id, field.label]
            if len(page.fields) == 1:
                names.append(page.title)
            one_word_is_enough = not (field.id in taught or field.shows)
            for words in map(_in_the_singular, names):
                name = " ".join(words)
                if (len(words) > 1 or one_word_is_enough) and f" {name} " in asked:
                    named[name] = field
    return named


def _in_the_singular(text: str) -> list[str]:
    return [word.removesuffix("s") for word in search_words(text)]
