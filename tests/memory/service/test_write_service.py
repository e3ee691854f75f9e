"""These tests say what a write leaves on the pages, in the log and in the journal."""

from datetime import date, timedelta

import frontmatter
import pytest

from memory import service
from memory.access import Refused
from memory.models import Client
from memory.models.contents import Entry, PageRow
from memory.store import commit, publish
from memory.store.journal import Record, patch
from memory.text.values import Amount, When
from tests.support import PlainJudge, make_fact

PAGES = """actions balance-sheet cash-flow changes commercial commitments compliance documents goals in-flight index
mandate meetings network referrals relationship risk screening sow tax"""


def test_a_client_has_twenty_pages_with_front_matter(bank):
    assert sorted(path.stem for path in bank.path("index").parent.glob("*.md")) == PAGES.split()
    assert frontmatter.loads(bank.page("tax")).metadata == {
        "client": "C-1",
        "page": "tax",
        "format": 1,
        "version": 1,
        "last_sync": {"clients": date(2026, 3, 1)},
    }


def test_an_empty_field_follows_its_flag(bank):
    assert "## Account location (mirror)\n\n## " in bank.page("tax")
    assert "## Tax advisor (mined)\n\nno data on file" in bank.page("tax")
    assert "## Payment instructions (mined)\n\nnot applicable" in bank.page("commitments")
    assert "## Connections (agent-proposed)\n\nproposed" in bank.page("network")


@pytest.mark.parametrize("field", ["goals", "snapshot", "open-items", "risk-willingness"])
def test_a_derived_field_cannot_be_written_to(bank, field):
    with pytest.raises(Refused):
        bank.record(make_fact(field, "anything"))


def test_a_core_system_cannot_write_to_a_mined_field(bank):
    with pytest.raises(Refused):
        bank.record(make_fact("interests", "golf", kind="core"))


def test_a_caller_cannot_vouch_for_its_own_fact(bank):
    bank.record(make_fact("connections", "a: b", status="current", confirmation="human-confirmed", confirmed_by="anna"))
    [fact] = bank.facts(field="connections")
    assert fact.status == "held"
    assert fact.confirmation == "proposed"
    assert fact.confirmed_by == ""


@pytest.mark.parametrize("money", [{"amount": Amount.parse("CHF 50,000")}, {"text": "use CH93 0076 2011 6238 5295 7"}])
def test_nothing_about_a_payment_is_saved_without_asking(bank, money):
    bank.record(make_fact("next-steps", "transfer it").but(**money))
    assert [card.new.status for card in bank.cards()] == ["held"]


def test_derived_pages_are_rebuilt_in_the_same_write(bank):
    bank.accept(
        make_fact("stated-goals", "Buy a vineyard"),
        make_fact("open-cases", "Estate of the aunt", due=When(2027)),
        make_fact("risk-attitude", "Hates losses", cells={"level": "low"}),
    )
    assert "Buy a vineyard" in bank.page("goals")
    assert "Buy a vineyard" in bank.page("index")
    assert "Estate of the aunt" in bank.page("in-flight")
    assert "## Risk willingness (derived)\n\n- **low**" in bank.page("risk")


def test_closing_an_action_takes_it_out_of_flight(bank):
    action = make_fact("next-steps", "Send the form")
    bank.record(action)
    service.close(bank.advisor, "C-1", action.id)
    assert "Send the form" not in bank.page("in-flight")
    assert "state: done" in bank.page("actions")


def test_a_one_off_mention_goes_once_its_date_has_passed(bank):
    bank.accept(make_fact("one-off-mentions", "Trip to Japan", due=When(2026, 4, 10)))
    last_day = date(2026, 4, 10) + timedelta(90)
    assert service.expire("C-1", last_day) == 0
    assert service.expire("C-1", last_day + timedelta(1)) == 1
    assert "Japan" not in bank.page("relationship")
    assert "removed “Trip to Japan" in bank.page("changes")


def test_what_lasts_does_not_take_on_the_expiry_of_a_one_off_mention(bank):
    bank.accept(make_fact("one-off-mentions", "Japan: a trip in May"))
    bank.record(make_fact("stated-goals", "Japan: moving there for good"))
    bank.answer("update")
    [fact] = bank.facts(field="stated-goals")
    assert fact.field == "stated-goals"
    assert fact.expires is None


