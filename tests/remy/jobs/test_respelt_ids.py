"""A new spelling of an id means one memory, and brings back nobody who was erased or archived."""

import pytest

from memory import service
from memory.models import Client
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.accounts.users import add_user
from remy.jobs.core_sync.sync import read_live
from remy.models import RespeltId
from remy.ops import lost_database, settings_copy
from remy.ops.restore import restore
from tests.remy.jobs.test_suspect_exports import HEADER, JULIA, MARKUS, deliver, documents, registered, values
from tests.remy.ops.ways import lose_the_database, quietly

pytestmark = pytest.mark.slow
NOEMI = "c1,Noemi Roth,anna,Italy,CHF 2600000\n"


def markus_as(spelling):
    return HEADER + JULIA + MARKUS.replace("C-1", spelling)


def client_ids():
    return sorted(Client.objects.values_list("pk", flat=True))


def read_documents_live():
    """Sync C-1 as a letter does."""
    read_live(Client.objects.get(pk="C-1"), ["documents"], Reader(rulebook()))


@pytest.fixture
def respelt(bank):
    deliver(bank, markus_as("C-1"))
    deliver(bank, markus_as("c1"), accept_exports=True)
    return bank


def test_a_letter_takes_no_document_of_the_person_who_now_has_the_spelling(respelt):
    respelt.put("core/clients.csv", markus_as("C-1") + NOEMI)
    respelt.put("core/documents.csv", documents(1, client="c1"))
    read_documents_live()
    assert registered(respelt) == 0


def test_a_spelling_that_was_given_up_can_be_another_clients_id(respelt):
    deliver(respelt, markus_as("C1"), accept_exports=True)
    deliver(respelt, markus_as("C1") + NOEMI)
    assert client_ids() == ["C-1", "C-2", "c1"]


def test_two_new_ids_never_share_one_memory(bank):
    deliver(bank, markus_as("C-1"))
    deliver(bank, markus_as("C1") + NOEMI, accept_exports=True)
    bank.put("core/documents.csv", documents(1, client="c1"))
    read_documents_live()
    assert registered(bank) == 0


def test_an_erased_client_stays_out_under_a_new_spelling(bank):
    deliver(bank, markus_as("C-1"))
    first, second = (add_user(name, name=name, email=f"{name}@bank.example", role="compliance") for name in "xy")
    service.erase(second, service.request_erasure(first, "C-1", names=[], reference="Case 4").id)
    deliver(bank, markus_as("c1"))
    assert client_ids() == ["C-2"]
    assert deliver(bank, markus_as("c1"), accept_exports=True)["status"] == "ok"
    assert client_ids() == ["C-2"]


def test_an_archived_client_gets_no_second_memory_under_a_new_spelling(bank):
    master = "client_id,name,advisor,lifecycle_stage\nC-2,Julia Senn,anna,active\n{},Markus Frei,anna,{}\n"
    deliver(bank, master.format("C-1", "active"))
    deliver(bank, master.format("C-1", "offboarded"))
    assert Client.objects.get(pk="C-1").archived
    deliver(bank, master.format("c1", "active"))
    deliver(bank, master.format("c1", "active"), accept_exports=True)
    assert client_ids() == ["C-1", "C-2"]


def test_an_accepted_spelling_outlives_the_database(respelt):
    lost_database.pair_with_knowledge_base()
    settings_copy.file_away()
    lose_the_database()
    RespeltId.objects.all().delete()
    restore(quietly)
    deliver(respelt, markus_as("c1").replace("7350000", "7400000"))
    assert values(respelt)["managed-assets"] == "CHF 7,400,000"
