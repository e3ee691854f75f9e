"""An admin accepts what a run has held back, by its counts alone."""

import pytest

from memory.models import Run
from remy.jobs.runner import work_on
from remy.models import ConfigChange, ExportDoubt
from tests.remy.jobs.test_suspect_exports import HEADER, JULIA, MARKUS, deliver, documents, registered, values
from tests.remy.setup.support import words_on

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
