"""Words facts as the lines of a brief: who said it, their words, and whatever sum or date the words leave out."""

import re
from dataclasses import dataclass
from datetime import date

from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.saved_context import UNSAVED_PART
from memory.briefs.unnamed_subjects import subject_of
from memory.fact_as_prose import in_words, spell
from memory.facts.fact import Fact
from memory.facts.task_wording import task_words
from memory.queries.facts import staff_names
from memory.text.finding_amounts import find_amounts
from memory.text.languages import language_called
from memory.text.markdown_escaping import SEPARATOR
from memory.text.plain_spelling import flatten
from memory.text.shortening import shorten
from memory.text.values import When
from memory.text.words_of_change import tells_of_an_end

NEXT_TURN = " — "  # stands between two speakers' words in a fact that is a whole exchange
DEFINED_TERM = re.compile(r' \((?:the|hereinafter|nachfolgend|ci-après) ["“«][^()]{1,30}["”»]\)')  # a lawyer's
RELATIVE_YEAR = re.compile(
    r"\b(?:(?:next|this|last) year|(?:nachst|dies|letzt|kommend)e[sn] jahr|an(?:nee)? (?:prochain|dernier)|cette annee"
    r"|anno (?:prossimo|scorso)|(?:prossimo|scorso) anno|quest'anno)"
)
REMINDER_LENGTH = 80  # characters of a fact that the brief only recalls
FRESH_DAYS = 120  # a line says when it was said, if that was longer ago
NEAR_DAYS = 180  # a day this close needs no year


@dataclass(frozen=True)
class BriefLine:
    """A line is one statement of a brief, with the facts that it rests on. The lead and the caveats are bold."""

    text: str
    facts: tuple[Fact, ...]
    lead: str = ""
    caveats: tuple[str, ...] = ()
    notes: tuple[int, ...] = ()  # the numbers of its sources

    def __str__(self) -> str:
        parts = [self.text]
        if self.lead:
            parts.insert(0, f"{self.lead}:")
        if self.caveats:
            parts.append(f"({', '.join(self.caveats)})")
        return " ".join(parts)

    @property
    def fact(self) -> Fact:
        """The fact to which the line links."""
        return self.facts[0]

    @property
    def is_saved(self) -> bool:
        """Whether its fact has a page. A note from the chat has none until its card is answered."""
        return self.fact.part != UNSAVED_PART


