"""What Remy suggests for headings as banks name them, and which of a file's words an admin may see."""

from datetime import date
from pathlib import Path

import pytest

from policies.loading import rulebook
from remy.admin.exports.header_row import shown_file_name
from remy.admin.exports.how_files_are_read import header_of
from remy.admin.exports.layouts import layouts_of
from remy.admin.exports.suggestion import guess_export, suggest
from remy.sources.core.export_table import TableError
from tests.remy.sources.office_files import saved, workbook

CLIENT = "7001;Urs Oggier;anna;urs@oggier.example;14.03.1964;CH;Schweiz;6'850'000;Affluent"
COLUMNS = "client_id name advisor email date_of_birth nationality tax_residence managed_assets segment"
ROWS = "7001;Urs Oggier;anna;14.03.1964\n7002;Léa Tschopp;anna;02.05.1970\n"


@pytest.fixture
def header(home, tmp_path):
    def header(content, name="file.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return header_of(path, rulebook())

    return header


def shown(header_row):
    return [heading.text for heading in header_row.headings if heading.is_shown]


@pytest.mark.parametrize(
    ("export", "headings", "row", "columns"),
    [
        (
            "clients",
            "Kunden-Nr.;Kundenname;Betreuer;E-Mail-Adresse;Geburtsdatum;"
            "Staatsangehörigkeit;Steuerdomizil;Verwaltetes Vermögen;Kundensegment",
            CLIENT,
            COLUMNS,
        ),
        (
            "clients",
            "N° client;Nom;Gestionnaire;Courriel;Date de naissance;Nationalité;"
            "Résidence fiscale;Avoirs sous gestion (CHF);Segment",
            CLIENT,
            COLUMNS,
        ),
        (
            "clients",
            "Codice cliente;Nominativo;Consulente;Posta elettronica;Data di nascita;Cittadinanza;"
            "Domicilio fiscale;Patrimonio gestito;Segmento",
            CLIENT,
            COLUMNS,
        ),
        ("clients", "KDNR;KD_NAME;KB;MAIL;GEB_DAT;NAT;STEUER_DOM;VERM_CHF;SEG", CLIENT, COLUMNS),
        ("clients", "CUST_ID;FullName;RM;EmailAddr;DOB;Citizenship;TaxCountry;Total AuM;Tier", CLIENT, COLUMNS),
        ("clients", "Kunde;Kundin;Berater-Nr;Berater", "7001;Urs Oggier;17;anna", "client_id name - advisor"),
        (
            "clients",
            "NDG;Cognome;Nome;Gestore;Via;CAP;Località",
            "7001;Oggier;Urs;anna;Via Nassa 5;6900;Lugano",
            "client_id name name advisor address address address",
        ),
        (
            "clients",
            "Id;Name;OwnerId;Vermögen in TCHF;Telefon",
            "001A7;Urs Oggier;005B2;6850;0441234567",
            "client_id name advisor - -",
        ),
        (
            "household",
            "Kundennr;Name;Beziehung;Geburtstag",
            "7001;Léa Oggier;Ehefrau;02.05.1970",
            "client_id name role date_of_birth",
        ),
        (
            "documents",
            "No client;Type de document;Délivré le;Valable jusqu'au;Statut",
            "7001;Passeport;01.02.2017;01.02.2027;valid",
            "client_id document issue_date expiry_date state",
        ),
        (
            "mandates",
            "Partner-Nr;Mandatsnummer;Anlagestrategie;Vertragsbeginn;Volumen;Whg",
            "7001;M-1;Wachstum;01.04.2016;500000;CHF",
            "client_id mandate_id strategy start_date amount currency",
        ),
        (
            "bands",
            "Kd.Nr;Anlageklasse;Soll;Untergrenze;Obergrenze;Ist",
            "7001;Aktien;45%;35%;55%;49%",
            "client_id asset_class target band_min band_max weight",
        ),
        (
            "notes",
            "ID cliente;Data contatto;Commento;Autore",
            "7001;01.04.2016;Pranzo a Lugano;anna",
            "client_id date text author",
        ),
    ],
)
def test_headings_are_understood_and_so_is_the_kind_of_file(header, export, headings, row, columns):
    found = header(f"{headings}\n{row}\n").headings
    layouts = layouts_of(rulebook())
    assert " ".join(name or "-" for name in suggest(found, layouts[export])) == columns
    assert guess_export(found, "file", layouts) == export


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "C-1001,Urs Oggier,anna\nC-1002,Léa Tschopp,anna\n",
        "OGG;Muster;bruno;unbekannt\n" + ROWS,
        "OGG;Urs Oggier;anna;unbekannt\n" + ROWS,
        "7001;08.07.2025;E-Mail;Mandat;Urs Oggier\n7002;09.07.2025;Telefon;Steuern;Léa Tschopp\n",
        "Kunde:;Hans Muster;Berater:;Anna Berger\n" + ROWS,
        "Auszug für Hans Muster\n\n" + ROWS,
        "Urs Oggier\nLéa Tschopp\n",
    ],
)
def test_a_row_of_data_or_a_title_is_never_taken_for_the_header(header, text):
    with pytest.raises(TableError, match="no row of it can be told to be the header"):
        header(text)


def test_the_names_in_a_title_that_looks_like_a_header_are_hidden(header):
    assert shown(header("Kunde;Muster;Berater;Gaudenz Caflisch\n" + ROWS)) == ["Kunde", "Berater"]


def test_an_empty_column_and_a_status_of_something_else_are_passed_over(header):
    found = header("Id,Name,BillingState,AccountNumber,OwnerId\n001A7,Urs Oggier,VS,,005B2\n").headings
    assert suggest(found, layouts_of(rulebook())["clients"]) == ("client_id", "name", "", "", "advisor")


def test_a_header_is_found_below_titles(header):
    found = header("Depotauszug Hans Muster;per 31.12.2026\nKunde;Muster\n\nNr;Bezeichnung;Betreuung;Geb\n" + ROWS)
    assert found.number == 4
    assert shown(found) == ["Nr", "Bezeichnung", "Betreuung", "Geb"]


def test_unknown_codes_are_shown_if_the_cells_below_prove_them_to_be_headings(header):
    assert shown(header("ZKEY;ZNM1;ZVTR;ZGBD\n" + ROWS)) == ["ZKEY", "ZNM1", "ZVTR", "ZGBD"]


def test_a_heading_that_is_a_clients_name_or_number_is_hidden(header):
    found = header(
        "Nr;Name;Berater;Geburtsdatum;Mail;Sprache;Saldo Oggier;Depot 7001\n" + ROWS.replace("\n", ";;;1;2\n")
    )
    assert shown(found) == ["Nr", "Name", "Berater", "Geburtsdatum", "Mail", "Sprache"]


def test_a_workbook_is_looked_at_like_text(header):
    rows = [["Kunden von Hans Muster"], [], ["Nr", "Name", "Geb"], [7001, "Urs Oggier", date(1964, 3, 14)]]
    assert shown(header(saved(workbook(rows)), "file.xlsx")) == ["Nr", "Name", "Geb"]


@pytest.mark.parametrize(
    ("name", "as_shown"),
    [
        ("Kundenliste_2026-04-03.CSV", "Kundenliste 2026-04-03.csv"),
        ("Depot Hans Muster.xlsx", "Depot ….xlsx"),
        ("Kunde_410221.csv", "Kunde ….csv"),
        ("dino.csv", "….csv"),
    ],
)
def test_of_a_files_name_only_known_words_are_shown(name, as_shown):
    assert shown_file_name(Path(name)) == as_shown
