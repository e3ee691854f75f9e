"""Finds the later statements that may have changed a goal, a restriction or a task."""

from functools import cached_property
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

from rapidfuzz import fuzz

from memory.briefs import sale_words, what_matters_words
from memory.facts.fact import Fact
from memory.text.dates.finding import find_dates
from memory.text.grammar import words_in
from memory.text.values import When

if TYPE_CHECKING:
    from memory.briefs.meeting_facts import MeetingFacts


GOALS = "stated-goals"
GOALS_COMPARED = 20  # the latest
SINGLE_PURPOSES = ("retirement", "business")  # a client seldom has two goals of one of these types
ALIKE_FROM = 82  # percent of two words' letters
TELLING_FROM = 9  # letters; two goals seldom share so long a word by chance
TELL_OF_SALES = (GOALS, "held-away-assets", "expected-inflows")


class LaterChanges:
    """Compares a client's goals, restrictions and tasks with what was said after them."""

    def __init__(self, known: "MeetingFacts") -> None:
        self._known = known

    def later_word_on(self, fact: Fact) -> Fact | None:
        """Return a later statement that may have changed this goal or restriction."""
        if fact.disputed or fact.origin == "core-sync":
            return None
        if fact.field == GOALS:
            return self._later_goal(fact) or self._later_sale(fact)
        if fact.field in self._known.rules.briefs.careful:
            return self._later_sale(fact)
        return None

    def is_overtaken(self, goal: Fact) -> bool:
        """Return whether a later word may have changed the goal, and nobody has mentioned it for long."""
        return goal.field == GOALS and self._known.is_stale(goal) and self.later_word_on(goal) is not None

    def _later_sale(self, refusal: Fact) -> Fact | None:
        """Return a later word of the very sale that this fact rules out."""
        if not sale_words.speaks_of_a_sale(refusal.text):
            return None
        for later in self._sales:
            if later.date > refusal.last_heard and sale_words.refuses_the_sale(refusal.text, later.text):
                return later
        return None

    @cached_property
    def _sales(self) -> list[Fact]:
        sales = (fact for fact in self._known.in_fields(TELL_OF_SALES) if sale_words.tells_of_selling(fact.text))
        return list(islice(filterfalse(self._known.secrets.is_an_outsiders_wish, sales), GOALS_COMPARED))

    def _later_goal(self, goal: Fact) -> Fact | None:
        """Return a later goal that shares a telling word or a single purpose with this one."""
        purpose = goal.cells.get("type")
        last_heard = goal.last_heard
        telling = _telling_words(goal.text)
        for later, its_telling in self._latest_goals:
            if later.date <= last_heard:
                break
            has_same_purpose = purpose in SINGLE_PURPOSES and later.cells.get("type") == purpose
            if has_same_purpose or _share_a_word(telling, its_telling):
                return later
        return None

    @cached_property
    def _latest_goals(self) -> list[tuple[Fact, set[str]]]:
        """The latest goals, each with its telling words."""
        return [(goal, _telling_words(goal.text)) for goal in self._known.in_fields([GOALS])[:GOALS_COMPARED]]

    def dated_goal_before(self, goal: Fact) -> Fact | None:
        """Return the goal that this one replaced, if only that had a date. "A year later" says little without it."""
        earlier = self._known.replaced.get(goal.id)
        if goal.field != GOALS or goal.due or goal.has_ended or earlier is None:
            return None
        if not earlier.due or "handling_rule" in earlier.cells:
            return None
        return earlier

    def day_kept_by(self, goal: Fact) -> When | None:
        """Return the day of the goal that this one replaced, if nothing but its sum has changed."""
        earlier = self.dated_goal_before(goal)
        if earlier is None or not earlier.due or not earlier.due.day or find_dates(goal.text, today=goal.date):
            return None
        if not goal.amount or not earlier.amount or what_matters_words.tells_of_another_time(goal.text):
            return None
        return earlier.due

    def change_to_its_mail(self, task: Fact) -> Fact | None:
        """Return what has replaced a sum from the mail that gave the task. The task may have gone with that sum."""
        if task.source.kind != "email":
            return None
        for fact in self._known.settled:
            earlier = self._known.replaced.get(fact.id)
            if earlier and earlier.amount and earlier.amount != fact.amount and earlier.cites(task.source):
                return fact
        return None


def _telling_words(text: str) -> set[str]:
    return {word for word in words_in(text) if len(word) >= TELLING_FROM and word[0].isalpha()}


def _share_a_word(words: set[str], others: set[str]) -> bool:
    """Return whether both have the same word, though it may be inflected or in a neighbouring language."""
    return any(fuzz.ratio(word, other) >= ALIKE_FROM for word in words for other in others)