class FactWording:
    """Words the facts of one client, as of one day."""

    def __init__(self, known: MeetingFacts) -> None:
        self._known = known
        self._staff = staff_names()

    def line(self, *facts: Fact, lead: str = "", with_date: bool = True) -> BriefLine:
        """Return one line for the facts. Without `with_date`, the lead or a caveat has to give their date."""
        sentences: list[str] = []
        caveats = []
        for fact in facts:
            sentences.append(self.say(fact, with_date=with_date, with_speaker=not sentences))
            caveats += self.caveats_of(fact)
        text = " ".join(sentences).replace("” “", " ")
        if self._needs_its_month(facts[0]):
            text += f" (said in {facts[0].last_heard:%B %Y})"
        subject = subject_of(facts[0], self._known)
        if subject:
            text += f" It came with: {self.recall(subject)}"
        for earlier in filter(None, map(self._known.changes.dated_goal_before, facts)):
            text += f" {self.before(earlier, in_full=True)}"
        return BriefLine(text, facts, lead, tuple(dict.fromkeys(caveats)))

    def task_line(self, task: Fact, *, lead: str = "", with_background: bool = True) -> BriefLine:
        """Return a task as a to-do, followed by what else was said with it. The lead has to give its date."""
        words = task_words(task)
        if not words.is_reworded:
            return self.line(task.but(text=words.to_do), lead=lead, with_date=False)
        text = _with_figures(words.to_do, task, with_date=False, today=self._known.day)
        if with_background and words.background:
            text += f". “{words.background}”"
        return BriefLine(text, (task,), lead, tuple(self.caveats_of(task)))

    def say(self, fact: Fact, *, with_date: bool = True, with_speaker: bool = True) -> str:
        """Return the fact in a sentence. Somebody's own words are in quotation marks."""
        text = self._words_of(fact)
        if self._is_quoted(fact):
            own_words = fact.text
            if self._attribution_of(fact):
                own_words = own_words.removeprefix(f"{fact.said_by} says: ")  # The line names the speaker itself.
            text = self._words_of(fact.but(text=f"“{own_words}”"))
        if with_speaker:
            text = self._attribution_of(fact) + text
        return _with_figures(text, fact, with_date=with_date, today=self._known.day)

    def recall(self, fact: Fact) -> str:
        """Return the first words of a fact that the brief tells in full elsewhere, or that no longer holds."""
        words = shorten(self._words_of(fact).rstrip(".!"), REMINDER_LENGTH)
        return _with_figures(f"“{words}”", fact, with_date=True, today=self._known.day)

    def quote(self, fact: Fact) -> str:
        """Return the fact in quotation marks, to be put to the client."""
        words = self._words_of(fact).rstrip(".!")
        return _with_figures(f"“{words}”", fact, with_date=True, today=self._known.day)

    def before(self, earlier: Fact, *, in_full: bool = False) -> str:
        """Return what held before. Its sum and date stand first, so that nobody takes them for the present ones."""
        words = self._words_of(earlier).rstrip(".!")
        if not in_full:
            words = shorten(words, REMINDER_LENGTH)
        figures = _missing_figures(words, earlier, with_date=True, today=self._known.day)
        if figures:
            return f"Before ({figures}): “{words}”"
        return f"Before: “{words}”"

    def caveats_of(self, fact: Fact) -> list[str]:
        """Return what keeps the fact from being relied on or brought up."""
        known = self._known
        caveats = fact.caveats
        if "unconfirmed" in caveats and "proposed" in caveats:
            caveats.remove("proposed")
        if "disputed" in caveats and "unconfirmed" in caveats:
            caveats.remove("unconfirmed")
        if "disputed" in caveats and not known.is_in_dispute(fact):
            caveats.remove("disputed")
        if "ended" in caveats and tells_of_an_end(fact.text):
            caveats.remove("ended")  # After "the move is off", "now over" would seem to take that back.
        if "ended" in caveats:
            caveats[caveats.index("ended")] = "now over"
        if self._is_marked_stale(fact):
            caveats.append(f"as of {fact.last_heard:%B %Y}")
        later = known.changes.later_word_on(fact)
        if later and fact.field in known.rules.briefs.careful:  # The rest of the restriction still holds.
            caveats.append(f"but selling came up on {self.day(When.of(later.date))}")
        elif later:
            caveats.append(f"perhaps changed on {self.day(When.of(later.date))}")
        is_a_wish = fact.field in (*known.rules.briefs.manner, *known.rules.briefs.goals)
        is_a_ban = known.secrets.is_confidential(fact) and not known.secrets.is_an_outsiders_wish(
            fact
        )  # It holds whoever said it.
        if is_a_wish and not is_a_ban and self._is_from_a_third_party(fact):
            caveats.append("not the client's word")
        if known.secrets.is_sensitive(fact):
            caveats.append(known.secrets.handling_rule_of(fact))
        return caveats

    def day(self, when: When) -> str:
        """Return a date, without its year if it is a day close to today."""
        if when.day and abs((when.last_day - self._known.day).days) <= NEAR_DAYS:
            return f"{when.day} {when.last_day:%b}"
        return spell(when)

    def time_limit(self, fact: Fact) -> str:
        """Return when the fact is due, as in "by 8 Jan", "in March 2027" or "since 2 Dec", or nothing."""
        if fact.due is None:
            return ""
        if fact.due.last_day < self._known.day:
            return f"since {self.day(fact.due)}"
        if fact.due.first_day == fact.due.last_day == self._known.day:
            return "today"
        word = "by" if fact.due.day else "in"
        return f"{word} {self.day(fact.due)}"

    def _is_marked_stale(self, fact: Fact) -> bool:
        """Return whether the fact is stale. A restriction holds until it is lifted, and a task has its own date."""
        rules = self._known.rules
        return fact.field not in (*rules.briefs.careful, *rules.schema.open_item_fields) and self._known.is_stale(fact)

    def _needs_its_month(self, fact: Fact) -> bool:
        """Return whether the reader could take old words for new, since nothing else in the line dates them."""
        if fact.origin == "core-sync" or fact.monitor or fact.field in self._known.rules.schema.open_item_fields:
            return False
        is_old = (self._known.day - fact.last_heard).days > FRESH_DAYS
        means_another_year = fact.last_heard.year < self._known.day.year and RELATIVE_YEAR.search(flatten(fact.text))
        return bool(is_old or means_another_year) and not self._is_marked_stale(fact)

    def _words_of(self, fact: Fact) -> str:
        if fact.field == "language":
            return language_called(fact.text) or fact.text
        if fact.is_models_line:
            return fact.text  # It is a whole statement, with what the cells hold.
        return DEFINED_TERM.sub("", in_words(fact, self._known.rules))

    def _is_quoted(self, fact: Fact) -> bool:
        """Return whether the text is in the words of somebody outside the bank."""
        if fact.origin != "source-file" or fact.is_models_line or fact.monitor or not fact.source.quote:
            return False
        return fact.said_by not in self._staff and fact.source.doubt != "colleague"

    def _is_from_a_third_party(self, fact: Fact) -> bool:
        """Return whether it was said by somebody who neither holds the account nor works at the bank."""
        if fact.origin != "source-file" or fact.monitor or not fact.said_by:
            return False
        is_from_the_bank = fact.said_by in self._staff or fact.source.doubt == "colleague"
        is_the_clients = fact.said_by == self._known.client_name or self._known.is_holder(fact.said_by)
        return not is_from_the_bank and not is_the_clients

    def _attribution_of(self, fact: Fact) -> str:
        """Return the words that say whose fact it is, where the reader would otherwise take it for the client's."""
        if NEXT_TURN in fact.text:
            return ""
        speaker = self._known.short_name(fact.said_by)
        if speaker and self._is_quoted(fact):
            verb = "said" if fact.source.kind == "transcript" else "wrote"
            return f"{speaker} {verb} "
        names_the_speaker = any(name in fact.text for name in fact.said_by.split()[-1:])
        if speaker and self._is_from_a_third_party(fact) and not names_the_speaker:
            return f"According to {speaker}: "
        if fact.person and fact.person.split()[0] not in fact.text:
            return f"{fact.person}: "
        return ""


