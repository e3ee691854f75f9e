"""What people have removed or decided outlives every restore."""

from datetime import date, timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from memory import service
from memory.access import Refused
from memory.models import Appointment, Client, Clue, Cover, Handover, Unfiled
from memory.models.contents import FactRow
from memory.queries.phrases_in_folders import worded_rows
from memory.queries.reused_ids import ids_with_another_person
from remy.accounts import move_book_and_cover
from remy.accounts.users import add_user
from remy.ops import restore, settings_copy
from tests.remy.ops import ways
from tests.support import PlainJudge, make_fact

pytestmark = pytest.mark.slow

LUNCH = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:lunch@bank.example
DTSTART:{day:%Y%m%d}T110000Z
DTEND:{day:%Y%m%d}T120000Z
SUMMARY:Lunch at the Bellavista
ATTENDEE:mailto:markus@frei.example
END:VEVENT
END:VCALENDAR
"""
restore_over_live_system, *OTHER_WAYS = ways.WAYS
SLOW_WAYS = [pytest.param(way, marks=pytest.mark.slow) for way in OTHER_WAYS]
every_way = pytest.mark.parametrize("way", [restore_over_live_system, *SLOW_WAYS])


@pytest.fixture
def bank(bank):
    bank.sync(tax_residence="Switzerland")
    return bank


@pytest.fixture
def colin(home):
    return add_user("colin", name="Colin Kern", email="colin@bank.example", role="compliance")


def saved(bank, text, field="interests", **more):
    fact = make_fact(field, text, **more)
    bank.accept(fact)
    return fact


def now(fact):
    return FactRow.objects.get(fact_id=fact.id, until=None).fact


def markus():
    return Client.objects.get(pk="C-1")


def open_memory(client_id, name, advisor):
    rows = service.Rows(date(2026, 3, 1), {"name": [make_fact("name", name, kind="core")]})
    record = service.CoreRecord(client_id, name, advisor, {"clients": rows})
    assert ids_with_another_person({record.client_id: record.person}) == set()
    service.sync_client(record, judge=PlainJudge())


def mined_again(bank, fact):
    bank.record(fact.but(id=make_fact(fact.field, "").id))
    return [card.new.text for card in bank.cards()]


@every_way
def test_a_forget_a_hold_a_handover_and_an_archiving_are_applied_again(bank, otto, colin, way):
    bees = saved(bank, "Keeps bees")
    backup = ways.back_up(bank.home)
    bank.forget(bees)
    service.place_hold(colin, "C-1", reference="Court 3")
    service.hand_over(bank.advisor, "C-1", otto)
    service.archive(colin, "C-1", archived=True, reference="Dormant")

    way(bank.home, backup)
    assert now(bees).status == "forgotten"
    assert markus().hold == "Court 3"
    assert markus().advisor == otto
    assert markus().archived is True
    assert [path.parts[-3] for path in bank.home.glob("kb/home/*/clients/C-1")] == ["otto"]
    assert bank.problems() == []
    assert not service.is_database_behind()


def test_a_restore_says_what_it_applied_again_and_who_had_decided_it(bank, otto, colin):
    bees = saved(bank, "Keeps bees")
    backup = ways.back_up(bank.home)
    bank.forget(bees)
    service.place_hold(colin, "C-1", reference="Court 3")
    service.hand_over(bank.advisor, "C-1", otto)
    assert [(decision.what, decision.by) for decision in restore_over_live_system(bank.home, backup).repeated] == [
        (f"forgot fact {bees.id}", "anna"),
        ("put the legal hold in place for Court 3", "colin"),
        ("moved from advisor anna to otto", "anna"),
    ]


@every_way
def test_removed_words_stay_in_no_file_and_what_else_is_undone_is_undone(bank, anna, colin, way):
    sina = add_user("sina", name="Sina Roth", email="sina@bank.example", role="security")
    open_memory("C-2", "Orsolya Quast", anna)
    secret = saved(bank, "Gambles at the Bellavista casino")
    dinner = saved(bank, "Dines at the Bellavista with Orsolya Quast")
    backup = ways.back_up(bank.home)
    rowing = saved(bank, "Rows on the lake")
    service.purge(colin, "C-1", [secret.id], reference="Case 4", words=["Bellavista"])
    service.erase(sina, service.request_erasure(colin, "C-2", names=[], reference="Case 5").id)

    outcome = way(bank.home, backup)
    assert outcome.removals_repeated == 2
    assert now(dinner).text == "Dines at the [removed] with [removed]"
    assert not FactRow.objects.filter(fact_id=rowing.id).exists()
    assert [word for word in ("bellavista", "gambles", "orsolya") if word in bank.written()] == []
    assert [problem for _, problem, _ in bank.problems() if "free space" not in problem] == []


@every_way
def test_what_was_learned_and_removed_since_the_backup_is_not_mined_again(bank, colin, way):
    backup = ways.back_up(bank.home)
    forgotten = saved(bank, "Keeps bees", quote="I keep bees.")
    purged = saved(bank, "Gambles at the Bellavista casino")
    cut = saved(bank, "Dines at the Bellavista")
    misfiled = saved(bank, "Breeds alpacas", quote="I breed alpacas.")
    kept = saved(bank, "Rows on the lake")
    bank.forget(forgotten)
    service.purge(colin, "C-1", [purged.id], reference="Case 4", words=["Bellavista"])
    service.retract(bank.advisor, "C-1", misfiled.source)

    way(bank.home, backup)
    for fact in (forgotten, purged, cut, misfiled):
        assert mined_again(bank, fact) == []
    assert mined_again(bank, kept) == ["Rows on the lake"]


def test_a_fact_that_was_forgotten_since_still_silences_a_repeat_from_another_source(bank):
    backup = ways.back_up(bank.home)
    bank.forget(saved(bank, "Keeps bees"))
    restore_over_live_system(bank.home, backup)
    assert mined_again(bank, make_fact("interests", "Keeps bees")) == []


def test_a_card_that_was_edited_and_then_forgotten_does_not_open_again(bank):
    bank.record(make_fact("interests", "Keeps bees", quote="I keep bees."))
    backup = ways.back_up(bank.home)
    bank.edit(*bank.cards(), {"text": "Keeps forty hives"})
    bank.forget(*bank.facts(field="interests"))
    restore_over_live_system(bank.home, backup)
    assert bank.cards() == []


def test_a_card_that_was_edited_and_then_purged_leaves_no_words(bank, colin):
    bank.record(make_fact("interests", "Keeps bees", quote="I keep bees."))
    backup = ways.back_up(bank.home)
    bank.edit(*bank.cards(), {"text": "Has forty hives"})
    [edited] = bank.facts(field="interests")
    service.purge(colin, "C-1", [edited.id], reference="Case 4")
    restore_over_live_system(bank.home, backup)
    assert "bees" not in bank.written()


def test_a_retracted_fact_goes_although_it_had_a_further_source_in_the_backup(bank):
    ruth = saved(bank, "Ruth Imhof", "tax-advisor")
    bank.record(make_fact("tax-advisor", "Urs Vogt"))
    kept = bank.answer("keep")
    backup = ways.back_up(bank.home)
    service.undo_revision(bank.advisor, "C-1", kept.revision, judge=PlainJudge())
    service.retract(bank.advisor, "C-1", ruth.source)
    restore_over_live_system(bank.home, backup)
    assert now(ruth).status == "retracted"


def asked_whose(bank, text):
    card = Unfiled.of(bank.advisor, ["C-1"], [make_fact("interests", text, quote=f"{text}.")], mark=text)
    card.save()
    return card


@every_way
def test_what_an_advisor_has_excluded_stays_out(bank, way):
    earlier = make_fact("interests", "Gambles on horses", quote="I gamble on horses.")
    bank.record(earlier)
    unfiled = asked_whose(bank, "Gambles on dogs")
    backup = ways.back_up(bank.home)
    later = make_fact("interests", "Gambles on cards", quote="I gamble on cards.")
    bank.record(later)
    for card in bank.cards():
        service.exclude(bank.advisor, card.id, judge=PlainJudge())

    way(bank.home, backup)
    assert mined_again(bank, earlier) == []
    assert mined_again(bank, later) == []
    assert service.without_removed([unfiled]) == []
    assert not Unfiled.objects.exclude(data=[]).exists()
    assert "gamble" not in bank.written()


def test_a_card_whose_filing_is_undone_asks_again_whose_it_is(bank):
    card = asked_whose(bank, "Keeps bees")
    backup = ways.back_up(bank.home)
    bank.record(*card.facts)
    Unfiled.objects.update(answer="C-1", answered_at=timezone.now())
    restore_over_live_system(bank.home, backup)
    assert [(card.kind, card.new.text) for card in bank.cards()] == [("attribution", "Keeps bees")]


def test_a_wrong_clients_source_is_retracted_again_and_what_it_replaced_is_current(bank):
    saved(bank, "Ruth Imhof", "tax-advisor")
    wrong = make_fact("tax-advisor", "Urs Vogt")
    bank.record(wrong)
    bank.answer("update")
    backup = ways.back_up(bank.home)
    service.retract(bank.advisor, "C-1", wrong.source)
    restore_over_live_system(bank.home, backup)
    assert bank.standing("tax-advisor") == {"Ruth Imhof": "current"}


def test_a_hold_that_was_lifted_since_stays_lifted(bank, colin):
    service.place_hold(colin, "C-1", reference="Court 3")
    service.place_hold(colin, "C-1", reference="Court 4")
    backup = ways.back_up(bank.home)
    service.lift_hold(colin, "C-1", "Court 3", reference="Settled")
    restore_over_live_system(bank.home, backup)
    assert markus().holds == ["Court 4"]


def test_a_client_who_came_after_the_backup_keeps_their_hold_and_advisor(bank, anna, otto, colin):
    backup = ways.back_up(bank.home)
    open_memory("C-2", "Orsolya Quast", anna)
    service.place_hold(colin, "C-2", reference="Court 3")
    service.hand_over(anna, "C-2", otto)
    ways.backup_with_only_the_ledger_left(bank.home, backup)
    open_memory("C-2", "Orsolya Quast", anna)
    client = Client.objects.get(pk="C-2")
    assert client.name == "Orsolya Quast"
    assert client.hold == "Court 3"
    assert client.advisor == otto
    assert Handover.objects.filter(client=client, former=anna).exists()


def test_the_undone_journal_is_kept_although_a_purge_is_repeated(bank, colin):
    secret = saved(bank, "Gambles at the casino")
    backup = ways.back_up(bank.home)
    saved(bank, "Rows on the lake")
    service.purge(colin, "C-1", [secret.id], reference="Case 4")
    restore_over_live_system(bank.home, backup)
    restore_over_live_system(bank.home, backup)
    assert any("Rows on the lake" in path.read_text() for path in service.files_set_aside())


def test_remys_own_newer_pages_are_not_taken_for_edited_ones(bank):
    backup = ways.back_up(bank.home)
    saved(bank, "Rows on the lake")
    ways.backup_after_losing_the_database(bank.home, backup)
    [journal] = service.files_set_aside()
    assert "Rows on the lake" in journal.read_text()


def test_a_repair_keeps_no_older_copy_of_what_was_purged_or_erased(bank, anna, colin):
    sina = add_user("sina", name="Sina Roth", email="sina@bank.example", role="security")
    open_memory("C-2", "Orsolya Quast", anna)
    secret = saved(bank, "Gambles at the casino")
    backup = ways.back_up(bank.home)
    service.purge(colin, "C-1", [secret.id], reference="Case 4")
    service.erase(sina, service.request_erasure(colin, "C-2", names=[], reference="Case 5").id)
    ways.lay_over(bank.home, backup)
    list(service.verify(repair=True))
    assert [word for word in ("gambles", "orsolya") if word in bank.written()] == []


def test_the_ledger_has_none_of_a_clients_words(bank):
    bank.forget(saved(bank, "Keeps bees", quote="I keep bees."))
    [path] = bank.home.glob("kb/.remy/removals/decisions/*.json")
    assert "bees" not in path.read_text()


def test_a_backup_that_a_purge_never_saw_is_refused_until_the_words_are_given(bank, colin):
    secret = saved(bank, "Gambles at the Bellavista casino")
    earlier = ways.back_up(bank.home)
    dinner = saved(bank, "Dines at the Bellavista")
    later = ways.back_up(bank.home)
    restore_over_live_system(bank.home, earlier)
    removal = service.purge(colin, "C-1", [secret.id], reference="Case 4", words=["Bellavista"])
    before = bank.files()
    with pytest.raises(Refused, match=f"never saw this copy.*--words {removal.id}"):
        restore_over_live_system(bank.home, later)
    assert bank.files() == before

    restore_over_live_system(bank.home, later, {removal.id: ["Bellavista"]})
    assert now(dinner).text == "Dines at the [removed]"
    assert "bellavista" not in bank.written()


def test_a_missing_certificate_is_asked_for(bank, colin):
    secret = saved(bank, "Gambles at the casino")
    backup = ways.back_up(bank.home)
    removal = service.purge(colin, "C-1", [secret.id], reference="Case 4")
    (bank.home / "kb" / ".remy" / "removals" / f"{removal.id}.json").unlink()
    with pytest.raises(Refused, match=f"Put {removal.id}.json back"):
        ways.backup_after_losing_the_database(bank.home, backup)


def test_nothing_runs_after_a_restore_that_was_cut_off(bank, colin, monkeypatch):
    backup = ways.back_up(bank.home)
    service.place_hold(colin, "C-1", reference="Court 3")
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(service.Ledger, "apply", lambda *args: 1 / 0)
        restore_over_live_system(bank.home, backup)
    assert restore.restore_if_behind(may_restore=True) == restore.UNFINISHED

    restore_over_live_system(bank.home, backup)
    assert restore.restore_if_behind(may_restore=True) == ""
    assert markus().hold == "Court 3"


def test_a_backup_gives_no_access_back_that_has_ended_since(bank, anna, otto):
    cover = move_book_and_cover.grant_cover(anna, otto, date(2098, 1, 1), date(2098, 1, 9), by=anna)
    backup = ways.back_up(bank.home)
    move_book_and_cover.end_cover(cover, by=anna)
    User.objects.filter(pk=otto.pk).update(is_active=False)
    settings_copy.file_away()
    User.objects.filter(pk=otto.pk).update(is_active=True)  # as a lost database gets him from the backup
    ways.backup_after_losing_the_database(bank.home, backup)
    assert not Cover.objects.exists()
    assert not User.objects.get(pk=otto.pk).is_active


def test_the_next_refresh_brings_no_removed_words_back_in_a_card_a_note_or_a_meeting(bank, colin):
    bank.refresh()
    secret = saved(bank, "Gambles at the Bellavista casino")
    backup = ways.back_up(bank.home)
    bank.mail(
        "Here is the copy.", subject="Bellavista papers", on=str(timezone.localdate()), attach={"copy.txt": "A copy"}
    )
    bank.mail(
        "Markus rang. He wants to buy the Bellavista flat in Locarno for CHF 900,000.", sender="desk@bank.example"
    )
    bank.put("anna/lunch.ics", LUNCH.format(day=timezone.localdate() + timedelta(3)))
    bank.refresh()
    assert all("Bellavista" in str(list(table.objects.values())) for table in (Appointment, Clue, Unfiled))
    service.purge(colin, "C-1", [secret.id], reference="Case 4", words=["Bellavista"])

    ways.backup_with_only_the_ledger_left(bank.home, backup)
    assert bank.refresh().items_read
    assert [row for row, texts in worded_rows() if "Bellavista" in str(texts)] == []
    assert "bellavista" not in bank.written()


def test_a_monitor_that_runs_before_the_next_refresh_brings_no_removed_words_back(bank, colin):
    bank.refresh()
    secret = saved(bank, "Gambles at the Bellavista casino")
    backup = ways.back_up(bank.home)
    today = str(timezone.localdate())
    bank.mail("Here is the copy.", subject="Bellavista papers", on=today, attach={"copy.txt": "A copy"})
    bank.mail("Here is the form.", subject="Other papers", on=today, attach={"form.txt": "A form"})
    bank.refresh()
    service.purge(colin, "C-1", [secret.id], reference="Case 4", words=["Bellavista"])

    ways.backup_with_only_the_ledger_left(bank.home, backup)
    bank.monitor("doc-expiry")
    noted = str(list(Clue.objects.values()))
    assert "Other papers" in noted
    assert "Bellavista" not in noted
