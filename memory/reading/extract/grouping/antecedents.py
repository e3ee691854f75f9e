"""Finds the words that name what a statement is about, where the statement itself only says "it" or "she"."""

import re

from memory.reading.extract.tagged_item import TaggedItem
from memory.reading.networks.labels import FARTHEST_LINK
from memory.reading.phrase_groups import text_of
from memory.reading.proper_names import named_in, rare_words_in
from memory.text import grammar
from memory.text.numbers import find_numerals
from memory.text.words_of_change import tells_of_an_end

POINTS_BACK = grammar.words("it there them dort daran dafür davon dorthin là lì")
# In the client's own words, these stand for somebody who has been named before.
SOMEBODY = grammar.words("he he's she she's him her his they they're they've er ihm ihn elle lui")
OPENS_AS_AN_ANSWER = re.compile(r"(?i)(?:yes|yep|ja|jo|oui|sì)\b|(?:no|nope|nein|nei|non)[,.]")
SENTENCES_BACK = 4  # how far back in a paragraph the name may stand
TURNS_BACK = 4  # and in a talk
TERSE = 3  # the most words in an answer that only names the thing, such as "Vineyards."
FEW_WORDS = 6  # that carry a topic: in a talk, so few need the name that was said before
OPENING = 3  # words in which a sentence's subject stands
HEARD_FROM = 0.05  # how likely a phrase must be to belong to some fact
LONGEST_NAMING = 16  # words in the phrase that is brought along


class Antecedents:
    """Looks back from the groups of one item. `taken` has the phrases that are some fact's own."""

    def __init__(self, item: TaggedItem, groups: list[list[int]], taken: set[int]) -> None:
        self._item = item
        self._taken = taken
        self._parties = named_in(" ".join([item.correspondence.advisor, *item.correspondence.clients]))
        self._screened_lines = {item.tagged.phrases[number].line for number in item.excluded}
        self._answered_elsewhere: set[int] = set()
        for group in groups:
            self._answered_elsewhere.update(self._question_answered_by(group))

    def with_subject(self, group: list[int]) -> list[int]:
        """Return the group with the phrases that name its subject, and without a question that another one answers."""
        own = [number for number in group if number not in self._answered_elsewhere]
        if own != self._item.new_phrases(own):  # it still has a question
            group = own
        return sorted(group + (self._question_answered_by(group) or self._naming_phrase(group)))

    def _question_answered_by(self, group: list[int]) -> list[int]:
        """Return the quoted question that is best linked to a yes or no which has been left without one."""
        tagged = self._item.tagged
        if not OPENS_AS_AN_ANSWER.match(tagged.text_of(group[0])):
            return []
        if self._item.passage(group[0]).role in ("quoted", "turn") or tagged.phrases[group[0]].start:
            return []
        links = {}
        for number in range(max(0, group[0] - FARTHEST_LINK), group[0]):
            sentence = self._item.kept_sentence_of[number]
            is_quoted = number in sentence and self._item.passage(number).role == "quoted"
            if is_quoted and text_of(tagged, sentence).endswith("?"):
                links[number] = max(tagged.links.get((number, answer), 0) for answer in group)
        best = max(links, key=lambda number: links[number], default=None)
        if best is None or links[best] < HEARD_FROM:
            return []
        return self._item.kept_sentence_of[best]

    def _naming_phrase(self, group: list[int]) -> list[int]:
        """Return the earlier phrase that a pronoun or a terse turn leans on, or none."""
        words = self._words_without_a_name(group)
        if not words:
            return []
        passage = self._item.passage(group[0])
        pronouns = POINTS_BACK | SOMEBODY if passage.voice == "client" else POINTS_BACK
        says_little = passage.role == "turn" and len(set(words) - grammar.LITTLE) <= FEW_WORDS
        if pronouns.isdisjoint(words) and not says_little and not tells_of_an_end(" ".join(words)):
            return []
        naming = [number for number in self._phrases_before(group) if self._names_something(number)]
        likeliest = max(naming, key=lambda number: self._item.fact_chances[number], default=None)
        if likeliest is not None and self._item.fact_chances[likeliest] >= HEARD_FROM:
            return [likeliest]
        # The tagger has heard nothing, but a pronoun that opens a statement needs a name, and a note has no chatter.
        is_in_need = passage.voice == "note" or not (SOMEBODY & pronouns).isdisjoint(words[:OPENING])
        return naming[:1] if is_in_need else []

    def _words_without_a_name(self, group: list[int]) -> list[str]:
        """Return the words of the group's sentences, or none if they name something."""
        sentences = set()
        for number in group:
            sentences.update(self._item.kept_sentence_of[number])
        text = text_of(self._item.tagged, sorted(sentences))
        if self._names_in(text):
            return []
        return grammar.words_in(text)

    def _phrases_before(self, group: list[int]) -> list[int]:
        """Return the free phrases that are near enough to be meant, the nearest first, back to the last fact."""
        phrases = self._item.tagged.phrases
        line = phrases[group[0]].line
        is_spoken = self._item.passage(group[0]).role == "turn"
        first_line = line - TURNS_BACK if is_spoken else line
        sentences = set()
        before = []
        for number in range(group[0] - 1, -1, -1):
            if phrases[number].line < first_line or number in self._taken or number in self._item.excluded:
                break
            # A speaker's excluded remark can begin or go on anywhere in the turn.
            if is_spoken and phrases[number].line in self._screened_lines:
                break
            sentences.add(self._item.kept_sentence_of[number][0])
            if not is_spoken and len(sentences) > SENTENCES_BACK:
                break
            before.append(number)
        return before

    def _names_something(self, number: int) -> bool:
        """Return whether the phrase has a name, or is all of a terse answer in a talk, and is not mere chatter."""
        text = self._item.tagged.text_of(number)
        if len(text.split()) > LONGEST_NAMING:
            return False
        passage = self._item.passage(number)
        if passage.role == "turn" and passage.voice == "client" and len(passage.text.split()) <= TERSE:
            is_heard = self._item.fact_chances[number] >= HEARD_FROM
            return is_heard and bool(rare_words_in(text)) and not find_numerals(text)
        if passage.role == "turn" and not text.islower():  # speech is full of exclamations that look like names
            return bool(self._names_in(text) and (grammar.proper_names_in(text) or len(text.split()) == 1))
        return bool(self._names_in(text))

    def _names_in(self, text: str) -> set[str]:
        return named_in(text) - self._parties
