"""Composes a brief from the memory alone. It gives each section fewer lines until all fit on a page."""

from collections.abc import Iterable
from dataclasses import replace

from memory.briefs.brief import Brief, Line, Section
from memory.briefs.context import BriefContext
from memory.briefs.meeting_facts import MeetingFacts
from memory.facts.fact import Fact
from memory.facts.portfolio import BANDS, bands_in
from memory.facts.wealth import gaps_in
from memory.models import Client
from memory.phrasing import contrast, label_of, phrase, spell
from memory.queries.facts import facts_of, staff_names
from memory.senders import warning_about
from memory.text.discretion import DO_NOT_MENTION
from memory.text.values import When
from policies.markdown import fill
from policies.rulebook import Rulebook

HEADLINES, LONGEST_QUOTE = 3, 110
MOST_WARNINGS = 3
SHORTLIST = "introduction-shortlist"
PAGE_HEIGHT, PAGE_WIDTH = 60, 88  # on A4: lines, and the characters that fit beside a source


def compose(client: Client, occasion: BriefContext, rules: Rulebook) -> Brief:
    dossier = MeetingFacts(facts_of(client, occasion.revision, part=0), client.name, occasion.day, rules)
    mirrored = [fact.source.date for fact in dossier.facts if fact.origin == "core-sync"]
    oldest = min(occasion.synced.values(), default=max(mirrored, default=None))
    staff = staff_names()
    for most in range(rules.briefs.lines_per_section, 0, -1):
        sections = Composer(dossier, staff, most).sections()
        if sum(map(_height, sections)) <= PAGE_HEIGHT:
            break
    return Brief(client, occasion, sections, str(oldest or ""))


