"""Views in a real PostgreSQL."""

import os
import sys
from datetime import timedelta
from importlib.util import find_spec
from urllib.parse import quote, urlsplit

import pytest
from django.core import serializers
from django.core.exceptions import ValidationError
from django.utils import timezone

from memory.models import Client, Job, Run
from policies.loading import rulebook
from remy.jobs.runner import work_on
from remy.models import Connection, SyncedExport
from remy.sources.connectors.sql import connection_parameters
from remy.sources.run_report import Outage
from remy.views.briefs_and_letters import prepare_letter
from tests.remy.connectors.postgres import BINARIES, PASSWORD, postgres
from tests.remy.setup.support import Admin, words_on
from tests.support import free_port, source

SCHEMA = """
DROP SCHEMA IF EXISTS crm CASCADE; CREATE SCHEMA crm; SET search_path = crm;
CREATE TABLE master ("Kundennummer" text, name text, "Berater" text, tax_residence text, "Geburtsdatum" date,
                     managed_assets numeric, currency char(3), unrelated bytea);
INSERT INTO master VALUES ('C-1', 'Markus Frei', 'anna', 'Switzerland', '1961-04-03', 1.234, 'CHF', 'x'),
                          ('C-2', 'Julia Senn', 'anna', NULL, NULL, 900000, NULL, NULL);
CREATE VIEW clients AS SELECT * FROM master;
CREATE TABLE documents AS SELECT 'C-1' client_id, 'Passport' AS document, current_date + 10 expiry_date;
CREATE TABLE bands AS SELECT 'C-1' client_id, 'Equities' asset_class, 35 band_min, 55 band_max, 45.5::float weight;
"""


@pytest.fixture(scope="module")
def server():
    if not (BINARIES and find_spec("psycopg")) and not os.environ.get("CI"):
        pytest.skip("PostgreSQL or psycopg is not installed")
    with postgres() as owner:
        yield owner


@pytest.fixture
def warehouse(server):
    server.execute(SCHEMA)
    return server


@pytest.fixture
def connect(bank, warehouse):
    def connect(settings="view=crm.clients", password=PASSWORD, host="127.0.0.1", port=warehouse.info.port):
        return bank.connect("sql", f"postgresql://remy@{host}:{port}/postgres?{settings}", password, shared=True)

    return connect


def values(bank, client="C-1"):
    return {fact.field: str(fact) for fact in bank.facts(client, status="current")}


def core(bank, **options):
    return source(bank.refresh(**options), "core")


def test_a_view_gives_the_memory_that_the_same_file_gives(bank, connect):
    file = bank.put(
        "core/clients.csv",
        "Kundennummer,name,Berater,tax_residence,Geburtsdatum,managed_assets,currency\n"
        "C-1,Markus Frei,anna,Switzerland,03.04.1961,1.234,CHF\nC-2,Julia Senn,anna,,,900000.0,\n",
    )
    connection = connect()
    assert core(bank)["status"] == "ok"
    assert {fact.source.ref for fact in bank.facts()} == {f"clients in {connection}"}
    before = bank.files()
    assert bank.refresh().tally == {}
    connection.delete()
    assert core(bank)["detail"][:16] == "Used clients.csv"
    assert bank.files() == before
    file.write_text(file.read_text().replace("Switzerland", "Monaco"))
    assert bank.refresh().tally["update"] == 1


def test_a_view_comes_before_the_file_for_its_columns_and_null_blanks(bank, connect, warehouse):
    bank.refresh()
    warehouse.execute("UPDATE master SET tax_residence = NULL")
    connect()
    assert core(bank)["status"] == "ok"
    assert bank.standing("tax-residence") == {"Switzerland": "history"}
    assert values(bank)["email"] == "markus@frei.example"
    assert values(bank)["date-of-birth"] == "1961-04-03"


def test_a_file_that_a_view_replaces_is_not_missed(bank, connect):
    file = bank.export("documents", [{"client_id": "C-1", "document": "Passport"}])
    bank.refresh()
    connect("view=crm.documents")
    file.unlink()
    assert core(bank)["status"] == "ok"


OUTAGES = {
    "does not exist": "DROP VIEW clients",
    "has 0 rows": "DELETE FROM master",
    "no longer has tax_residence": "ALTER VIEW clients RENAME tax_residence TO other",
    "SQLSTATE 22P02": "DROP VIEW clients; CREATE VIEW clients AS SELECT name::int client_id FROM master",
    "paused": "",
}


@pytest.mark.parametrize("cause", OUTAGES)
def test_an_outage_keeps_the_values_and_does_not_fall_back_on_the_file(bank, connect, warehouse, cause):
    bank.export_clients(tax_residence="Monaco")
    connect()
    bank.refresh()
    before = bank.files()
    if cause == "paused":
        Connection.objects.update(paused=True)
    else:
        warehouse.execute(OUTAGES[cause])
    detail = core(bank)["detail"]
    assert cause in detail
    assert "Markus" not in detail
    assert bank.files() == before
    assert values(bank)["tax-residence"] == "Switzerland"


