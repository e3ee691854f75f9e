"""Composes a brief from the memory alone. Each fact has one line, and may be asked about in another."""

from collections.abc import Iterable, Iterator

from memory.briefs.brief import Brief, Line, Section
from memory.briefs.dossier import Dossier
from memory.briefs.occasion import Occasion
from memory.facts.discretion import DO_NOT_MENTION
from memory.facts.fact import Fact
from memory.facts.values import When
from memory.models import Client
from memory.phrasing import label_of, phrase, spell
from memory.portfolio import BANDS, bands_in
from memory.recall import facts_of, staff_names
from policies.document import fill
from policies.rulebook import Rulebook

HEADLINES = 3


def compose(client: Client, occasion: Occasion, rules: Rulebook) -> Brief:
    dossier = Dossier(facts_of(client, occasion.revision, part=0), client.name, occasion.day, rules)
    mirrored = [fact.source.date for fact in dossier.facts if fact.origin == "core-sync"]
    oldest = min(occasion.synced.values(), default=max(mirrored, default=None))
    return Brief(client, occasion, list(Composer(dossier, staff_names()).sections()), str(oldest or ""))


class Composer:
    def __init__(self, dossier: Dossier, staff: set[str]) -> None:
        self._dossier, self._rules, self._staff = dossier, dossier.rules, staff
        self._breaches = [band.fact for band in bands_in(dossier.facts) if band.is_breached]
        self._told: set[str] = set()

    def sections(self) -> Iterator[Section]:
        dossier, policy = self._dossier, self._rules.briefs
        ours = [fact for fact in dossier.open_items if fact.cells.get("owner") in self._staff]
        theirs = [fact for fact in dossier.open_items if fact.cells.get("owner") and fact not in ours]
        since = f"Since you last met, on {spell(When.of(dossier.last_met))}" if dossier.last_met else "New on file"
        portfolio = [fact for fact in dossier.of(policy.portfolio) if fact.field != BANDS or fact in self._breaches]

        manner = self._section("How to meet them", dossier.of(policy.manner), labelled=True)
        hushed = self._section("Do not mention", dossier.sensitive, most=len(dossier.sensitive))
        sections = [
            manner,
            self._section("Three things to know", self._weightiest(ours), most=HEADLINES, labelled=True, counted=False),
            self._section(since, dossier.news, labelled=True),
            self._section("You owe", ours),
            self._section("They owe", theirs),
            self._section("Open cases", dossier.open_items),
            self._questions(),
            self._section(
                "Portfolio", filter(self._lies_ahead, portfolio), most=policy.lines_per_section + 2, labelled=True
            ),
            self._section("Goals and advice", dossier.of(policy.goals)),
            self._section("Personal", dossier.of(policy.personal), most=policy.lines_per_section + 2),
            hushed,
            self._section("Paperwork", dossier.expiring),
        ]
        return (section for section in sections if section.lines)

    def _weightiest(self, ours: list[Fact]) -> list[Fact]:
        dossier = self._dossier
        disputed = [dossier.by_id[fact_id] for fact_id in dossier.challengers]
        due = [fact for fact in ours if fact.due and fact.due.last_day <= dossier.day]
        printable = (fact for fact in (*disputed, *due, *self._breaches, *dossier.news) if fact in dossier.facts)
        return [fact for fact in printable if not dossier.is_sensitive(fact)]

    def _lies_ahead(self, fact: Fact) -> bool:
        return not fact.due or fact.due.last_day >= self._dossier.day

    def _section(
        self, title: str, facts: Iterable[Fact], *, most: int = 0, labelled: bool = False, counted: bool = True
    ) -> Section:
        untold = list({fact.id: fact for fact in facts if fact.id not in self._told}.values())
        shown = untold[: most or self._rules.briefs.lines_per_section]
        self._told.update(fact.id for fact in shown)
        return Section(title, [self._line(fact, labelled) for fact in shown], counted * (len(untold) - len(shown)))

    def _line(self, fact: Fact, labelled: bool) -> Line:
        dossier, rules = self._dossier, self._rules
        text, remarks = phrase(fact, rules), []
        if rival := dossier.challengers.get(fact.id):
            text += f". Against that, {rival.said_by or 'a later source'}: {phrase(rival, rules)}"
        elif (earlier := dossier.replaced.get(fact.id)) and fact in dossier.news:
            text += f" (before: {phrase(earlier, rules)})"
        if fact.due and fact in dossier.expiring:
            remarks.append("expired" if fact.due.last_day < dossier.day else "expires soon")
        elif fact.due and fact in dossier.open_items and fact.due.last_day <= dossier.day:
            remarks.append("overdue" if fact.due.last_day < dossier.day else "due today")
        remarks += ["outside its band"] * (fact in self._breaches) + ["stale"] * (fact in dossier.stale)
        remarks += [fact.cells.get("handling_rule") or DO_NOT_MENTION * dossier.is_sensitive(fact)]
        caveats = tuple(filter(None, [*fact.caveats, *remarks]))
        return Line(f"{label_of(fact, rules)}: {text}" if labelled else text, fact, caveats)

    def _questions(self) -> Section:
        dossier, language = self._dossier, self._dossier.language
        conflicts = [(new, language.conflict) for new in dossier.challengers.values()]
        held = [fact for fact in reversed(dossier.facts) if fact.status == "held" and not fact.disputed]
        asked = conflicts + [(fact, language.stale) for fact in dossier.stale]
        asked += [(fact, language.confirm) for fact in sorted(held, key=lambda fact: not fact.amount)]

        def words(fact: Fact | None) -> str:
            return f"“{str(fact).replace(' · ', ', ')}”"

        lines = [
            Line(
                fill(wording, new=words(fact), stored=words(dossier.by_id.get(fact.challenges))),
                fact,
                tuple(fact.caveats or ["stale"]),
            )
            for fact, wording in asked
            if not any(dossier.is_sensitive(one) for one in (fact, dossier.by_id.get(fact.challenges, fact)))
        ]
        most = self._rules.briefs.lines_per_section
        return Section("Ask today", lines[:most], len(lines[most:]))
