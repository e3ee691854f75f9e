"""An admin uploads and maps the exports, and compliance approves the mapping."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from memory.models import Client, Removal
from policies.loading import rulebook
from policies.models import Proposal
from remy.configuration.notices import queue_of
from tests.remy.setup.support import KUNDEN, VALUES, Admin, as_upload, words_on
from tests.support import source

pytestmark = pytest.mark.slow

AUSWEISE = "Kunden-Nr;Dokumenttyp;Gültig bis\n7001;Pass;03/04/2031\n"
PLAIN = "client_id,name,advisor,segment\n" + "".join(f"{7000 + n},Urs Oggier{'x' * n},anna,HNW\n" for n in range(12))


def names():
    return sorted(Client.objects.values_list("name", flat=True))


def test_a_mapping_is_suggested_and_counts_only_once_compliance_approves(ada, colin, empty_bank):
    page = ada.upload("Kunden Zuberbühler.csv", KUNDEN)
    assert "reads 3 rows and 7 of 8 columns, and refuses 2 cells" in words_on(page)
    assert "1 cell: it is not a day in the calendar; correct it in the export. Row 5" in words_on(page)
    assert "to sign in and approve the mapping" in words_on(ada.choose(page, save=""))
    assert "Waits for approval" in words_on(ada.get("exports/"))
    assert empty_bank.refresh().state == "partial"
    assert names() == []

    assert "waits for approval" in words_on(colin.get(""))
    colin.approve()
    empty_bank.refresh()
    assert names() == ["Léa Oggier", "Reto Tschopp", "Urs Zuberbühler"]
    assert [str(fact.amount) for fact in empty_bank.facts("7001", field="managed-assets")] == ["CHF 6,850,000"]
    assert not ada.open("Clients").context["draft"].has_changes


def test_no_page_shows_the_admin_a_clients_value_whatever_they_choose(ada, empty_bank):
    empty_bank.put("core/Depot Zuberbühler.csv", KUNDEN)
    empty_bank.put("core/Oggier 7001.csv", KUNDEN.split("\n", 3)[3])
    empty_bank.put("core/Tschopp.xlsx", "Tschopp")
    empty_bank.put("core/household.csv", "client_id;name\n7001;Léa Oggier;Sitten;1964\n")
    page = ada.upload("clients.csv", KUNDEN.replace("Sitten", "Küsnacht").replace("Liestal", "Küsnacht"))
    pages = [page, ada.get("exports/"), ada.get("setup/"), ada.get("history/"), ada.get("exports/suggested/")]
    pages += [ada.get(f"exports/{line.file.id}/") for line in pages[1].context["lines"]]
    for column in ("advisor", "lifecycle_stage", "share_of_wallet", "reference_currency"):
        pages.append(ada.choose(page, {"Kundenberater": "-", "Filiale": column}))
    ada.choose(page, {"Kundenberater": "-", "Filiale": "advisor"}, save="")
    ada.post("exports/", start="")
    assert "Filiale" in rulebook().texts["core-exports"]
    pages.append(ada.open("Clients"))
    for shown in pages:
        assert [value for value in VALUES if value in words_on(shown)] == []


@pytest.mark.parametrize("is_alone", [True, False])
def test_a_column_of_advisors_is_listed_only_if_that_very_choice_was_approved(ada, colin, empty_bank, is_alone):
    page = ada.upload("clients.csv", KUNDEN.replace("Sitten", "Küsnacht").replace("Liestal", "Küsnacht"))
    ada.choose(page, {"Kundenberater": "-", "Filiale": "advisor"}, save="")
    if is_alone:
        User.objects.filter(username="colin").update(last_login=None)
        ada.post("exports/", start="")
    else:
        colin.approve()
    ada.choose(ada.upload("b.csv", AUSWEISE), save="")
    colin.approve()
    assert "Dokumenttyp" in rulebook().texts["core-exports"]
    assert ("Küsnacht" in words_on(ada.open("Clients"))) != is_alone


def test_no_count_tells_whether_a_guessed_name_is_a_clients(ada, empty_bank):
    empty_bank.put("core/clients.csv", "client_id;name;advisor;Filiale\n1;anna;x;Urs\n2;Oggier;x;Léa\n")
    ada.choose(ada.open("Clients"), {"advisor": "-", "name": "advisor", "Filiale": "name"}, save="")
    [line] = ada.get("exports/").context["lines"]
    assert line.is_waiting
    assert line.unmatched_clients == 0


def test_further_mappings_join_the_waiting_change(ada, colin, empty_bank):
    ada.post("exports/", uploads=[as_upload("a.csv", KUNDEN), as_upload("b.csv", AUSWEISE)])
    ada.choose(ada.open("Clients"), save="")
    page = ada.open("Documents")
    assert "can be read two ways" in words_on(page)
    ada.choose(page, date_order="day-first", save="")
    assert Proposal.objects.get(state="waiting").reason == "Mapping of the exports: clients, documents"
    colin.approve()
    empty_bank.refresh()
    assert [str(fact.due) for fact in empty_bank.facts("7001", field="document-register")] == ["2031-04-03"]


def test_a_column_can_be_left_out_though_it_has_remys_own_name(ada, colin, empty_bank):
    ada.upload("clients.csv", PLAIN)
    ada.choose(ada.open("Clients"), {"segment": "-"}, save="")
    colin.approve()
    assert "ignores: “segment”" in source(empty_bank.refresh(), "core")["detail"]
    assert empty_bank.facts("7001", field="segment") == []
    ada.choose(ada.open("Clients"), {"segment": "kyc_status"}, save="")
    colin.approve()
    empty_bank.refresh()
    assert [fact.text for fact in empty_bank.facts("7001", field="kyc-status")] == ["HNW"]


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"Kd-Nr.": "-"}, "Choose a column for each of these first: Client id"),
        ({"Filiale": "date_of_birth"}, "Only one column can be taken for this"),
        ({"Vermögen in TCHF": "managed_assets"}, "thousands or millions"),
        ({"Filiale": "nonsense"}, "Select a valid choice"),
    ],
)
def test_a_mapping_that_cannot_work_is_not_saved(ada, empty_bank, choices, complaint):
    page = ada.upload("a.csv", KUNDEN.replace("(CHF)", "in TCHF"))
    assert complaint in words_on(ada.choose(page, choices, save=""))
    assert not Proposal.objects.exists()


def test_a_lone_admin_may_go_ahead_only_before_the_first_client(ada, empty_bank):
    ada.choose(ada.upload("a.csv", KUNDEN), save="")
    ada.post("exports/", start="")
    empty_bank.refresh()
    assert len(names()) == 3
    ada.choose(ada.upload("b.csv", AUSWEISE), save="")
    assert ada.post("exports/", start="").status_code == 409
    assert "Dokumenttyp" not in rulebook().texts["core-exports"]


def test_compliance_is_shown_that_and_ends_it_by_signing_in(ada, colin, empty_bank):
    ada.choose(ada.upload("a.csv", KUNDEN), save="")
    assert ada.post("exports/", start="").status_code == 409
    User.objects.filter(username="colin").update(last_login=None)
    ada.post("exports/", start="")
    queue = words_on(colin.get("access-changes/"))
    assert "Put the mapping of the exports into force alone" in queue
    assert "anna gets the clients of" in queue
    assert "into force alone" in colin.get("").text
    assert "Uploaded the export clients.csv" in queue


def test_a_rare_staff_number_is_not_shown_but_can_be_typed(ada, colin, empty_bank, otto):
    rows = [f"{7000 + n};Urs Oggier{'x' * n};{rm}\n" for n, rm in enumerate(["RM17"] * 3 + ["O. Graf", "RM22"])]
    page = ada.upload("a.csv", "Nr;Name;Berater\n" + "".join(rows))
    assert "RM22" not in page.text
    unknown, graf = page.context["draft"].advisors_form.lines()
    assert graf.is_suggested
    ada.choose(page, save="", other_name="RM22", other_person="otto", **{unknown.field.name: "anna"})
    colin.approve()
    empty_bank.refresh()
    empty_bank.refresh(otto)
    assert (
        list(Client.objects.order_by("pk").values_list("advisor__username", flat=True)) == ["anna"] * 3 + ["otto"] * 2
    )


def test_a_file_that_the_bank_delivers_is_mapped_with_its_name(ada, colin, empty_bank):
    empty_bank.put("core/ZXP_KUNDEN_2026-04-03.csv", KUNDEN)
    empty_bank.put("core/Wechselkurse.csv", "Fremdwährung;Basiswährung;Kurs\nEUR;CHF;0.93\n")
    ada.choose(ada.open(None), export="exchange rates", save="")
    page = ada.open(None)
    assert "not this file's name" in words_on(ada.choose(page, file_name="ZXP", save=""))
    ada.choose(page, file_name="ZXP_KUNDEN", save="")
    colin.approve()
    detail = source(empty_bank.refresh(), "core")["detail"]
    assert len(names()) == 3
    assert "Wechselkurse.csv" in detail
    assert "Wechselkurse.csv:" not in detail


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("clients.csv", " ", "The file is empty"),
        ("clients.xls", "x", "does not read this format"),
        ("clients.xlsx", "x", "no readable xlsx"),
        ("clients.csv", PLAIN.split("\n", 1)[1], "export it with a row of headings"),
        ("Kunden.csv", KUNDEN + "7004;Frei", "may be cut short"),
        ("x.csv", "Datum;Betrag\n01.02.2026;12\n", "cannot tell what x.csv holds"),
    ],
)
def test_a_bad_upload_is_refused_and_the_last_one_stays(ada, home, name, content, cause):
    ada.upload("clients.csv", PLAIN)
    assert cause in words_on(ada.upload(name, content))
    assert [path.read_text() for path in (home / "inbox" / "core" / "uploads").iterdir()] == [PLAIN]


@pytest.mark.parametrize("is_synced", [True, False])
@pytest.mark.parametrize("content", [KUNDEN, PLAIN[: PLAIN.index("7003")]], ids=["unmapped", "short"])
def test_a_good_upload_outlasts_a_doubtful_one(ada, empty_bank, content, is_synced):
    ada.upload("clients.csv", PLAIN)
    if is_synced:
        empty_bank.refresh()
    assert "Remove the new file to go back" in words_on(ada.upload("clients.csv", content))
    ada.choose(ada.open("Clients"), remove="")
    assert empty_bank.refresh().state == "complete"
    assert len(names()) == 12
    ada.upload("clients.csv", PLAIN)
    assert [path.name for path in (empty_bank.home / "inbox" / "core" / "uploads").iterdir()] == ["clients.csv"]


def test_a_much_shorter_upload_replaces_the_last_only_once_the_admin_vouches(ada, empty_bank):
    ada.upload("clients_2026-01-02.csv", PLAIN.replace("anna", "nobody", 10))
    empty_bank.refresh()
    header, *rows = PLAIN.splitlines(keepends=True)
    page = ada.upload("clients.csv", header + "".join(rows[-3:]))
    assert "it has 3 rows where the last had 12" in words_on(page)
    assert empty_bank.refresh().state == "partial"
    ada.choose(page, accept="")
    assert len(list((empty_bank.home / "inbox" / "core" / "uploads").iterdir())) == 1
    assert empty_bank.refresh().state == "complete"
    assert len(names()) == 3


def upload_both(admin):
    return admin.post("exports/", uploads=[as_upload("b.csv", AUSWEISE), as_upload("a.csv", KUNDEN)])


def test_one_page_suggests_the_mapping_of_all_files(ada, colin, empty_bank):
    page = upload_both(ada)
    assert "Anna Berger gets 3 clients" in words_on(page)
    assert "Gültig bis → Expiry date" in words_on(page)
    ada.post("exports/suggested/", seen=page.context["seal"], save="")
    assert Proposal.objects.get(state="waiting").reason == "Mapping of the exports: clients, documents"
    colin.approve()
    empty_bank.refresh()
    assert len(names()) == 3


def test_a_suggestion_that_is_used_at_once_stays_on_the_checklist_until_compliance_has_seen_it(ada, empty_bank):
    page = ada.post("exports/suggested/", seen=upload_both(ada).context["seal"], start="")
    assert "Dokumenttyp" in rulebook().texts["core-exports"]
    assert "Compliance has yet to check" in words_on(page)
    colin = Admin("colin", "compliance")
    colin.browser.post(reverse("dismiss-changes"), {"change": [change.pk for change in queue_of(colin.user)]})
    assert "Compliance has yet to check" not in words_on(ada.get("setup/"))


def test_a_suggestion_is_not_used_at_once_when_compliance_has_signed_in(ada, colin, empty_bank):
    assert ada.post("exports/suggested/", seen=upload_both(ada).context["seal"], start="").status_code == 409
    assert "Dokumenttyp" not in rulebook().texts["core-exports"]


def test_a_suggestion_that_a_new_file_has_outdated_is_not_saved(ada, empty_bank):
    seal = upload_both(ada).context["seal"]
    ada.upload("c.csv", AUSWEISE.replace("Gültig bis", "Ablaufdatum"))
    assert "look again" in words_on(ada.post("exports/suggested/", seen=seal, save=""))
    assert not Proposal.objects.exists()


def test_a_choice_on_a_files_own_page_is_kept_when_the_other_suggestions_are_taken(ada, colin, empty_bank):
    upload_both(ada)
    page = ada.choose(ada.open("Clients"), {"Geb.-Datum": "-"}, save="")
    ada.post("exports/suggested/", seen=page.context["seal"], save="")
    colin.approve()
    empty_bank.refresh()
    assert "Dokumenttyp" in rulebook().texts["core-exports"]
    assert empty_bank.facts("7001", field="date-of-birth") == []
    assert empty_bank.facts("7001", field="managed-assets")


def test_rows_that_belong_to_no_client_are_counted(ada, bank):
    page = ada.upload("household.csv", "client_id,name\nC-1,Eva Frei\nC-9,Urs Oggier\nC-9,Léa Oggier\n")
    assert "2 rows have an id that is not among the clients" in words_on(page)


def test_only_an_upload_can_be_removed(ada, bank):
    assert ada.choose(ada.open("Clients"), remove="").status_code == 409
    ada.choose(ada.upload("b.csv", AUSWEISE), remove="")
    assert [path.name for path in (bank.home / "inbox" / "core").rglob("*.csv")] == ["clients.csv"]


def test_after_an_erasure_the_admin_is_asked_for_a_fresh_upload(ada, empty_bank):
    ada.upload("clients.csv", PLAIN)
    assert "erased" not in ada.get("").text
    Removal.objects.create(id="r1", kind="erasure", client="7001", done_at=timezone.now())
    assert "erased since an export was uploaded" in ada.get("").text


def test_compliance_is_shown_whom_an_uploaded_client_master_gives_clients(ada, colin, otto, empty_bank):
    ada.upload("clients.csv", PLAIN)
    empty_bank.refresh()
    ada.upload("clients.csv", PLAIN.replace("anna", "otto", 2) + "8000,Reto Tschopp,otto,HNW\n")
    queue = words_on(colin.get("access-changes/"))
    assert queue.count("It gives anna") == 1
    assert "It gives otto 3 new clients, 2 of them from a colleague." in queue
