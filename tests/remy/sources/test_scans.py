"""Scans and photos, read by the real models."""

import random
from datetime import date
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageFilter

from memory.facts.items import IdentityPaper, Unread
from remy.sources.files.file import Limit
from remy.sources.files.pdf_and_scans import ocr
from remy.sources.files.pdf_and_scans.identity_papers import identity_paper_in
from tests.remy.sources.files import NOW, cause, items, mail, read, said
from tests.remy.sources.pages import column, drawn, overlaid, passport, photographed, printed, saved, scan_of, table

SALE = "Der Kaufpreis für das Haus in Küsnacht beträgt CHF 2'450'000."
STAMP = [(10, 12, "Received by the archive on 14 October 2026")]
PASSPORT_ZONE = ["P<CHEAMSTUTZ<<RETO<URS<<<<<<<<<<<<<<<<<<<<<<", "X1234567<7CHE6103149M3604030<<<<<<<<<<<<<<04"]
CARD_ZONE = ["IDCHEC1234567<0<<<<<<<<<<<<<<<", "6103149M3604030CHE<<<<<<<<<<<4", "VON<ARX<<NORA<<<<<<<<<<<<<<<<<"]
EXPIRY = date(2036, 4, 3)


@pytest.fixture
def without_the_extra(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


def mail_with(name, data):
    message = mail()
    message.add_attachment(data, maintype="image", subtype="jpeg", filename=name)
    return message


def test_a_scan_with_a_text_stamp_is_recognised():
    [item] = items("a.pdf", overlaid(saved(scan_of(SALE), "PDF", resolution=150), STAMP))
    assert SALE in said(item)
    assert item.is_scanned


@pytest.mark.slow
def test_a_scan_in_which_only_the_stamp_is_found_does_not_count_as_read():
    faded = Image.new("L", (1240, 1754), 235)
    assert cause("a.pdf", overlaid(saved(faded, "PDF", resolution=150), STAMP)) == ocr.ILLEGIBLE


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "The house in Richmond was sold for GBP 1,250,000 last May.",
        "La société a été cédée à Genève pour 3 400 000 francs.",
        "L'eredità è già stata divisa: la quota è di EUR 780.000.",
    ],
)
def test_a_photo_in_a_mail_is_a_document_from_its_sender(line):
    message, photo = items("a.eml", mail_with("IMG_0417.jpg", saved(scan_of(line))))
    assert said(photo) == line
    assert photo.sender == message.sender


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_scan_is_read_whichever_way_it_was_fed(degrees):
    page = scan_of(SALE, "Er ist Ende März fällig.").rotate(degrees, expand=True)
    assert said(items("a.png", saved(page, "PNG"))[0]).split() == f"{SALE} Er ist Ende März fällig.".split()


@pytest.mark.slow
def test_a_phone_held_sideways_and_a_transparent_background_change_nothing():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert said(items("a.jpg", saved(scan_of(SALE).rotate(90, expand=True), exif=exif))[0]) == SALE
    ink = Image.new("RGBA", scan_of(SALE).size, "black")
    ink.putalpha(scan_of(SALE).convert("L").point(lambda value: 255 - value))
    assert said(items("a.png", saved(ink, "PNG"))[0]) == SALE


@pytest.mark.slow
def test_an_iphones_format_is_read():
    assert said(items("IMG_1.HEIC", Path(__file__).with_name("sale.heic").read_bytes())[0]) == SALE


@pytest.mark.slow
def test_a_photographed_table_keeps_its_rows():
    rows = [("Asset", "Value CHF"), ("House in Zug", "2'400'000"), ("Securities", "1'150'000"), ("Boat", "80'000")]
    page = printed(drawn(table(rows, (40, 280), y=50), paper=(420, 180)), dpi=200)
    [item] = items("a.jpg", saved(photographed(page, random.Random(1))))
    assert said(item).splitlines() == [" | ".join(row) for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "kind"), [("a.tif", "TIFF"), ("a.pdf", "PDF")])
def test_scanned_pages_are_read_up_to_the_limit_and_the_rest_is_reported(name, kind, monkeypatch):
    monkeypatch.setattr(
        ocr,
        "SCANNED_PAGES",
        Limit(2, ocr.SCANNED_PAGES.wording),
    )
    first, *others = [scan_of(f"This is the {word} page of the deed.") for word in ("first", "second", "third")]
    item, unread = read(name, saved(first, kind, save_all=True, append_images=others))
    assert said(item).splitlines() == ["This is the first page of the deed.", "This is the second page of the deed."]
    assert unread == Unread("a scan beyond the first 2 scanned pages", "page 3")