def test_an_outage_is_dated_and_the_next_run_catches_up(bank, connect, warehouse, caplog):
    connect()
    bank.refresh()
    yesterday = timezone.localdate() - timedelta(days=1)
    SyncedExport.objects.update(day=yesterday)
    warehouse.execute("UPDATE master SET tax_residence = 'Italy' WHERE name = 'Markus Frei'")
    os.environ["REMY_SOURCE_SQL"] = f"{PASSWORD}-outdated"
    run = bank.refresh()
    assert f"the password. Its values are those of the sync of {yesterday}." in source(run, "core")["detail"]
    assert "were unavailable" in bank.brief().figures
    assert (
        PASSWORD not in serializers.serialize("json", [run, *Connection.objects.all()]) + bank.written() + caplog.text
    )
    os.environ["REMY_SOURCE_SQL"] = PASSWORD
    assert bank.refresh().tally["update"] == 1


def test_a_view_that_would_write_is_refused(bank, connect, warehouse):
    warehouse.execute("""
        CREATE FUNCTION touch() RETURNS text AS 'DELETE FROM crm.bands RETURNING client_id' LANGUAGE sql;
        CREATE VIEW household AS SELECT touch() client_id, 'Lena' AS name""")
    connect("view=crm.household")
    assert "a view tries to write" in core(bank)["detail"]
    assert warehouse.execute("SELECT count(*) FROM bands").fetchone() == (1,)


def test_a_slow_view_is_given_up(connect, warehouse, settings):
    warehouse.execute("CREATE VIEW household AS SELECT 'C-1' client_id, pg_sleep(30)::text AS name")
    settings.REMY_TIMEOUT = 0.2
    with pytest.raises(Outage, match="did not answer in time"):
        connect("view=crm.household").open().test(rulebook())


def test_any_name_is_only_a_name(connect, warehouse):
    warehouse.execute('CREATE VIEW "Kunden ""100%s""; neu" AS SELECT * FROM master')
    view = quote('crm.Kunden "100%s"; neu')
    connection = connect(f"view={view}&export=clients", host=quote(warehouse.info.host, safe=""))
    assert connection.open().test(rulebook()) == "Read 2 rows of clients in 7 columns."


def test_brief_letter_and_drift_see_what_changed_a_moment_ago(bank, connect, warehouse):
    connect("view=crm.clients,crm.documents,crm.bands")
    bank.refresh()
    baseline = list(SyncedExport.objects.filter(name__contains="@").values())
    warehouse.execute("UPDATE master SET managed_assets = 7100000; UPDATE documents SET expiry_date = '2020-02-03'")
    letter = prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))
    assert letter.checked
    assert "3 February 2020" in letter.text
    assert "Figures read live" in bank.brief().figures
    assert values(bank)["managed-assets"] == "CHF 7,100,000"
    assert values(bank, "C-2")["managed-assets"][:3] == "900"
    assert list(SyncedExport.objects.filter(name__contains="@").values()) == baseline
    warehouse.execute("UPDATE bands SET weight = 61")
    assert "above its band" in bank.monitor(Job.DRIFT).told[0]


def test_a_live_read_asks_for_one_client_and_an_emptied_view_blanks_nothing(bank, connect, warehouse):
    connect("view=crm.clients,crm.documents")
    bank.refresh()
    warehouse.execute("""
        DROP VIEW clients;
        CREATE VIEW clients AS SELECT *, 1 / (900000 - managed_assets) revenue FROM master""")  # fails for C-2
    assert bank.brief().context.live
    warehouse.execute("DELETE FROM documents")
    assert not prepare_letter(bank.advisor, Client.objects.get(pk="C-1")).checked
    assert bank.standing("document-register") == {"Passport": "current"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ("DELETE FROM documents", "it has 0 rows where the last had 1"),
        ("ALTER TABLE documents DROP expiry_date", "no longer has expiry_date"),
    ],
)
def test_an_admin_accepts_what_a_view_has_lost(bank, connect, warehouse, change, counts):
    admin = Admin("ada", "admin")
    connect("view=crm.documents")
    bank.refresh()
    warehouse.execute(change)
    assert bank.refresh().state == "partial"
    page = admin.get("exports/")
    assert counts in words_on(page)
    admin.post("exports/", doubt=page.context["doubted"][0].keys)
    work_on()
    assert Run.objects.latest("pk").state == "complete"
    assert bank.refresh().state == "complete"


def test_a_server_that_is_down_or_lacks_tls_or_a_driver_is_an_outage(connect, monkeypatch):
    with pytest.raises(Outage, match="cannot be reached"):
        connect(port=free_port()).open().test(rulebook())
    with pytest.raises(Outage, match="offers no TLS"):
        connect("view=crm.clients&sslrootcert=system").open().test(rulebook())
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Outage, match=r"remy\[postgres\]"):
        connect().open().test(rulebook())


def test_only_loopback_goes_without_a_verified_certificate():
    assert connection_parameters(urlsplit("postgresql://remy@dwh.bank.example/db"), None)["sslmode"] == "verify-full"
    assert "sslmode" not in connection_parameters(urlsplit("postgresql://remy@localhost/db"), None)


@pytest.mark.parametrize("rest", ["", "?view=a.b.c", "?view=a,b&export=clients", "?view=a&sslmode=disable"])
def test_an_address_that_cannot_work_is_refused(bank, rest):
    with pytest.raises(ValidationError, match="The address"):
        bank.connect("sql", f"postgresql://remy@localhost/db{rest}", PASSWORD, shared=True)
