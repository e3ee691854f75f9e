"""Composes a brief from the memory alone. Each fact goes to the first section that takes it, and to no other."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta

from memory.briefs.brief import Brief, BriefSection
from memory.briefs.fit_on_one_page import fit_on_one_page
from memory.briefs.language_model import reworded
from memory.briefs.later_changes import GOALS
from memory.briefs.line_wording import BriefLine, FactWording
from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.profile_and_portfolio import age_on, bands_of, manner_in_words, portfolio_in_words
from memory.briefs.saved_context import BriefContext, facts_behind
from memory.briefs.timeline import MOST_STOPS, is_declined, plans_ahead, stops_for
from memory.briefs.what_matters import MOST_FACTS_IN_A_LINE, Ranking
from memory.briefs.what_matters_words import rules_something_out
from memory.fact_as_prose import label_of
from memory.facts.currency_conversion import Rates
from memory.facts.fact import Fact
from memory.facts.source_of_wealth import gaps_in
from memory.facts.task_wording import task_words
from memory.facts.who_may_be_told import DISCLOSURE, HOUSEHOLD, POWERS
from memory.models import Client
from memory.queries.table_access import facts_left_open
from memory.queries.tasks import Task, payments_among, tasks_among
from memory.reading.looks_done.claims import find_done_claims
from memory.text.grammar import words
from memory.text.plain_spelling import flatten
from memory.text.values import When
from policies.markdown import fill
from policies.rulebook import Rulebook

SHORTLIST = "introduction-shortlist"  # the field of the people whom the client could introduce
# The states in which the bank's own file has the source of wealth, though Remy knows nothing of it.
KYC_SETTLED = words("complete completed ok valid approved current vollständig abgeschlossen complet completo")
PREFERENCES = "investment-preferences"
MOST_LINES = 50  # no page holds more
MOST_MEMBERS = 12
MOST_OLD_TASKS = 3
# What a line under "Careful" is, by its field. "No tobacco" alone could be a matter of taste.
CAREFUL_LEADS = {
    DISCLOSURE: "Who may be told",
    POWERS: "Power of attorney",
    "constraints": "Restriction",
    "stated-constraints": "Restriction",
    "risk-attitude": "On risk",
    PREFERENCES: "Preference",
}


def compose(client: Client, context: BriefContext, rules: Rulebook) -> Brief:
    """Compose the client's brief from the facts as they stood at the context's revision."""
    known = MeetingFacts(facts_behind(client, context), client.name, context.day, rules)
    held_ids = [fact.id for fact in known.by_id.values() if fact.status == "held"]
    composer = Composer(known, tasks_among(client, known.settled), facts_left_open(client, held_ids, context.revision))
    deadline_days = rules.briefs.matters.deadline_within_days
    brief = Brief(
        client=client,
        context=context,
        manner=manner_in_words(known),
        portfolio=portfolio_in_words(known),
        bands=bands_of(known),
        sections=composer.sections(context, payments_among(client, known.settled, known.day, deadline_days)),
        footnotes=[],
        oldest_sync=_oldest_sync(context, known.facts),
        open_cards=len(set(held_ids) - composer.left_open),
    )
    return fit_on_one_page(brief)


def _oldest_sync(context: BriefContext, facts: list[Fact]) -> date | None:
    """Return the date of the oldest export that was read. If that is not known, return the newest core value's."""
    if context.synced:
        return min(context.synced.values())
    return max((fact.source.date for fact in facts if fact.origin == "core-sync"), default=None)


def _differ_only_in_a_cell(stored: Fact, new: Fact) -> bool:
    """Return whether both have one sum and date but other cells, such as how well it is evidenced.

    The advisor can decide that alone.
    """
    return bool(stored.amount) and stored.amount == new.amount and stored.due == new.due and stored.cells != new.cells


def _first_day_of(task: Task) -> date:
    """Return the first day on which the task may be wanted. One for "January" comes before one for 20 January."""
    if task.fact.due and task.fact.due.month:
        return task.fact.due.first_day
    return task.due or date.max


def _is_a_case(task: Task) -> bool:
    """Return whether it is a case that is known to be open."""
    return task.is_a_case and not task.may_be_done


def _is_a_delivery(task: Task) -> bool:
    """Return whether most of the task's words say that it has been done, as in "Please find the plan attached"."""
    if task.due or not task.is_ours or task.fact.basis == "client-stated":
        return False
    return 2 * sum(map(len, find_done_claims(task.fact.text))) > len(task.fact.text)


