"""Composes a brief from the memory alone. It gives each section fewer lines until all fit on a page."""

from collections.abc import Iterable
from dataclasses import replace

from memory.briefs.brief import Brief, BriefLine, BriefSection
from memory.briefs.context import BriefContext
from memory.briefs.meeting_facts import MeetingFacts
from memory.facts.documents import reminder_text
from memory.facts.fact import Fact
from memory.facts.portfolio import BANDS, bands_in
from memory.facts.wealth import gaps_in
from memory.models import Client
from memory.phrasing import contrast, label_of, phrase, spell
from memory.queries.facts import facts_of, staff_names
from memory.sender_notices import warning_about
from memory.text.discretion import DO_NOT_MENTION
from memory.text.values import When
from policies.markdown import fill
from policies.rulebook import Rulebook

HEADLINES = 3  # under "Three things to know"
LONGEST_QUOTE = 110  # characters of the client's own words, under "Ask today"
MOST_WARNINGS = 3
SHORTLIST = "introduction-shortlist"  # the field of the people whom the client could introduce
PAGE_HEIGHT = 60  # lines on A4
PAGE_WIDTH = 88  # the characters that fit on a line, beside its source


def compose(client: Client, context: BriefContext, rules: Rulebook) -> Brief:
    """Compose the client's brief from the facts as they stood at the context's revision."""
    known = MeetingFacts(facts_of(client, context.revision, part=0), client.name, context.day, rules)
    staff = staff_names()
    for lines_per_section in range(rules.briefs.lines_per_section, 0, -1):
        sections = Composer(known, staff, lines_per_section).sections()
        if sum(map(_height, sections)) <= PAGE_HEIGHT:
            break
    return Brief(client, context, sections, _oldest_sync(context, known.facts))


def _oldest_sync(context: BriefContext, facts: list[Fact]) -> str:
    """Return the date of the oldest export that was read. If that is not known, return the newest core value's."""
    if context.synced:
        return str(min(context.synced.values()))
    dates = [fact.source.date for fact in facts if fact.origin == "core-sync"]
    if dates:
        return str(max(dates))
    return ""


def _height(section: BriefSection) -> int:
    """Estimate how many printed lines a section takes, with its title."""
    height = 1
    for line in section.lines:
        height += 1 + len(f"{line.text} {line.caveats}") // PAGE_WIDTH
    if section.left_out:
        height += 1
    return height


def _is_inferred(fact: Fact) -> bool:
    """Return whether a monitor worked the fact out, so that there is nothing to ask the client."""
    return fact.basis == "firm-inferred"


