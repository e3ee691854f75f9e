"""Everything that can happen to one client's memory, in any order."""

import shutil
from collections import Counter
from contextlib import ExitStack
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from memory import service
from memory.access import Refused
from memory.models import Client
from tests.support import PlainJudge, make_fact
from tests.system.properties.promises import FINDINGS, MIRRORS, REWRITING, promises_for
from tests.system.properties.state import State, Step

JUDGE = PlainJudge()
LIMITS = ["tobacco: none", "tobacco: some", "arms: none"]
# Few subjects with few values, so that statements keep meeting each other.
WORDS = {
    "tax-residence": ["Switzerland", "Portugal", "Spain"],
    "account-location": ["onshore", "offshore"],
    "constraints": LIMITS,
    "stated-constraints": LIMITS,  # enriches the one above
    "stated-goals": ["retire: 2030", "retire: 2032", "retire: *soon* · [or]\n- never"],
    "tax-advisor": ["Ruth Imhof", "Urs Vogt", "Eva Roth"],  # holds one
    "next-steps": ["call: Monday", "call: Friday", "call: today", "call: about an illness"],  # on the allowlist
    "one-off-mentions": ["trip: Japan", "trip: Peru", "trip: for an illness"],
    "connections": ["Lea: friend", "Lea: partner"],
}
SHORTLIST, KEPT_FOR = "introduction-shortlist", timedelta(90)

picks = st.integers(0, 59)
days = st.sampled_from([date(2026, 3, 2), date(2026, 1, 5), date(2026, 6, 1)])
kinds = st.sampled_from(["email", "calendar", "teams", "transcript", "document", "web", "tool-proposal"])
subjects = st.tuples(  # of one run: one that the core system has a say in, and two that it has none in
    st.sampled_from(["tax-residence", "stated-constraints", "account-location", "constraints"]),
    st.sampled_from(["stated-goals", "tax-advisor", "connections"]),
    st.sampled_from(["next-steps", "one-off-mentions"]),
)
findings = st.tuples(st.sampled_from(["Lea", "Max"]), st.sampled_from(["sold a firm", None, "sails"]))
replies = st.tuples(picks, picks, st.booleans(), st.sampled_from([False, False, False, True]))
statements = st.tuples(picks, picks)
exports = st.fixed_dictionaries({}, optional={field: st.sampled_from(["", *WORDS[field]]) for field in MIRRORS})


def one_of(things, pick):
    return things[pick % len(things)]


def asked(cards):
    return [(card.id, card.new, card.stored, card.earlier, card.buttons) for card in cards]


def has_facts_to_lose(memory):
    """Removals would otherwise empty the memory, and leave the rest of the run with nothing to do."""
    return sum(fact.origin != "core-sync" for fact in memory.state.having("current", "held")) > 3