def _is_a_standing_refusal(preference: Fact) -> bool:
    return not preference.has_ended and rules_something_out(preference.text)


class Composer:
    """Fills the sections of one brief."""

    def __init__(self, known: MeetingFacts, tasks: list[Task], left_open: set[str]) -> None:
        self.left_open = left_open  # the ids of the facts about which the advisor has chosen to ask the client
        self._known = known
        self._policy = known.rules.briefs
        # A monitor's tasks have their own places.
        self._tasks = [task for task in tasks if not task.fact.monitor and not _is_a_delivery(task)]
        self._wording = FactWording(known)
        self._told_ids: set[str] = set()
        self._told_words: set[tuple[object, ...]] = set()

    def sections(self, context: BriefContext, payments: list[Task]) -> list[BriefSection]:
        """Return the sections that have something to say, in the order in which they are printed."""
        known = self._known
        # The order of these steps decides which section gets a fact that would suit several.
        ranking = Ranking(known, self._tasks, self._wording)
        first_lines = reworded(ranking.lines(), context.lead)
        matters = BriefSection("What matters", first_lines, if_empty="Nothing pressing is on file.", weight=40)
        for line in matters.lines:
            self._take(line.facts)
        careful = self._careful(matters.lines)
        to_clear_up = self._to_clear_up()
        if not matters.lines and to_clear_up.lines:
            question = to_clear_up.lines.pop(0)
            matters.lines.append(replace(question, lead=question.lead or "To clear up"))
        cases = [task.fact for task in self._tasks if _is_a_case(task)]
        under_way = self._section("Under way", reversed(cases), self._wording.line, weight=2)
        known_open = [task for task in self._tasks if not task.may_be_done and not _is_a_case(task)]
        places = {line.fact.id: careful.title for line in careful.lines}
        for line in matters.lines:
            places |= dict.fromkeys((fact.id for fact in line.facts), line.lead.partition(",")[0])
        ours = [task for task in known_open if task.is_ours] + payments
        you_owe = self._owed("You", sorted(ours, key=_first_day_of), places, weight=20)
        they_owe = self._owed("They", [task for task in known_open if not task.is_ours], places, weight=4)
        old_tasks = self._old_tasks()
        wishes = self._section("In touch", self._wishes(), self._wish_line, weight=5)
        declined = self._section("Turned down", self._declined_advice(), self._declined_line)
        plans = self._plans()
        personal = self._personal()
        news = self._section(self._title_of_news(), known.news, self._news_line, weight=3)
        introductions = self._section("Could introduce", self._introductions(), self._wording.line)
        for matter in ranking.matters:
            matters.left_out += bool(self._take(matter.facts))

        work = [you_owe, they_owe, old_tasks, to_clear_up, under_way]
        sections = [matters, careful, *work, news, plans, declined, personal, wishes, introductions]
        sections.append(self._paperwork(Rates(context.rates)))
        return [section for section in sections if section.is_printed or section.left_out]

    def _take(self, facts: Iterable[Fact]) -> list[Fact]:
        """Return those of the facts that no section has yet, and note that one has them now."""
        taken = []
        for fact in facts:
            text = fact.text.casefold()
            # The same words are one thing if their figures agree, or if one item gave them to two fields.
            contents = {(text, fact.person, fact.amount, fact.due), (text, fact.key, fact.source.item)}
            if fact.id not in self._told_ids and self._told_words.isdisjoint(contents):
                taken.append(fact)
            self._told_ids.add(fact.id)
            self._told_words |= contents
        return taken

    def _section(
        self, title: str, facts: Iterable[Fact], word: Callable[[Fact], BriefLine], *, weight: int = 1, most: int = 0
    ) -> BriefSection:
        """Make a section of the first facts that no other has."""
        taken = self._take(facts)
        lines = [word(fact) for fact in taken[: most or self._policy.lines_per_section]]
        return BriefSection(title, lines, left_out=len(taken) - len(lines), weight=weight)

    def _careful(self, matters: list[BriefLine]) -> BriefSection:
        """Return what must not be mentioned, and the standing restrictions, however old they are."""
        known = self._known
        first_lines = self._wishes_of_outsiders()
        for line in matters:
            for fact in filter(known.secrets.is_confidential, line.facts):
                subject = f"the whole matter of the {line.fact.amount}" if line.fact.amount else "what is"
                first_lines.append(BriefLine(f"{subject} under “{line.lead}”, above.", (fact,), self._rule_of(fact)))
                break
        restrictions = []
        for field in self._policy.careful:
            restrictions += [fact for fact in reversed(known.statements) if fact.field == field and not fact.has_ended]
        restrictions += [fact for fact in known.in_fields([PREFERENCES]) if _is_a_standing_refusal(fact)]
        facts = [*filter(known.secrets.is_confidential, reversed(known.statements)), *restrictions]
        section = self._section("Careful", facts, self._careful_line, weight=400, most=MOST_LINES)
        section.lines[:0] = first_lines
        return section

    def _wishes_of_outsiders(self) -> list[BriefLine]:
        """Return what was asked in the client's name by somebody from whom the client keeps things."""
        known = self._known
        by_speaker: dict[str, list[Fact]] = defaultdict(list)
        for fact in reversed(known.settled):
            if known.secrets.is_an_outsiders_wish(fact):
                by_speaker[fact.said_by] += self._take([fact])
        lines = []
        for facts in by_speaker.values():
            for start in range(0, len(facts), MOST_FACTS_IN_A_LINE):
                together = facts[start : start + MOST_FACTS_IN_A_LINE]
                lines.append(self._wording.line(*together, lead="Do not act on this without the client"))
        return lines

    def _careful_line(self, fact: Fact) -> BriefLine:
        line = self._wording.line(fact)
        if not self._known.secrets.is_confidential(fact):
            return replace(line, lead=CAREFUL_LEADS.get(fact.field, ""))
        lead = self._rule_of(fact)
        caveats = tuple(caveat for caveat in line.caveats if caveat.lower() != lead.lower())
        text = line.text
        matters = self._known.secrets.matters_of_a_bare_ban(fact)
        if matters:
            text += f" It is about: {' and '.join(map(self._wording.recall, matters))}"
        if any(matter.status == "history" for matter in matters):
            caveats += ("its details have changed since",)
        return replace(line, text=text, lead=lead, caveats=caveats)

    def _rule_of(self, fact: Fact) -> str:
        rule = self._known.secrets.handling_rule_of(fact)
        return rule[0].upper() + rule[1:]

    def _to_clear_up(self) -> BriefSection:
        """Return what only the client can settle, in their language: disputes, open questions and old goals."""
        known = self._known
        pairs: list[tuple[Fact, Fact | None]] = []
        for stored_id, challenger in known.challengers.items():
            stored = known.by_id[stored_id]
            is_for_the_advisor = stored.field in self._policy.manner or _differ_only_in_a_cell(stored, challenger)
            if not known.secrets.is_sensitive(stored) and not is_for_the_advisor:
                pairs.append((challenger, stored))
        for fact in known.settled:
            if fact.id in self.left_open:
                pairs.append((fact, None))
        pairs.sort(key=lambda pair: (not pair[0].amount, -pair[0].last_heard.toordinal()))
        for goal in known.in_fields([GOALS]):
            is_unanswered = not goal.disputed and not known.changes.later_word_on(goal)
            if known.is_stale(goal) and is_unanswered and goal.id not in self._told_ids:
                pairs.append((goal, None))
        askable = [pair for pair in pairs if not known.secrets.is_sensitive(pair[0])]
        most = self._policy.lines_per_section
        lines = [self._question(new, stored) for new, stored in askable[:most]]
        self._take(new for new, _ in askable[most:])
        return BriefSection("To clear up", lines, left_out=len(askable) - len(lines), weight=3)

    def _question(self, new: Fact, stored: Fact | None) -> BriefLine:
        language = self._known.language
        if stored is None and new.status == "current":
            text = fill(language.stale, new=self._quote_once(new))
            return BriefLine(text, (new,), caveats=tuple(self._wording.caveats_of(new)))
        if stored is None:
            return BriefLine(fill(language.confirm, new=self._quote_once(new)), (new,))
        text = fill(language.conflict, stored=self._quote_once(stored), new=self._quote_once(new))
        if stored.origin != "core-sync":
            return BriefLine(text, (new, stored))
        # A value of the bank's records is no sentence, so the line has to say what it is about.
        return BriefLine(text, (new, stored), lead=label_of(new, self._known.rules).partition(" in the ")[0])

    def _quote_once(self, fact: Fact) -> str:
        """Quote the fact in full, or only its first words if another section tells it."""
        was_told = fact.id in self._told_ids
        self._take([fact])
        if was_told:
            return self._wording.recall(fact)
        return self._wording.quote(fact)

    def _owed(self, who: str, tasks: list[Task], places: dict[str, str], *, weight: int) -> BriefSection:
        """Return all of one side's tasks by date. `places` says where those stand that are told further up."""
        untold = {fact.id for fact in self._take(task.fact for task in tasks)}
        listed = [task for task in tasks if task.fact.id in untold or task.fact.id in places]
        shown = listed[: 2 * self._policy.lines_per_section]
        lines = [self._task_line(task, places.get(task.fact.id, "")) for task in shown]
        return BriefSection(f"{who} owe", lines, left_out=len(listed) - len(lines), weight=weight)

    def _task_line(self, task: Task, place: str) -> BriefLine:
        """Word a task. If it is told further up, point there, after any to-do that it leaves unsaid."""
        limit = self._wording.time_limit(task.fact)
        if task.is_overdue(self._known.day):
            limit = f"overdue {limit}"
        if task.chased_on:
            limit = f"overdue, chased on {self._wording.day(When.of(task.chased_on))}"
        lead = limit[:1].upper() + limit[1:]
        if place and not task_words(task.fact).background:
            return BriefLine(f"see “{place}”, above.", (task.fact,), lead or "Without a date")
        line = self._wording.task_line(task.fact, lead=lead, with_background=not place)
        if place:
            line = replace(line, text=f"{line.text}. See “{place}”, above.")
        if task.owed_by == "other":
            return replace(line, caveats=(*line.caveats, f"up to {task.owner}"))
        return line

    def _old_tasks(self) -> BriefSection:
        """Return the tasks that were old when Remy learned of them, and so may be done. The latest lead."""
        by_id = {task.fact.id: task for task in self._tasks if task.may_be_done}

        def word(fact: Fact) -> BriefLine:
            who = "You owed" if by_id[fact.id].is_ours else "They owed"
            if by_id[fact.id].is_a_case:
                who = "Open"
            line = self._wording.task_line(fact, lead=f"{who} in {fact.happens:%B %Y}")
            change = self._known.changes.change_to_its_mail(fact)
            if change is None or not self._take([change]):
                return line
            text = f"{line.text} The sum in that mail has changed since: {self._wording.line(change)}"
            return replace(line, text=text, facts=(fact, change))

        facts = sorted((task.fact for task in by_id.values()), key=lambda fact: fact.happens, reverse=True)
        first_day = self._known.day - timedelta(days=self._policy.matters.recent_days)
        recent = [fact for fact in facts if fact.happens >= first_day]
        section = self._section("Check if done", recent, word, weight=2, most=MOST_OLD_TASKS)
        section.left_out += len(self._take(facts))
        return section

    def _wishes(self) -> list[Fact]:
        """Return how the client has asked to be reached. What the bank has on record stands at the top."""
        return [fact for fact in self._known.in_fields(self._policy.manner) if fact.origin != "core-sync"]

    def _wish_line(self, wish: Fact) -> BriefLine:
        """Word how the client is to be reached, with a warning if that way leads past somebody who must not know."""
        line = self._wording.line(wish)
        warnings = [f"something is kept from {name}" for name in self._known.secrets.kept_from_in(wish.text)]
        return replace(line, caveats=(*line.caveats, *warnings))

    def _declined_advice(self) -> list[Fact]:
        """Return the advice that the client has lately turned down, so that it is not offered again."""
        first_day = self._known.day - timedelta(days=self._policy.matters.recent_days)
        declined = filter(is_declined, self._known.in_fields(self._policy.goals))
        return [fact for fact in declined if fact.last_heard >= first_day]

    def _declined_line(self, advice: Fact) -> BriefLine:
        """Word the advice without its decision, which the title gives."""
        cells = {name: cell for name, cell in advice.cells.items() if name != "decision"}
        return self._wording.line(advice.but(cells=cells))

    def _plans(self) -> BriefSection:
        """Return the goals and sums that have a date on a line in time, and below it the other goals."""
        known = self._known
        dated = self._take(plans_ahead(known))
        facts = known.in_fields(self._policy.goals)
        answered = [fact for fact in facts if fact.cells.get("decision") in ("accepted", "declined")]
        others = []
        for fact in facts:
            # An answer often repeats the advice that it answers.
            is_settled_advice = "decision" in fact.cells and any(fact.text in answer.text for answer in answered)
            has_passed = fact.has_ended or (fact.due is not None and fact.due.last_day < known.day)
            if not (has_passed or is_settled_advice or known.changes.is_overtaken(fact)):
                others.append(fact)
        section = self._section("Goals and plans", others, self._wording.line, weight=4)
        section.stops = stops_for(dated[:MOST_STOPS], self._wording)
        section.left_out += len(dated[MOST_STOPS:])
        if section.stops and section.lines:  # Without a lead, they would seem to belong to the date above.
            section.lines[0] = replace(section.lines[0], lead="Other plans")
        return section

    def _personal(self) -> BriefSection:
        """Return the household in one line, and what is worth a personal word."""
        known = self._known
        facts = [fact for fact in known.in_fields(self._policy.personal) if not fact.has_ended]
        members = self._take(fact for fact in facts if fact.field == HOUSEHOLD)
        facts.sort(key=lambda fact: fact.last_heard, reverse=True)
        section = self._section("Personal", facts, self._wording.line, weight=2)
        if members:
            members.sort(key=lambda member: member.cells.get("date_of_birth") or "~")
            names = ", ".join(map(self._member_in_words, members[:MOST_MEMBERS]))
            section.lines.insert(0, BriefLine(names, tuple(members)))
            section.left_out += len(members[MOST_MEMBERS:])
        return section

    def _member_in_words(self, member: Fact) -> str:
        details = [member.cells.get("role", ""), age_on(self._known.day, member.cells.get("date_of_birth", ""))]
        if self._known.is_holder(member.text):
            del details[0]
        if any(details):
            return f"{member.text} ({', '.join(filter(None, details))})"
        return member.text

    def _title_of_news(self) -> str:
        if self._known.last_met:
            return f"Since {self._wording.day(When.of(self._known.last_met))}"
        return "Lately"

    def _news_line(self, fact: Fact) -> BriefLine:
        """Word a piece of news, with the first words of what it replaced."""
        line = self._wording.line(fact)
        if self._known.rules.schema.fields[fact.field].ownership == "mirror":
            line = replace(line, lead=label_of(fact, self._known.rules).partition(" in the ")[0])
        earlier = self._known.replaced.get(fact.id)
        if self._known.changes.dated_goal_before(fact):  # The line recalls it already.
            return line
        if earlier is None or earlier.value[:3] == fact.value[:3]:
            return line
        if self._known.secrets.is_sensitive(earlier) and not self._known.secrets.is_sensitive(
            fact
        ):  # The line would bear no mark.
            return line
        return replace(line, text=f"{line.text} {self._wording.before(earlier)}")

    def _introductions(self) -> list[Fact]:
        """Return the introductions that are still to be made, and that may be brought up."""
        introductions = []
        for fact in self._known.in_fields([SHORTLIST]):
            if fact.cells.get("status") in ("suggested", "asked") and not self._known.secrets.is_sensitive(fact):
                introductions.append(fact)
        return introductions

    def _paperwork(self, rates: Rates) -> BriefSection:
        """Return a note if a finding is open, the expiring documents, and the gaps in the source of wealth."""
        known = self._known
        lines = []
        if known.under_review:
            # The line cites the client's name, so that its source gives nothing of the finding away.
            basis = known.in_fields(["name"]) or known.under_review
            lines.append(BriefLine("A review is open. See the client's page before any new business.", (basis[0],)))
        lines += [self._document_line(document) for document in known.expiring]
        lines += self._source_of_wealth(rates)
        return BriefSection("Paperwork", lines[:MOST_LINES], left_out=len(lines[MOST_LINES:]), weight=3)

    def _source_of_wealth(self, rates: Rates) -> list[BriefLine]:
        """Return a line on the wealth whose origin is not on file, unless the client's KYC is complete."""
        known = self._known
        if any(flatten(status.text) in KYC_SETTLED for status in known.in_fields(["kyc-status"])):
            return []
        gaps = gaps_in(known.facts, rates, known.rules.monitors.wealth.report_from_percent_unexplained)
        gaps = [gap for gap in gaps if gap.wealth.currency]  # sums without a currency add up to nothing
        if not gaps:
            return []
        sums = " and ".join(str(gap.remainder) for gap in gaps)
        text = f"Ask how their wealth was made. Nothing on file yet accounts for {sums}, here and elsewhere."
        if not gaps[0].is_comparable:
            text = f"Source of wealth: {gaps[0].summary}."
        text = " ".join([text, *(gap.note for gap in gaps if gap.note)])
        caveats = ("proposed",) if any(gap.is_proposed for gap in gaps) else ()
        return [BriefLine(text, (gaps[0].basis,), caveats=caveats)]

    def _document_line(self, document: Fact) -> BriefLine:
        known = self._known
        expiry = document.due or When.of(known.day)
        verb = "expired" if expiry.last_day < known.day else "expires"
        caveats = ("copy received, not yet filed",) if known.copy_noted_on(document) else ()
        return BriefLine(f"{document.text} {verb} on {self._wording.day(expiry)}.", (document,), caveats=caveats)