class Composer:
    """Fills the sections of one brief, each up to a number of lines. A fact is shown in the first that takes it."""

    def __init__(self, known: MeetingFacts, staff: set[str], lines_per_section: int) -> None:
        self._known = known
        self._rules = known.rules
        self._staff = staff
        self._lines_per_section = lines_per_section
        self._breaches = [band.fact for band in bands_in(known.facts) if band.is_breached]
        self._shown_ids: set[str] = set()

    def sections(self) -> list[BriefSection]:
        """Return the sections that have something to say, in the order in which they are printed."""
        known = self._known
        policy = self._rules.briefs
        owed_by_bank, owed_by_client, open_cases = self._open_items_by_owner()
        goals = known.in_fields(policy.goals)
        long_section = self._lines_per_section + 2

        # These four have the first pick of the facts.
        manner = self._section("How to meet them", known.in_fields(policy.manner), labelled=True)
        do_not_mention = self._section("Do not mention", known.sensitive, most=len(known.sensitive))
        headlines = self._section("Three things to know", self._headlines(owed_by_bank), most=HEADLINES, labelled=True)
        news = self._section(self._title_of_news(), known.news, labelled=True)
        # Whoever looks up what is owed or planned must find it there, though it was a headline.
        for fact in owed_by_bank + goals:
            if not known.is_sensitive(fact):
                self._shown_ids.discard(fact.id)

        sections = [
            self._warnings(),
            manner,
            replace(headlines, left_out=0),
            news,
            self._section("You owe", owed_by_bank),
            self._section("They owe", owed_by_client),
            self._section("Open cases", open_cases),
            self._things_to_ask(),
            self._section("Portfolio", self._portfolio(), most=long_section, labelled=True),
            self._section("Goals and advice", goals),
            self._section("Personal", known.in_fields(policy.personal), most=long_section),
            self._section("Possible introductions", self._introductions()),
            do_not_mention,
            self._paperwork(),
        ]
        return [section for section in sections if section.lines]

    def _open_items_by_owner(self) -> tuple[list[Fact], list[Fact], list[Fact]]:
        """Return what the bank owes, what anyone else owes, and the open items without an owner."""
        owed_by_bank = []
        owed_by_client = []
        without_owner = []
        for fact in self._known.open_items:
            if fact.monitor:
                continue  # those have their own sections
            owner = fact.cells.get("owner")
            if owner in self._staff:
                owed_by_bank.append(fact)
            elif owner:
                owed_by_client.append(fact)
            if not owner:
                without_owner.append(fact)
        return owed_by_bank, owed_by_client, without_owner

    def _title_of_news(self) -> str:
        if self._known.last_met:
            return f"Since you last met, on {spell(When.of(self._known.last_met))}"
        return "New on file"

    def _warnings(self) -> BriefSection:
        """Return the warnings about senders, each once. They do not shrink with the other sections."""
        by_warning: dict[str, BriefLine] = {}
        for fact in self._known.warnings:
            warning = warning_about(fact.source)
            by_warning.setdefault(warning, BriefLine(warning.removesuffix("."), fact))
        lines = list(by_warning.values())
        return BriefSection("Warning", lines[:MOST_WARNINGS], len(lines[MOST_WARNINGS:]))

    def _headlines(self, owed_by_bank: list[Fact]) -> list[Fact]:
        """Return the candidates for a headline: disputes first, then what is due, breaches of a band, and news."""
        known = self._known
        candidates = []
        for disputed_id, challenger in known.challengers.items():
            if not _is_inferred(challenger):
                candidates.append(known.by_id[disputed_id])
        for fact in owed_by_bank:
            if fact.due and fact.due.last_day <= known.day:
                candidates.append(fact)
        candidates += self._breaches + known.news
        return [fact for fact in candidates if fact in known.facts and not known.is_sensitive(fact)]

    def _portfolio(self) -> list[Fact]:
        """Return the portfolio's facts, without past dates and without the weights that are within their band."""
        facts = []
        for fact in self._known.in_fields(self._rules.briefs.portfolio):
            is_within_band = fact.field == BANDS and fact not in self._breaches
            is_past = fact.due is not None and fact.due.last_day < self._known.day
            if not is_within_band and not is_past:
                facts.append(fact)
        return facts

    def _introductions(self) -> list[Fact]:
        """Return the introductions that are still to be made, and that may be brought up."""
        introductions = []
        for fact in self._known.in_fields([SHORTLIST]):
            if fact.cells.get("status") in ("suggested", "asked") and not self._known.is_sensitive(fact):
                introductions.append(fact)
        return introductions

    def _paperwork(self) -> BriefSection:
        """Return the expiring documents, the gaps in the source of wealth, and a note if a finding is open."""
        known = self._known
        section = self._section("Paperwork", known.expiring)
        for gap in gaps_in(known.facts, self._rules.monitors.wealth.report_from_percent_unexplained):
            text = f"Source of wealth: {gap.summary}"
            caveats = ("proposed",) if gap.is_proposed else ()
            section.lines.append(BriefLine(text, gap.basis, caveats))
        if known.under_review:
            text = "A review is open. See the client's page before any new business"
            section.lines.append(BriefLine(text, known.under_review[0]))
        return section

    def _section(self, title: str, facts: Iterable[Fact], *, most: int = 0, labelled: bool = False) -> BriefSection:
        """Make a section of the first facts that are not shown yet. `labelled` puts its field before each."""
        not_shown = {fact.id: fact for fact in facts if fact.id not in self._shown_ids}
        lines = []
        for fact in list(not_shown.values())[: most or self._lines_per_section]:
            self._shown_ids.add(fact.id)
            text = self._text_of(fact)
            if labelled:
                text = f"{label_of(fact, self._rules)}: {text}"
            lines.append(BriefLine(text, fact, self._caveats_of(fact)))
        return BriefSection(title, lines, left_out=len(not_shown) - len(lines))

    def _text_of(self, fact: Fact) -> str:
        """Word a fact, with what disputes it or, if it is news, with what it replaced."""
        text = phrase(fact, self._rules)
        challenger = self._known.challengers.get(fact.id)
        if challenger:
            who = challenger.said_by or "a later source"
            if _is_inferred(challenger):
                who = "Remy"
            return f"{text}. Against that, {who}: {contrast(challenger, fact, self._rules)}"
        earlier = self._known.replaced.get(fact.id)
        if earlier and fact in self._known.news:
            return f"{text} (before: {contrast(earlier, fact, self._rules)})"
        return text

    def _caveats_of(self, fact: Fact) -> tuple[str, ...]:
        """Return the remarks that are printed in bold after a fact."""
        caveats = [*fact.caveats, *self._remarks_on_date(fact)]
        if fact in self._breaches:
            caveats.append("outside its band")
        if fact in self._known.stale:
            caveats.append("stale")
        if fact.cells.get("handling_rule"):
            caveats.append(fact.cells["handling_rule"])
        elif self._known.is_sensitive(fact):
            caveats.append(DO_NOT_MENTION)
        return tuple(caveat for caveat in caveats if caveat)

    def _remarks_on_date(self, fact: Fact) -> list[str]:
        """Say that a document expires, with any sign of a new copy, or that an open item is due."""
        known = self._known
        if not fact.due:
            return []
        is_past = fact.due.last_day < known.day
        if fact in known.expiring:
            remarks = ["expired"] if is_past else ["expires soon"]
            text = reminder_text(fact, self._rules.doc_expiry)
            for reminder in known.facts:
                if reminder.monitor and reminder.due == fact.due and reminder.text == text:
                    remarks += [hint.note for hint in reminder.hints]
            return remarks
        if fact in known.open_items:
            if is_past:
                return ["overdue"]
            if fact.due.last_day == known.day:
                return ["due today"]
        return []

    def _things_to_ask(self) -> BriefSection:
        """Return what to ask the client, in their language. Nothing that touches a sensitive fact is asked."""
        known = self._known
        lines = []
        for fact, template in self._facts_to_ask_about():
            stored = known.by_id.get(fact.challenges)
            if known.is_sensitive(fact) or (stored and known.is_sensitive(stored)):
                continue
            stored_words = self._quote(stored) if stored else ""
            text = fill(template, new=self._quote(fact), stored=stored_words)
            lines.append(BriefLine(text, fact, tuple(fact.caveats or ["stale"])))
        most = self._lines_per_section
        return BriefSection("Ask today", lines[:most], len(lines[most:]))

    def _facts_to_ask_about(self) -> list[tuple[Fact, str]]:
        """Return the conflicts, then the stale facts, then the unconfirmed ones, each with the wording that asks."""
        known = self._known
        to_ask = []
        for challenger in known.challengers.values():
            if not _is_inferred(challenger):
                to_ask.append((challenger, known.language.conflict))
        for fact in known.stale:
            to_ask.append((fact, known.language.stale))
        newest_first = known.facts[::-1]
        for fact in sorted(newest_first, key=lambda fact: not fact.amount):  # those with an amount lead
            if fact.status == "held" and not fact.disputed and not fact.monitor:
                to_ask.append((fact, known.language.confirm))
        return to_ask

    def _quote(self, fact: Fact) -> str:
        """Put a fact in quotation marks. The client's own words are used if few: they are whole, in their language."""
        if fact.basis == "client-stated":
            spoken = fact.source.quote if fact.is_models_line else fact.wording
            if 0 < len(spoken) <= LONGEST_QUOTE:
                return f"“{spoken.rstrip('.!')}”"
        return f"“{phrase(fact, self._rules).replace(' · ', ', ')}”"
