"""Gives each fact the sentences that it needs to stand alone, and takes away those that it does not need.

The tagger links phrases well where both state a fact. Small talk it links almost at random, and it often misses the
sentence that only names the thing.
"""

from itertools import chain, groupby, product

from memory.reading.extract.grouping.linking_phrases import CORE_FROM, JOINS_FROM, LINK_FROM
from memory.reading.extract.tagged_item import TaggedItem
from memory.reading.phrase_groups import text_of
from memory.reading.proper_names import MEASURES, named_in
from memory.reading.statements import Passage
from memory.text import grammar
from memory.text.finding_amounts import currency_in, find_amounts
from memory.text.numbers import find_numerals
from memory.text.words_of_change import tells_of_an_end

NEIGHBOUR_FROM = 0.22  # how likely a sentence must be to stay only because it stands next to the fact
FRAGMENT = 2  # words: so short a sentence needs the one before it
SEQUEL_FROM = 0.1  # how well a bare sum must be linked to the fact before it
BARE = 4  # the most words that carry a topic, beside such a sum
ANSWER_WITHIN = 8  # turns after the advisor's question


class SentenceChooser:
    """Mends the groups of one item."""

    def __init__(self, item: TaggedItem) -> None:
        self._tagged = item.tagged
        self._passages = item.passages
        self._chances: list[float] = item.fact_chances.tolist()
        self._sentence_of = item.kept_sentence_of
        self._parties = named_in(" ".join([item.correspondence.advisor, *item.correspondence.clients]))

    def mend(self, groups: list[list[int]]) -> list[list[int]]:
        """Return the groups without small talk, and with their halves joined."""
        joined: list[list[int]] = []
        for group in groups:
            needed = self._without_small_talk(group)
            earlier = self._continued_by(needed, joined)
            if earlier:
                earlier[:] = sorted(earlier + needed)
            else:
                joined.append(needed)
        taken = set(chain.from_iterable(joined))
        return joined + self._lone_endings(taken)

    def digressions_in(self, group: list[int]) -> list[int]:
        """Return the phrases with which a sentence runs on after a comma, where it is only there for its name."""
        digressions = []
        for number in group:
            sentence = self._sentence_of[number]
            is_prose = self._passage(number).role == "text"
            phrase = self._tagged.text_of(number)
            rest = [later for later in sentence if later > number]
            only_names = self._chance_of(sentence) < CORE_FROM and self._names_in(phrase)
            if is_prose and only_names and phrase.endswith(",") and set(rest).isdisjoint(group):
                digressions += rest
        return digressions

    def _without_small_talk(self, group: list[int]) -> list[int]:
        """Keep the sentences that state the fact, and of the others those that add something to them."""
        stating = []
        doubtful = []
        for _, phrases in groupby(group, key=lambda number: self._sentence_of[number][:1]):
            sentence = list(phrases)
            if self._chance_of(sentence) >= CORE_FROM:
                stating += sentence
            else:
                doubtful.append(sentence)
        kept = list(stating)
        for sentence in sorted(doubtful, key=self._chance_of, reverse=True):
            if self._asks(sentence, stating) or self._adds_something(sentence, stating, kept):
                kept += sentence
        for sentence in doubtful:
            if sentence[0] not in kept and self._answers(sentence, kept):
                kept += sentence
        return sorted(kept)

    def _adds_something(self, sentence: list[int], stating: list[int], kept: list[int]) -> bool:
        """Return whether a doubtful sentence has a name or a figure that the fact lacks, or else leads into it."""
        text = self._whole_text(sentence)
        fact = self._whole_text(kept)
        is_spoken = self._passage(sentence[0]).role == "turn"
        is_answered_here = self._line(sentence[0]) + 1 in map(self._line, stating)
        if self._is_a_question(sentence[0]) and text.endswith("?") and not is_answered_here:
            return False
        opens_the_fact = sentence[0] < min(kept) and self._line(sentence[0]) == self._line(min(kept))
        names_in_fact = self._names_in(fact)
        adds_a_name = bool(self._names_in(text) - names_in_fact)
        if adds_a_name and (is_spoken or opens_the_fact or not names_in_fact):
            return True
        adds_a_figure = find_numerals(text) and not find_amounts(fact)
        adds_a_currency = currency_in(text) and not currency_in(fact)
        if adds_a_figure or adds_a_currency:
            return self._chance_of(sentence) >= 2 * JOINS_FROM
        whole = self._sentence_of[sentence[0]]
        following = self._sentence_of.get(whole[-1] + 1, [])
        if not set(following).isdisjoint(stating):
            runs_on = self._line(following[0]) == self._line(whole[0]) and self._tagged.text_of(whole[-1])[-1].isalpha()
            if runs_on or len(text_of(self._tagged, following).split()) <= FRAGMENT:
                return True
        neighbours = self._sentence_of.get(whole[0] - 1, []) + following
        is_a_neighbour = not set(neighbours).isdisjoint(kept if is_spoken else stating)
        return is_a_neighbour and self._chance_of(sentence) >= NEIGHBOUR_FROM

    def _asks(self, sentence: list[int], stating: list[int]) -> bool:
        """Return whether the sentence is quoted, or is the advisor's last one before the answer."""
        if self._passage(sentence[0]).role == "quoted":
            return True
        next_line = self._line(self._sentence_of[sentence[0]][-1] + 1)
        is_last = next_line != self._line(sentence[0])
        return self._is_a_question(sentence[0]) and is_last and next_line in map(self._line, stating)

    def _answers(self, sentence: list[int], kept: list[int]) -> bool:
        """Return whether the sentence answers a question that is kept: first, tersely, or as the only one."""
        line = self._line(sentence[0])
        if not any(self._line(number) == line - 1 and self._is_a_question(number) for number in kept):
            return False
        has_been_answered = not all(map(self._is_a_question, kept))
        if has_been_answered and sentence[0] > max(kept) and self._chance_of(sentence) < 2 * JOINS_FROM:
            return False
        is_first = self._line(self._sentence_of[sentence[0]][0] - 1) != line
        is_terse = len(self._whole_text(sentence).split()) <= FRAGMENT
        return is_first or is_terse or line not in map(self._line, kept)

    def _continued_by(self, group: list[int], earlier_groups: list[list[int]]) -> list[int] | None:
        """Return the earlier group that this one belongs to. Mostly it must name no subject of its own."""
        if earlier_groups and self._only_leads_into(earlier_groups[-1], group):
            return earlier_groups[-1]
        if not earlier_groups or self._names_in(self._whole_text(group)):
            return None
        for earlier in reversed(earlier_groups[-2:]):
            if self._is_a_late_answer(earlier, group):
                return earlier
        if self._is_a_sequel(earlier_groups[-1], group):
            return earlier_groups[-1]
        return None

    def _only_leads_into(self, earlier: list[int], group: list[int]) -> bool:
        """Return whether the earlier group is no more than the opening of this one's sentence: "Under the deed,"."""
        if earlier != self._sentence_of[group[0]][:1] or group[0] != earlier[0] + 1:
            return False
        opening = self._tagged.text_of(earlier[0])
        words = grammar.words_in(opening)
        is_personal = not (grammar.SUBJECT | grammar.AUXILIARIES).isdisjoint(words)
        return words[0] in grammar.PREPOSITIONS and opening.endswith(",") and not (is_personal or find_amounts(opening))

    def _is_a_late_answer(self, question: list[int], group: list[int]) -> bool:
        """Return whether the group answers a question of the advisor's that has had no answer yet."""
        if not all(map(self._is_a_question, question)) or self._passage(group[0]).role != "turn":
            return False
        is_near = self._line(group[0]) - self._line(question[-1]) <= ANSWER_WITHIN
        return is_near and self._strongest_link(question, group) >= 2 * LINK_FROM

    def _is_a_sequel(self, earlier: list[int], group: list[int]) -> bool:
        """Return whether the group follows at once, and only gives the earlier one's sum or says again that it ends."""
        is_next = self._sentence_of[earlier[-1]][-1] + 1 >= self._sentence_of[group[0]][0]
        if not is_next or self._line(earlier[-1]) != self._line(group[0]):
            return False
        before = text_of(self._tagged, earlier)
        text = text_of(self._tagged, group)
        if find_amounts(text):
            is_bare = len(_telling_words_in(text)) <= BARE
            return is_bare and not find_amounts(before) and self._strongest_link(earlier, group) >= SEQUEL_FROM
        return tells_of_an_end(text) and tells_of_an_end(before)

    def _lone_endings(self, taken: set[int]) -> list[list[int]]:
        """Return each phrase such as "Sold the boat", which seems to state nothing until the boat is on file."""
        endings = []
        for number, chance in enumerate(self._chances):
            is_free = chance >= JOINS_FROM and taken.isdisjoint(self._sentence_of[number])
            if is_free and tells_of_an_end(self._tagged.text_of(number)):
                endings.append([number])
        return endings

    def _names_in(self, text: str) -> set[str]:
        return named_in(text) - self._parties

    def _whole_text(self, phrases: list[int]) -> str:
        """Return the sentences that the phrases stand in."""
        numbers = set()
        for number in phrases:
            numbers.update(self._sentence_of[number])
        return text_of(self._tagged, sorted(numbers))

    def _chance_of(self, phrases: list[int]) -> float:
        return max(self._chances[number] for number in phrases)

    def _strongest_link(self, earlier: list[int], later: list[int]) -> float:
        return max(self._tagged.links.get(pair, 0) for pair in product(earlier, later))

    def _is_a_question(self, number: int) -> bool:
        """Return whether the phrase is quoted, or is the advisor's in a talk, and so calls for an answer."""
        passage = self._passage(number)
        return passage.role == "quoted" or (passage.role == "turn" and passage.voice == "advisor")

    def _passage(self, number: int) -> Passage:
        return self._passages[self._line(number)]

    def _line(self, number: int) -> int:
        """Return the phrase's line, or -1 before the first phrase and after the last."""
        if 0 <= number < len(self._tagged.phrases):
            return self._tagged.phrases[number].line
        return -1


def _telling_words_in(text: str) -> list[str]:
    return [word for word in grammar.words_in(text) if word.isalpha() and word not in grammar.LITTLE | MEASURES]
