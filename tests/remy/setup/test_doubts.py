"""An admin accepts what a run has held back, by its counts alone."""

import pytest
from django.utils import timezone

from memory.models import Client, Run
from remy.jobs.runner import work_on
from remy.models import ConfigChange, ExportDoubt
from tests.remy.jobs.test_crm_notes import HOUSE
from tests.remy.jobs.test_suspect_exports import HEADER, JULIA, MARKUS, deliver, documents, registered, values
from tests.remy.setup.support import UN_LIST, WATCHLIST, words_on

pytestmark = pytest.mark.slow


def shown_keys(admin):
    [export] = admin.get("exports/").context["doubted"]
    return export.keys


@pytest.fixture
def lost_three(bank):
    deliver(bank, documents(*range(12)), "documents")
    deliver(bank, documents(*range(9)), "documents")


def test_a_loss_is_shown_by_its_counts_and_taken_once_it_is_accepted(ada, bank, lost_three):
    assert "holds back changes" in words_on(ada.get(""))
    words = words_on(ada.get("exports/"))
    assert "It no longer has 3 of the 12 rows, for 1 client." in words
    assert "C-1" not in words
    ada.post("exports/", doubt=shown_keys(ada))
    work_on()
    assert Run.objects.latest("pk").state == "complete"
    assert registered(bank) == 9
    assert not ExportDoubt.objects.exists()
    assert "3 of the 12 rows" in ConfigChange.objects.get(by="ada", is_for_compliance=True).note


def test_accepting_one_loss_lets_no_larger_one_through(ada, bank, lost_three):
    ada.post("exports/", doubt=shown_keys(ada))
    deliver(bank, documents(*range(8)), "documents")
    assert registered(bank) == 12
    assert "4 of the 12 rows" in words_on(ada.get("exports/"))


def test_a_page_that_a_run_has_outdated_accepts_nothing(ada, bank, lost_three):
    keys = shown_keys(ada)
    deliver(bank, documents(*range(8)), "documents")
    assert ada.post("exports/", doubt=keys).status_code == 409
    assert not ExportDoubt.objects.get().is_accepted


def test_a_corrected_export_ends_the_doubt(ada, bank, lost_three):
    deliver(bank, documents(*range(12)), "documents")
    assert ada.get("exports/").context["doubted"] == []


def test_an_implausible_amount_is_accepted_without_being_shown(ada, bank):
    deliver(bank, HEADER + JULIA + MARKUS)
    deliver(bank, HEADER + JULIA + MARKUS.replace("7350000", "7350"))
    words = words_on(ada.get("exports/"))
    assert "“Managed assets” has leapt" in words
    assert "350" not in words
    ada.post("exports/", doubt=shown_keys(ada))
    work_on()
    assert values(bank)["managed-assets"] == "CHF 7,350"


def test_rows_of_no_client_stay_accepted(ada, bank):
    deliver(bank, documents(1, 2, client="X-77"), "documents")
    assert "X-77" not in ada.get("exports/").text
    ada.post("exports/", doubt=shown_keys(ada))
    work_on()
    assert Run.objects.latest("pk").state == "complete"
    assert bank.refresh().state == "complete"


def accept(admin):
    """Accept the one export that is in doubt, and return the state of the run that follows."""
    admin.post("exports/", doubt=shown_keys(admin))
    work_on()
    return Run.objects.latest("pk").state


def test_a_respelt_id_keeps_its_memory_once_it_is_accepted(ada, bank):
    deliver(bank, HEADER + JULIA + MARKUS)
    bank.put("core/documents.csv", documents(1, client="c1"))
    bank.export("notes", [{"client_id": "c1", "date": "2021-03-15", "text": HOUSE}])
    deliver(bank, HEADER + JULIA + MARKUS.replace("C-1", "c1").replace("7350000", "7400000"))
    words = words_on(ada.get("exports/"))
    assert "It spells 1 client id otherwise" in words
    assert "c1" not in words
    assert "spells some ids otherwise" in words_on(ada.get("activity/"))
    assert ada.steps()["Client export"] == "Needs a look"
    assert values(bank)["managed-assets"] == "CHF 7,350,000"

    assert accept(ada) == "complete"
    assert Client.objects.count() == 2
    assert values(bank)["managed-assets"] == "CHF 7,400,000"
    assert registered(bank) == 1
    assert "Arosa" in str(bank.facts(field="held-away-assets")[0])
    assert bank.refresh().state == "complete"


def test_another_person_under_a_respelt_id_inherits_nothing(bank):
    deliver(bank, HEADER + JULIA + MARKUS)
    core = deliver(bank, HEADER + JULIA + "c1,Noemi Roth,anna,Italy,CHF 2600000\n", accept_exports=True)
    assert core["stopped"] == ["C-1"]
    assert values(bank)["managed-assets"] == "CHF 7,350,000"


def test_two_ids_stay_apart_when_the_old_spelling_is_back_beside_the_new(bank):
    deliver(bank, HEADER + JULIA + MARKUS)
    deliver(bank, HEADER + JULIA + MARKUS.replace("C-1", "c1"), accept_exports=True)
    deliver(bank, HEADER + JULIA + MARKUS + "c1,Noemi Roth,anna,Italy,CHF 2600000\n")
    assert Client.objects.get(pk="c1").name == "Noemi Roth"


@pytest.mark.parametrize(("name", "text"), [("rates", "from,to,rate\nEUR,CHF,0.95\n"), ("documents", documents(1))])
def test_a_bank_can_do_without_a_file_that_it_once_supplied(ada, bank, name, text):
    path = bank.put(f"core/{name}.csv", text)
    bank.refresh()
    path.unlink()
    assert bank.refresh().state == "partial"
    assert "no longer supplied" in words_on(ada.get("exports/"))
    assert accept(ada) == "complete"
    assert bank.refresh().state == "complete"


def test_the_client_master_is_never_done_without(ada, bank):
    path = bank.export_clients()
    bank.refresh()
    path.unlink()
    assert bank.refresh(accept_exports=True).state != "complete"
    assert ada.get("exports/").context["doubted"] == []


def test_a_sanctions_list_that_is_gone_is_missed_until_that_is_accepted(ada, bank):
    bank.put("lists/list.csv", WATCHLIST)
    path = bank.put("lists/un.xml", UN_LIST.format(day=timezone.localdate()))
    bank.monitor("screening")
    path.unlink()
    assert bank.monitor("screening").state == "partial"
    assert "The UN list is missing." in words_on(ada.get("exports/"))
    assert accept(ada) == "complete"
    assert Run.objects.latest("pk").job == "screening"
