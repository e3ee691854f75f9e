"""Finds the groups of phrases that may each state a fact, and notes what it learns of them on the way."""

from memory.check.slots import TAX_ADVISOR
from memory.reading.extract.grouping.linking_phrases import CORE_FROM, gather
from memory.reading.extract.grouping.needed_sentences import SentenceChooser
from memory.reading.extract.grouping.terse_replies import with_answers_in_order, with_corrections
from memory.reading.extract.grouping.two_facts_in_one import split_at_and, split_at_new_subject, split_at_second_sum
from memory.reading.extract.tagged_item import TASKS_AND_ADVICE, TaggedItem
from memory.reading.extract.whose_affair import (
    may_be_an_outsiders,
)
from memory.reading.extract.worth_a_card import FACT_FROM, UNASKED_FROM
from memory.reading.fields_with_telling_words import WordedFields
from memory.reading.networks.labels import FIELDS
from memory.reading.phrase_groups import NO_FACT, likeliest_label, text_of
from memory.reading.taught_by_the_bank import Lessons
from memory.text import grammar
from memory.text.sentences import sentence_spans
from policies.rules.schema import Field

TAUGHT_FROM = 0.5  # how likely a sentence must be to belong to a field that the bank has taught
# A sentence gets a card if the tagger gives it the first chance, and its words alone give that topic the second.
HESITANT_FROM = 0.15
PLAIN_FROM = 0.5
# Of a client's words about themselves, the two chances are added: for a card, and to be compared with the file.
TOGETHER_FROM = 0.8
COMPARED_FROM = 0.25
WHOLE_MESSAGE_FROM = 0.3  # the words' chance of stating any fact, for a card on a message of one sentence
FAINT_FROM = 0.04  # below this chance from the tagger, the words are not asked at all