def _with_figures(text: str, fact: Fact, *, with_date: bool, today: date) -> str:
    """Return the text, followed by the fact's sum and date unless it already gives them in figures."""
    figures = _missing_figures(text, fact, with_date=with_date, today=today)
    if not figures:
        return text
    return f"{text} ({figures})"


def _missing_figures(text: str, fact: Fact, *, with_date: bool, today: date) -> str:
    figures = []
    if fact.amount and not _states_amount(text, fact):
        figures.append(fact.sum_in_words)
    if with_date and fact.due and not _states_date(text, fact.due, today):
        figures.append(spell(fact.due))
    return SEPARATOR.join(figures)


def _states_amount(text: str, fact: Fact) -> bool:
    for found in find_amounts(text):
        has_digits = any(map(str.isdigit, text[found.start : found.end]))
        if has_digits and fact.amount and found.value.value == fact.amount.value:
            return True
    return False


def _states_date(text: str, when: When, today: date) -> bool:
    """Return whether the text has the year or, for a day that is close, the day of the month."""
    numbers = {int(digits) for digits in re.findall(r"(?<![\d,'’])\d{1,4}(?![\d,'’]\d|\d)", text)}
    if when.year in numbers:
        return True
    return when.day in numbers and abs((when.last_day - today).days) <= NEAR_DAYS