class Memory(RuleBasedStateMachine):
    def __init__(self, bank, reached: Counter):
        super().__init__()
        self.bank = bank
        self.anna = bank.advisor
        self.reached = reached
        self.home = bank.home
        self.core = {"tax-residence": "Switzerland", "constraints": LIMITS[0]}
        self.undoable = []  # revisions
        self.removed = set()  # words
        self.is_sound = False
        self.cleanup = ExitStack()
        self.cleanup.callback(self.remove_files)
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        bank.sync(**self.core)
        self.state = State.of(self.home)

    def remove_files(self):
        for name in ("kb/home", "kb/.remy/removals", "set-aside"):
            shutil.rmtree(self.home / name, ignore_errors=True)
        for name in ("kb/.remy/bank-id", "unfinished-restore"):
            (self.home / name).unlink(missing_ok=True)

    def do(self, what, by, action, *, ends=(), may_be_refused=False):
        """Take one step, and hold it to every promise. Return whether it was carried out."""
        self.is_sound = False
        before = self.state
        refused = False
        try:
            action()
        except Refused:
            if not may_be_refused:
                raise
            refused = True
        self.state = State.of(self.home)
        step = Step(by, before, self.state, self.core, frozenset(ends), frozenset(self.removed))
        for promise in promises_for(step):
            promise(step)
        if by in REWRITING:
            written = self.bank.written()
            assert [words for words in self.removed if words.lower() in written] == []
        self.is_sound = True
        self.reached["step"] += 1
        if refused:
            self.reached[f"refused {what}"] += 1
        elif self.state != before:
            self.reached[what] += 1
        else:
            self.reached["idle"] += 1
        self.reached.update(f"{q.form} card" for q in self.state.unsettled if q.id not in before.questions)
        return not refused

    def fact(self, statement, **more):
        field = one_of(self.fields, statement[0])
        return make_fact(field, one_of(WORDS[field], statement[1]), **more)

    def cards(self):
        """Return the cards, but for the findings, which are signed."""
        cards = [card for card in self.bank.cards() if card.kind != "screening"]
        return sorted(cards, key=lambda card: card.question.asked_at)

    @initialize(fields=subjects, pick=picks, accepts=st.booleans())
    def open_with_a_past(self, fields, pick, accepts):
        """So that even a short run has something stored to contradict, and cards to answer."""
        self.fields = fields
        self.mine([(n, pick) for n in range(len(fields))], "email", date(2026, 2, 2))
        self.monitor([("Lea", "sails")])
        for card in self.cards():
            if card.kind == "new" and (accepts or card.new.field == fields[1]):
                self.give(card, "add")
        self.mine([(n, pick + 1) for n in range(len(fields))], "email", date(2026, 2, 9))

    @rule(said=st.lists(statements, min_size=1, max_size=3), kind=kinds, on=days)
    def mine(self, said, kind, on):
        self.do("mine", "mining", lambda: self.bank.record(*(self.fact(one, kind=kind, on=on) for one in said)))

    @rule(said=statements, on=days, corrects=st.booleans())
    def chat(self, said, on, corrects):
        fact = self.fact(said, kind="chat", on=on)
        meant = next((old.id for old in self.state.having("current") if corrects and old.field == fact.field), "")
        before = self.state.facts.keys()
        self.do("chat", "mining", lambda: service.propose(self.anna, "C-1", [fact], judge=JUDGE, corrects=meant))
        assert self.state.facts.keys() == before, "nothing typed is saved before its card is answered"

    @rule(values=exports)
    def sync(self, values):
        self.core = {field: text for field, text in (self.core | values).items() if text}
        self.do("sync", "core", lambda: self.bank.sync(**values))

    @rule(replies=st.lists(replies, min_size=1, max_size=3))
    def answer(self, replies):
        for card, button, rewords, regrets in replies:
            cards = self.cards()
            if not cards:
                return
            card = one_of(cards, card)
            before = self.state
            is_typed = self.is_typed(card)
            button = one_of(card.buttons, button)
            if rewords and card.can_be_edited:
                wording = WORDS.get(card.new.field, ["Lea: mine"])[0]
                is_done = self.edit(card, wording)
            else:
                is_done = self.give(card, button.option)
            if is_done and regrets:
                self.do(
                    "undo", "person", lambda: service.undo_revision(self.anna, "C-1", self.undoable.pop(), judge=JUDGE)
                )
                assert self.state.on_pages_by_id == before.on_pages_by_id
                if not is_typed:
                    assert {key: self.state.facts[key] for key in before.facts} == before.facts
                    assert asked(self.cards()) == asked(cards)

    @rule(pick=picks, value=picks)
    def correct(self, pick, value):
        facts = [fact for fact in self.state.having("current") if fact.field in WORDS and fact.origin != "core-sync"]
        if facts:
            fact = one_of(facts, pick)
            change = {"text": one_of(WORDS[fact.field], value)}
            self.refusable("correct", lambda: self.undoable.append(self.bank.correct(fact, change).revision))

    @precondition(lambda self: self.undoable)
    @rule(pick=picks)
    def undo(self, pick):
        revision = one_of(self.undoable[::-1], pick)
        self.refusable("undo", lambda: service.undo_revision(self.anna, "C-1", revision, judge=JUDGE))

    @precondition(has_facts_to_lose)
    @rule(pick=picks)
    def forget(self, pick):
        fact = one_of(self.state.on_pages[::-1], pick)
        if self.refusable("forget", lambda: self.bank.forget(fact)):
            assert self.state.facts[fact.id].status == "forgotten"
        else:
            assert fact.field in (*MIRRORS, FINDINGS) or self.state.standing.holds

    @precondition(has_facts_to_lose)
    @rule(pick=picks)
    def retract(self, pick):
        sources = []
        for fact in self.state.on_pages:
            sources += [source for source in fact.sources if source.kind != "core"]
        source = one_of(sources, pick)
        if self.refusable("retract", lambda: service.retract(self.anna, "C-1", source)):
            assert not any(source in fact.sources for fact in self.state.on_pages)
        else:
            assert source.kind == "list" or self.state.standing.holds

    @rule(pick=picks, how=st.sampled_from(["close", "take_back", "confirm"]))
    def tend(self, pick, how):
        facts = [fact for fact in self.state.having("current") if fact.field in ("next-steps", SHORTLIST)]
        if facts:
            revisions = []
            self.refusable(
                how, lambda: revisions.append(getattr(service, how)(self.anna, "C-1", one_of(facts, pick).id))
            )
            self.undoable += filter(None, revisions)

    @rule(found=st.lists(findings, min_size=1, max_size=2, unique_by=lambda finding: finding[0]))
    def monitor(self, found):
        """Proposes an introduction, revises it or, without a reason, finds that its cause has gone."""
        report = service.Report()
        by_monitor = {"kind": "web", "extractor": "referrals monitor"}
        for name, reason in found:
            if reason:
                report.proposals.append(make_fact(SHORTLIST, f"{name}: {reason}", key=name, **by_monitor))
            else:
                report.lapsed |= {fact.id: "its cause has gone" for fact in self.state.on_pages if fact.key == name}
        self.do(
            "report", "monitor", lambda: service.report("C-1", "referrals", report, judge=JUDGE), ends=report.lapsed
        )

    @rule(pick=picks, value=picks)
    def assess(self, pick, value):
        """A monitor would have a stored statement read otherwise."""
        facts = [fact for fact in self.state.having("current") if fact.confirmed_by and fact.field in WORDS]
        if facts:
            stored = one_of(facts, pick)
            other = make_fact(stored.field, one_of(WORDS[stored.field], value), kind="web", id=stored.id)
            found = service.Report(assessments=[other])
            self.do("assess", "monitor", lambda: service.report("C-1", "wealth", found, judge=JUDGE))

    @precondition(lambda self: "one-off-mentions" in self.fields)
    @rule(on=days)
    def expire(self, on):
        due = {fact.id for fact in self.state.on_pages if fact.field == "one-off-mentions" and fact.date < on}
        self.do("expire", "clock", lambda: service.expire("C-1", on + KEPT_FOR), ends=due)
        assert due.isdisjoint(fact.id for fact in self.state.on_pages)

    def give(self, card, option):
        def answer():
            [given] = service.answer(self.anna, "C-1", [service.Reply(card.id, option, card.seal)], judge=JUDGE)
            self.undoable.append(given.revision)

        # What was typed is weighed again as it is answered, and may by then be another question.
        return self.do(f"answer {option}", "person", answer, may_be_refused=self.is_typed(card))

    def is_typed(self, card):
        """Return whether the card waits outside the folder."""
        return all(question.id != card.id for question in self.state.unsettled)

    def edit(self, card, wording):
        def save():
            self.undoable.append(self.bank.edit(card, {"text": wording}).revision)

        return self.do("edit", "person", save, may_be_refused=True)

    def refusable(self, what, action, by="person"):
        before = self.state
        is_done = self.do(what, by, action, may_be_refused=True)
        assert is_done or self.state == before
        return is_done

    def teardown(self):
        with self.cleanup:
            if self.is_sound:  # or the first failure would be buried
                self.verifies_and_is_rebuilt_from_its_folder()

    def problems(self):
        """The database's free space cannot be cleaned within the test's transaction."""
        return [problem for _, problem, _ in self.bank.problems() if "free space" not in problem]

    def verifies_and_is_rebuilt_from_its_folder(self):
        assert self.problems() == []
        cards = [card for card in self.cards() if not self.is_typed(card)]  # typed ones are in no folder
        shown = set()
        for card in cards:
            shown.update([card.id, *card.ticket.behind])
        assert shown == {question.id for question in self.state.unsettled if question.form != "screening"}
        Client.objects.all().delete()
        assert ("C-1", True, "") in list(service.restore_clients(lambda name: User.objects.get(username=name)))
        assert State.of(self.home) == self.state
        assert self.cards() == cards
        assert self.problems() == []
        self.reached["run"] += 1