class FactFinder:
    """Groups the phrases of one item. `lessons` and `worded_fields` are the fields that examples teach."""

    def __init__(self, item: TaggedItem, lessons: Lessons, worded_fields: WordedFields) -> None:
        self._item = item
        self._lessons = lessons
        self._worded_fields = worded_fields
        # Both of these are keyed by a group's first phrase.
        self.labels_alone: dict[int, str] = {}  # of each half of a sentence that was split at "and"
        self.taught_fields: dict[int, Field] = {}
        self.digressions: set[int] = set()  # the phrases that no fact is widened to
        self.plainly_stating: set[int] = set()  # the phrases that count as facts by their words alone
        self.possibly_stating: set[int] = set()  # those that count only if they repeat or contradict a fact on file

    def find_groups(self) -> list[list[int]]:
        """Return the phrases of each possible fact, in the order of the item."""
        taught = self._take_taught_sentences()
        parts = []
        self._heed_plain_words()
        fact_chances = self._item.fact_chances.tolist()
        chooser = SentenceChooser(self._item)
        for gathered in chooser.mend(gather(self._item.tagged, fact_chances, self._item.passages)):
            self.digressions.update(chooser.digressions_in(gathered))
            for group in self._split(gathered):
                if self._item.new_phrases(group):
                    parts.append(group)
        harmless = [sentence for sentence in self._item.sentences if self._item.excluded.isdisjoint(sentence)]
        in_order = with_answers_in_order(parts, self._item.tagged, harmless)
        return sorted(taught + with_corrections(in_order, self._item.tagged, self._item.kept_sentence_of))

    def _heed_plain_words(self) -> None:
        """Count a sentence as a fact where the tagger hesitates, but its words alone clearly state one.

        The tagger has learned from whole items, and doubts a lone sentence or a terse line more than it should.
        """
        if self._item.thinness:
            return
        hesitant = [sentence for sentence in self._item.sentences if self._is_hesitant_about(sentence)]
        self._item.model.encode(text_of(self._item.tagged, sentence) for sentence in hesitant)
        for sentence in hesitant:
            likeliest = max(sentence, key=lambda number: self._item.fact_chances[number])
            label = likeliest_label(self._item.tagged, [likeliest])
            text = text_of(self._item.tagged, sentence)
            if may_be_an_outsiders(text, label):  # the words alone do not show whose it is
                continue
            chance = self._item.fact_chances[likeliest]
            if self._is_plain(sentence, self._item.topic_of(label), chance):
                self._item.fact_chances[likeliest] = max(chance, FACT_FROM)
                self.plainly_stating.add(likeliest)
            elif self._may_answer_a_fact(sentence, chance):
                self._item.fact_chances[likeliest] = max(chance, CORE_FROM)
                self.possibly_stating.add(likeliest)

    def _is_plain(self, sentence: list[int], topic: str, taggers_chance: float) -> bool:
        """Return whether the sentence's words alone state a fact on the topic, clearly enough to outweigh the doubt."""
        if not topic:
            return False
        opinion = self._item.second_opinion(sentence)
        by_words = 1 - opinion[NO_FACT]
        if self._is_the_whole_message(sentence) and by_words >= WHOLE_MESSAGE_FROM:
            return True
        if topic == "actions":
            return False
        on_the_topic = opinion[[self._item.topic_of(other) == topic for other in FIELDS]].sum()
        if self._speaks_of_the_client(sentence) and taggers_chance + on_the_topic >= TOGETHER_FROM:
            return True
        is_clear = on_the_topic >= PLAIN_FROM or by_words >= UNASKED_FROM
        return bool(is_clear and taggers_chance >= HESITANT_FROM)

    def _may_answer_a_fact(self, sentence: list[int], taggers_chance: float) -> bool:
        """Return whether a client's doubtful words about themselves are worth comparing with what is on file."""
        if not (self._speaks_of_the_client(sentence) or self._is_the_whole_message(sentence)):
            return False
        by_words = 1 - self._item.second_opinion(sentence)[NO_FACT]
        return bool(taggers_chance + by_words >= COMPARED_FROM)

    def _speaks_of_the_client(self, sentence: list[int]) -> bool:
        """Return whether the client states it in the first person."""
        words = grammar.personal_words_in(text_of(self._item.tagged, sentence))
        return self._is_stated_by_the_client(sentence) and not (grammar.SELF | grammar.US).isdisjoint(words)

    def _is_the_whole_message(self, sentence: list[int]) -> bool:
        """Return whether the client states it and says next to nothing else."""
        return self._item.is_lone and self._is_stated_by_the_client(sentence)

    def _is_stated_by_the_client(self, sentence: list[int]) -> bool:
        """Return whether the client says it, and asks no question."""
        is_a_question = text_of(self._item.tagged, sentence).endswith("?")
        return self._item.passage(sentence[0]).voice == "client" and not is_a_question

    def _is_hesitant_about(self, sentence: list[int]) -> bool:
        """Return whether the tagger half believes in a sentence that makes up its passage, or stands in a note."""
        if not FAINT_FROM <= self._item.fact_chances[sentence].max() < UNASKED_FROM:
            return False
        passage = self._item.passage(sentence[0])
        if passage.role in ("turn", "quoted") or not self._item.excluded.isdisjoint(sentence):
            return False
        return passage.voice == "note" or len(sentence_spans(passage.text)) == 1

    def _split(self, gathered: list[int]) -> list[list[int]]:
        """Return the facts in a group. In speech a second sum is mostly a correction, and "and" joins anything."""
        if any(self._item.passage(number).role == "turn" for number in self._item.new_phrases(gathered)):
            return split_at_new_subject(gathered, self._item.tagged, self._item.topic_of)
        groups = []
        for part in split_at_second_sum(gathered, self._item.tagged):
            if part != gathered:  # each sum is as sure as the whole that they were taken for
                self._item.fact_chances[part] = self._item.fact_chances[gathered].max()
            for group, label in split_at_and(part, self._item.tagged, self._item.model, self._item.topic_of):
                groups.append(group)
                self.labels_alone[group[0]] = label
        return groups

    def _take_taught_sentences(self) -> list[list[int]]:
        """Return each sentence that belongs to a field which the bank has taught, and keep it from the others."""
        groups = []
        sentences = self._item.sentences
        with_words = self._worded_fields.nearest(self._item.tagged, sentences)
        texts = [text_of(self._item.tagged, sentence) for sentence in sentences]
        stating = [float(1 - self._item.tagged.fields[sentence, NO_FACT].min()) for sentence in sentences]
        without_words = self._lessons.nearest(texts, stating)
        for sentence, by_words, by_topic in zip(sentences, with_words, without_words, strict=True):
            name, chance = by_words if by_words[1] >= TAUGHT_FROM else by_topic
            kept = [number for number in sentence if number not in self._item.excluded]
            if chance >= TAUGHT_FROM and self._can_be_taught(kept, self._item.schema.fields[name]):
                groups.append(kept)
                self.taught_fields[kept[0]] = self._item.schema.fields[name]
                self._item.fact_chances[kept] = 0
        return groups

    def _can_be_taught(self, group: list[int], field: Field) -> bool:
        """Return whether a taught field may take the phrases. A task, advice or question stays what it is."""
        if not self._item.vouching(group, field):
            return False
        label = FIELDS[int(self._item.tagged.fields[group].mean(axis=0).argmax())]
        return label not in (*TASKS_AND_ADVICE, TAX_ADVISOR) and not text_of(self._item.tagged, group).endswith("?")
