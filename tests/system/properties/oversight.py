"""What compliance, a handover and a restore can do to a memory, between everything else that happens to it."""

from dataclasses import dataclass
from datetime import date

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from cards.card import cards_to_sign
from memory import service
from memory.access import Refused
from memory.models import Client
from memory.models.contents import Entry
from tests.remy.ops import ways
from tests.support import make_fact
from tests.system.properties.machine import JUDGE, Memory, one_of, picks, subjects
from tests.system.properties.promises import FINDINGS, GONE, MIRRORS

CASES = ["Court 1", "Court 2"]
PLACES = ["Zorvath", "Quillon", "Brenzik", "Yaldren"]  # each is said once, so nothing else can bring it back
NEIGHBOURS = {"C-2": "Orsolya Vantherbrook", "C-3": "Tibor Xanthopol"}
CATEGORIES = ["sanctions", "pep", "adverse media"]


@dataclass(frozen=True)
class Staff:
    advisors: list
    officer: object
    security: object


class OverseenMemory(Memory):
    def __init__(self, bank, reached, staff):
        bank.advisor = staff.advisors[0]
        super().__init__(bank, reached)
        self.staff = staff
        self.places = list(PLACES)
        self.secrets = {}  # by the id of a fact, the place that it and one other fact name
        self.neighbours = dict(NEIGHBOURS)
        self.backups = []  # each with the hash of the journal's last line
        self.gone = {}  # by id, each fact that was removed, as it stood before

    def do(self, what, by, action, **options):
        before = self.state
        is_done = super().do(what, by, action, **options)
        for fact in self.state.having(*GONE):
            old = before.on_pages_by_id.get(fact.id)
            if old and by != "restore":
                self.gone[fact.id] = old
        assert self.gone.keys().isdisjoint(self.state.on_pages_by_id), "what was removed is back"
        return is_done

    @initialize(fields=subjects, pick=picks, order=st.permutations(range(5)), way=st.sampled_from(ways.WAYS))
    def open_with_a_past(self, fields, pick, order, way):
        """So that even a short run has each kind of decision, in some order, between a backup and its restore."""
        super().open_with_a_past(fields, pick, accepts=True)
        for client_id, name in NEIGHBOURS.items():
            rows = service.Rows(date(2026, 3, 1), {"name": [make_fact("name", name, kind="core")]})
            service.sync_client(service.CoreRecord(client_id, name, self.anna, {"clients": rows}), judge=JUDGE)
        self.learn_a_secret()
        self.screen(one_of(CATEGORIES, pick))
        self.back_up()
        decisions = [
            lambda: self.purge(pick, takes_a_secret=True),
            lambda: self.erase_a_neighbour(pick),
            lambda: self.place_or_lift_a_hold(CASES[0]),
            lambda: self.sign(pick, "decline", by_compliance=False),
            self.hand_over,
        ]
        for number in order:
            decisions[number]()
        self.restore(0, way, is_archived=False)
        if self.state.standing.holds:
            self.place_or_lift_a_hold(CASES[0])

    @precondition(lambda self: self.places)
    @rule()
    def learn_a_secret(self):
        place = self.places.pop()
        company = " and ".join(self.neighbours.values()) or "nobody"
        secret = make_fact("interests", f"Gambles at {place}", quote=f"I gamble at {place}.")
        dinner = make_fact("interests", f"Dines at {place} with {company}")
        self.do("mine", "mining", lambda: self.bank.record(secret, dinner))
        self.secrets[secret.id] = place

    @rule(pick=picks, takes_a_secret=st.booleans())
    def purge(self, pick, takes_a_secret):
        secrets = [fact for fact in self.state.on_pages if fact.id in self.secrets]
        fact = one_of(secrets if takes_a_secret and secrets else list(self.state.facts.values()), pick)
        words = [self.secrets[fact.id]] if fact.id in self.secrets else []

        def purge():
            service.purge(self.staff.officer, "C-1", [fact.id], reference="P-1", words=words)
            self.removed.update(words)

        is_the_cores = fact.origin == "core-sync" and fact.status == "current"
        must_stay = self.state.standing.holds or is_the_cores or fact.field == FINDINGS or fact.status == "purged"
        others = {one.id: one.value for one in self.state.on_pages if one.field != fact.field and one.id != fact.id}
        assert self.refusable("purge", purge, by="removal") != bool(must_stay)
        assert must_stay or self.state.facts[fact.id].status == "purged"
        assert others == {key: self.state.facts[key].value for key in others}, "it has touched another fact"

    @rule(pick=picks)
    def exclude(self, pick):
        cards = self.cards()
        if cards:
            card = one_of(cards, pick)
            is_done = self.refusable("exclude", lambda: service.exclude(self.anna, card.id, judge=JUDGE), by="removal")
            assert is_done != bool(self.state.standing.holds)
            assert (card.id in [one.id for one in self.cards()]) != is_done

    @precondition(lambda self: self.neighbours)
    @rule(pick=picks)
    def erase_a_neighbour(self, pick):
        client_id = one_of(list(self.neighbours), pick)
        if self.state.standing.holds and self.neighbours[client_id] in self.state.files[".journal.jsonl"]:
            return  # it would wait for the hold's end
        request = service.request_erasure(self.staff.officer, client_id, names=[], reference="E-1")
        assert not self.refusable("own erasure", lambda: service.erase(self.staff.officer, request.id), by="removal")
        self.removed.add(self.neighbours.pop(client_id))
        self.do("erase", "removal", lambda: service.erase(self.staff.security, request.id))
        assert not Client.objects.filter(pk=client_id).exists()

    @rule(case=st.sampled_from(CASES))
    def place_or_lift_a_hold(self, case):
        officer = self.staff.officer
        holds = set(self.state.standing.holds)
        if holds:
            case = min(holds)
            self.do("lift", "officer", lambda: service.lift_hold(officer, "C-1", case, reference="Over"))
        else:
            self.do("hold", "officer", lambda: service.place_hold(officer, "C-1", reference=case))
        assert set(self.state.standing.holds) == holds ^ {case}

    @rule()
    def hand_over(self):
        former = self.anna
        cards = {card.id for card in self.cards()}
        [colleague] = [advisor for advisor in self.staff.advisors if advisor != former]
        self.do("handover", "officer", lambda: service.hand_over(former, "C-1", colleague))
        assert [card for card in self.cards() if card.id in cards] == []
        self.anna = self.bank.advisor = colleague
        assert {card.id for card in self.cards()} == cards

    @rule(category=st.sampled_from(CATEGORIES))
    def screen(self, category):
        cells = {"category": category, "disposition": "pending"}
        own = {"kind": "list", "key": category[:3], "extractor": "screening monitor", "origin": "external-live"}
        found = service.Report([make_fact(FINDINGS, f"Possible match under {category}", cells=cells, **own)])
        if not any(fact.key == own["key"] for fact in self.state.on_pages):
            self.do("screen", "monitor", lambda: service.report("C-1", "screening", found, judge=JUDGE))
        assert any(fact.key == own["key"] for fact in self.state.on_pages), "a finding was silenced"

    @precondition(lambda self: any(question.form == "screening" for question in self.state.unsettled))
    @rule(pick=picks, option=st.sampled_from(["add", "decline", "open"]), by_compliance=st.booleans())
    def sign(self, pick, option, by_compliance):
        signer = self.staff.officer if by_compliance else self.anna
        cards = [card for card in self.bank.cards() if card.kind == "screening"] or cards_to_sign(self.staff.officer)
        if cards:
            card = one_of(sorted(cards, key=lambda card: card.new.key), pick)
            terms = {"reason": "Checked", "seen": card.seal, "judge": JUDGE}
            self.do("sign", "signer", lambda: service.sign(signer, "C-1", card.id, option, **terms))

    @rule()
    def back_up(self):
        self.backups.append((ways.back_up(self.bank.home), Entry.objects.filter(client="C-1").latest("revision").hash))

    @rule(pick=picks, way=st.sampled_from(ways.WAYS), is_archived=st.booleans())
    def restore(self, pick, way, is_archived):
        archive, last_hash = one_of(self.backups, pick)
        if not Entry.objects.filter(hash=last_hash).exists():
            way = ways.backup_over_the_live_system  # it may be refused, and there must be a bank to go on with
        if is_archived:
            self.archive(True)

        def restore():
            try:
                assert way(self.bank.home, archive).problems == []
            except Refused:
                assert not Entry.objects.filter(hash=last_hash).exists(), "only a copy that was undone is refused"
                raise

        self.do("restore", "restore", restore, may_be_refused=True)
        assert set(Client.objects.values_list("pk", flat=True)) == {"C-1", *self.neighbours}
        self.undoable = []
        exported = dict.fromkeys(MIRRORS, "") | self.core
        self.core = {fact.field: fact.text for fact in self.state.having("current") if fact.field in MIRRORS}
        if is_archived:
            self.archive(False)
        self.sync(exported)
        self.read_the_sources_again()

    def archive(self, archived):
        self.do(
            "archive", "officer", lambda: service.archive(self.staff.officer, "C-1", archived=archived, reference="A")
        )

    def read_the_sources_again(self):
        """Give the check each removed fact once more, as the next refresh would."""
        for old in self.gone.values():
            if old.source.is_an_item and old.source.quote:
                again = make_fact(old.field, old.text).but(sources=(old.source,))
                self.do("mine again", "mining", lambda again=again: self.bank.record(again))
                assert again.id not in self.state.on_pages_by_id