def test_the_log_gives_the_cells_of_a_row(bank):
    bank.accept(make_fact("stated-goals", "Retire", cells={"priority": "high"}))
    assert "“Retire · priority: high”" in bank.page("changes")


def test_a_write_versions_only_the_pages_it_changes_and_only_appends_to_the_log(bank):
    before = bank.page("changes")
    bank.record(make_fact("tax-advisor", "Ruth Imhof"))
    bank.record(make_fact("tax-advisor", "Urs Kern"))
    # The list of sources changes once, when the mailbox first gives a fact for that page.
    assert dict(PageRow.objects.filter(version__gt=1).values_list("name", "version")) == {"tax": 3, "documents": 2}
    assert bank.page("changes").startswith(before)
    assert "question 6 of conflict-policy shipped-" in bank.page("changes").removeprefix(before)


def test_every_earlier_version_of_a_page_comes_back_from_the_journal(bank):
    seen = [frontmatter.loads(bank.page("tax")).content]
    for country in ("Portugal", "Spain"):
        bank.sync(tax_residence=country)
        seen.append(frontmatter.loads(bank.page("tax")).content)
    body = ""
    replayed = []
    for line in bank.path("tax").with_name(".journal.jsonl").read_bytes().splitlines():
        body = patch(body, Record.model_validate_json(line).opened()[1].pages["tax"].diff)
        replayed.append(body.strip())
    assert replayed == seen


def test_a_sync_that_changes_no_value_makes_no_version_but_shows_its_date(bank):
    rows = service.Rows(date(2026, 3, 9), {"tax-residence": [make_fact("tax-residence", "Switzerland", kind="core")]})
    log = bank.page("changes")
    service.sync_client(service.CoreRecord("C-1", "Markus Frei", bank.advisor, {"clients": rows}), judge=PlainJudge())
    assert "version: 1\nlast_sync:\n  clients: 2026-03-09" in bank.page("tax")
    assert bank.page("changes") == log
    assert Entry.objects.count() == 1


def test_a_long_list_moves_its_older_rows_off_the_page(bank):
    for batch in (range(150), range(150, 230)):
        bank.record(*(make_fact("meetings", f"No. {n}", key=str(n), on=date(2020, 1, 1) + timedelta(n)) for n in batch))
    rows = [bank.page(name).count("\n- **") for name in ("meetings", "earlier/meetings-1", "earlier/meetings-2")]
    assert rows == [100, 100, 30]
    assert "No. 229" in bank.page("meetings")
    assert len(bank.facts(field="meetings")) == 230


def test_a_write_that_fails_in_the_database_leaves_nothing(bank, monkeypatch):
    files_before = bank.files()
    facts_before = bank.facts()
    monkeypatch.setattr(commit, "_append_entry", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bank.record(make_fact("interests", "golf"), make_fact("next-steps", "call"))
    assert bank.files() == files_before
    assert bank.facts() == facts_before
    assert bank.cards() == []


def test_a_write_that_cannot_reach_the_folder_is_published_later(bank, monkeypatch):
    def full(path, text):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(publish, "replace", full)
        bank.record(make_fact("interests", "golf"))
        assert list(service.publish_pending()) == ["C-1"]
    assert not service.publish_pending()
    assert "golf" in bank.page("relationship")
    assert bank.page("changes").count("“golf”") == 1


def test_a_write_is_decided_again_if_another_got_in_first(bank):
    class Overtaken(PlainJudge):
        waiting = [make_fact("stated-goals", "retire: 2030")]

        def redact(self, text):
            while self.waiting:
                bank.accept(self.waiting.pop())
            return text

    service.record_facts("C-1", [make_fact("stated-goals", "retire: 2032")], judge=Overtaken())
    assert [card.kind for card in bank.cards()] == ["conflict"]


def test_an_offboarded_client_is_archived_read_only_and_can_return(bank):
    bank.record(make_fact("interests", "golf"))
    bank.sync(lifecycle_stage="offboarded")
    with pytest.raises(Refused, match="archived"):
        bank.record(make_fact("interests", "tennis"))
    assert bank.cards() == []
    assert "golf" in bank.page("relationship")
    bank.sync(lifecycle_stage="active")
    assert not Client.objects.get().archived
    assert len(bank.cards()) == 1