def _height(section: Section) -> int:
    return (
        1 + bool(section.left_out) + sum(1 + len(f"{line.text} {line.caveats}") // PAGE_WIDTH for line in section.lines)
    )


def _is_reassessed(new: Fact) -> bool:
    """By a monitor, so there is nothing to ask the client."""
    return new.basis == "firm-inferred"


class Composer:
    def __init__(self, dossier: MeetingFacts, staff: set[str], most: int) -> None:
        self._most = most
        self._dossier, self._rules, self._staff = dossier, dossier.rules, staff
        self._breaches = [band.fact for band in bands_in(dossier.facts) if band.is_breached]
        self._told: set[str] = set()

    def sections(self) -> list[Section]:
        dossier, policy = self._dossier, self._rules.briefs
        promised = [fact for fact in dossier.open_items if not fact.monitor]  # the others have their own sections
        ours = [fact for fact in promised if fact.cells.get("owner") in self._staff]
        theirs = [fact for fact in promised if fact.cells.get("owner") and fact not in ours]
        since = f"Since you last met, on {spell(When.of(dossier.last_met))}" if dossier.last_met else "New on file"
        portfolio = [fact for fact in dossier.of(policy.portfolio) if fact.field != BANDS or fact in self._breaches]

        manner = self._section("How to meet them", dossier.of(policy.manner), labelled=True)
        hushed = self._section("Do not mention", dossier.sensitive, most=len(dossier.sensitive))
        headlines = self._section("Three things to know", self._weightiest(ours), most=HEADLINES, labelled=True)
        news = self._section(since, dossier.news, labelled=True)
        # Whoever looks up what is owed or planned must find it there, though it was a headline.
        self._told -= {fact.id for fact in (*ours, *dossier.of(policy.goals)) if not dossier.is_sensitive(fact)}
        sections = [
            self._warnings(),
            manner,
            replace(headlines, left_out=0),
            news,
            self._section("You owe", ours),
            self._section("They owe", theirs),
            self._section("Open cases", [fact for fact in promised if not fact.cells.get("owner")]),
            self._questions(),
            self._section("Portfolio", filter(self._lies_ahead, portfolio), most=self._most + 2, labelled=True),
            self._section("Goals and advice", dossier.of(policy.goals)),
            self._section("Personal", dossier.of(policy.personal), most=self._most + 2),
            self._section("Possible introductions", self._introductions()),
            hushed,
            self._paperwork(),
        ]
        return [section for section in sections if section.lines]

    def _warnings(self) -> Section:
        """Return the warnings about senders, each once. They do not shrink with the other sections."""
        lines: dict[str, Line] = {}
        for fact in self._dossier.warnings:
            warning = warning_about(fact.source)
            lines.setdefault(warning, Line(warning.removesuffix("."), fact))
        return Section("Warning", list(lines.values())[:MOST_WARNINGS], max(len(lines) - MOST_WARNINGS, 0))

    def _weightiest(self, ours: list[Fact]) -> list[Fact]:
        dossier = self._dossier
        disputed = [dossier.by_id[key] for key, new in dossier.challengers.items() if not _is_reassessed(new)]
        due = [fact for fact in ours if fact.due and fact.due.last_day <= dossier.day]
        printable = (fact for fact in (*disputed, *due, *self._breaches, *dossier.news) if fact in dossier.facts)
        return [fact for fact in printable if not dossier.is_sensitive(fact)]

    def _introductions(self) -> list[Fact]:
        shortlist = (fact for fact in self._dossier.of([SHORTLIST]) if not self._dossier.is_sensitive(fact))
        return [fact for fact in shortlist if fact.cells.get("status") in ("suggested", "asked")]

    def _paperwork(self) -> Section:
        dossier, section = self._dossier, self._section("Paperwork", self._dossier.expiring)
        for gap in gaps_in(dossier.facts, self._rules.monitors.wealth.report_from_percent_unexplained):
            text = f"Source of wealth: {gap.unexplained} of {gap.wealth} is unexplained"
            section.lines.append(Line(text, gap.basis, ("proposed",) * gap.is_proposed))
        for finding in dossier.under_review[:1]:
            section.lines.append(Line("A review is open. See the client's page before any new business", finding))
        return section

    def _lies_ahead(self, fact: Fact) -> bool:
        return not fact.due or fact.due.last_day >= self._dossier.day

    def _section(self, title: str, facts: Iterable[Fact], *, most: int = 0, labelled: bool = False) -> Section:
        untold = list({fact.id: fact for fact in facts if fact.id not in self._told}.values())
        shown = untold[: most or self._most]
        self._told.update(fact.id for fact in shown)
        return Section(title, [self._line(fact, labelled) for fact in shown], len(untold) - len(shown))

    def _line(self, fact: Fact, labelled: bool) -> Line:
        dossier, rules = self._dossier, self._rules
        text, remarks = phrase(fact, rules), []
        if rival := dossier.challengers.get(fact.id):
            who = "Remy" if rival.basis == "firm-inferred" else rival.said_by or "a later source"
            text += f". Against that, {who}: {contrast(rival, fact, rules)}"
        elif (earlier := dossier.replaced.get(fact.id)) and fact in dossier.news:
            text += f" (before: {contrast(earlier, fact, rules)})"
        if fact.due and fact in dossier.expiring:
            remarks.append("expired" if fact.due.last_day < dossier.day else "expires soon")
            items = (item for item in dossier.facts if item.monitor and item.due == fact.due and fact.text in item.text)
            remarks += [hint.note for item in items for hint in item.hints]
        elif fact.due and fact in dossier.open_items and fact.due.last_day <= dossier.day:
            remarks.append("overdue" if fact.due.last_day < dossier.day else "due today")
        remarks += ["outside its band"] * (fact in self._breaches) + ["stale"] * (fact in dossier.stale)
        remarks += [fact.cells.get("handling_rule") or DO_NOT_MENTION * dossier.is_sensitive(fact)]
        caveats = tuple(filter(None, [*fact.caveats, *remarks]))
        return Line(f"{label_of(fact, rules)}: {text}" if labelled else text, fact, caveats)

    def _questions(self) -> Section:
        dossier, language = self._dossier, self._dossier.language
        conflicts = [(new, language.conflict) for new in dossier.challengers.values() if not _is_reassessed(new)]
        held = [
            fact for fact in reversed(dossier.facts) if fact.status == "held" and not (fact.disputed or fact.monitor)
        ]
        asked = conflicts + [(fact, language.stale) for fact in dossier.stale]
        asked += [(fact, language.confirm) for fact in sorted(held, key=lambda fact: not fact.amount)]

        def words(fact: Fact | None) -> str:
            """The client's own, where they are few: they are in their language, and whole."""
            if fact and fact.basis == "client-stated":
                spoken = fact.source.quote if fact.is_models_line else fact.wording
                if 0 < len(spoken) <= LONGEST_QUOTE:
                    return f"“{spoken.rstrip('.!')}”"
            return f"“{phrase(fact, self._rules).replace(' · ', ', ')}”" if fact else ""

        lines = [
            Line(
                fill(wording, new=words(fact), stored=words(dossier.by_id.get(fact.challenges))),
                fact,
                tuple(fact.caveats or ["stale"]),
            )
            for fact, wording in asked
            if not any(dossier.is_sensitive(one) for one in (fact, dossier.by_id.get(fact.challenges, fact)))
        ]
        return Section("Ask today", lines[: self._most], len(lines[self._most :]))