@pytest.mark.slow
def test_a_short_letter_on_a_picture_of_a_letterhead_is_no_scan():
    paper = saved(Image.new("RGB", (420, 180), "ivory"), "PDF")
    [item] = items("a.pdf", overlaid(paper, column([SALE], x=30)))
    assert said(item) == SALE
    assert not item.is_scanned


@pytest.mark.slow
def test_a_view_yields_nothing_and_a_blurred_page_is_reported():
    assert read("view.jpg", saved(Image.radial_gradient("L").resize((800, 600)))) == []
    blurred = scan_of(*[SALE] * 8).filter(ImageFilter.GaussianBlur(3.5))
    assert cause("a.jpg", saved(blurred)) == ocr.ILLEGIBLE


@pytest.mark.slow
def test_a_passport_is_noted_with_its_expiry_and_gives_no_words():
    [item] = items("IMG_1.jpg", saved(photographed(passport(*PASSPORT_ZONE), random.Random(2))))
    assert item.subject == "Copy received: passport of Reto Amstutz, valid until 3 April 2036"
    assert item.blocks == ()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (PASSPORT_ZONE, IdentityPaper("passport", "Reto Amstutz", EXPIRY)),
        (CARD_ZONE, IdentityPaper("identity card", "Nora Von Arx", EXPIRY)),
        (
            [PASSPORT_ZONE[0], PASSPORT_ZONE[1].replace("M36", "M38")],
            IdentityPaper("passport", "Reto Amstutz", None),
        ),
        (
            ["PERSONALAUSWEIS", "Name", "MEIER", "Geburtstag", "14.03.1961", "Gültig bis", "03.04.2036"],
            IdentityPaper("identity card", "", EXPIRY),
        ),
        (
            ["CARTE D'IDENTITÉ", "Nom", "FAVRE", "Date de naissance", "14 03 61"],
            IdentityPaper("identity card", "", None),
        ),
        (["We need a copy of your passport with your name and date of birth."], None),
        (["Client profile", "Name | Reto Amstutz", "Date of birth | 14.03.1961", "Passport | X1234567"], None),
    ],
    ids=["passport", "card", "misread digit", "front", "front without expiry", "letter", "form"],
)
def test_an_identity_paper_is_known_by_its_zone_or_its_labels(lines, expected):
    assert identity_paper_in(lines, NOW.date()) == expected


def test_without_the_extra_each_scan_and_photo_is_unread(without_the_extra):
    page = scan_of(SALE)
    assert cause("a.jpg", saved(page)) == ocr.NOT_INSTALLED
    assert cause("a.pdf", overlaid(saved(page, "PDF"), STAMP)) == ocr.NOT_INSTALLED
    _, unread = read("a.eml", mail_with("Deed.tif", saved(page, "TIFF")))
    assert unread == Unread(ocr.NOT_INSTALLED, "Deed.tif")


@pytest.mark.parametrize(
    ("name", "size", "is_a_page"),
    [
        ("image001.png", (600, 200), False),
        ("image002.png", (1200, 630), False),
        ("Alpbank-Logo.png", (2000, 2000), False),
        ("linkedin.png", (64, 64), False),
        ("image0.png", (1200, 1600), True),
        ("documento di riconoscimento.png", (1200, 1600), True),
        ("Signature page.png", (1200, 1600), True),
        ("signature_01.png", (1200, 1600), False),
        ("receipt.png", (400, 900), True),
    ],
)
def test_only_a_picture_that_may_be_a_page_is_looked_at(name, size, is_a_page, without_the_extra):
    _, *unread = read("a.eml", mail_with(name, saved(Image.new("L", size), "PNG")))
    assert bool(unread) == is_a_page


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [7300, 14000])
def test_a_picture_with_too_many_pixels_is_refused(side):
    assert cause("a.png", saved(Image.new("1", (side, side)), "PNG")) == "a picture of more than 52,000,000 pixels"


def test_text_that_a_scanner_has_laid_behind_its_picture_is_used_and_counts_as_scanned(without_the_extra):
    paper = saved(Image.new("L", (420, 180), "white"), "PDF")
    [item] = items("a.pdf", overlaid(paper, column([SALE] * 4, x=30), is_hidden=True))
    assert SALE in said(item)
    assert item.is_scanned


def test_a_damaged_picture_says_so():
    assert cause("a.jpg", saved(scan_of(SALE))[:900]) == "damaged, or not a picture"
