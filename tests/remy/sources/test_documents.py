from datetime import date
from io import BytesIO

import docx
import pytest
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from memory.facts.items import Block, Party, Unread
from memory.reading.passages import passages_of
from memory.reading.statements import Passage
from remy.sources.files.pdf_and_scans import ocr
from tests.remy.sources.files import cause, items, pdf, read, said

ANNA = Party("Anna Keller")
RETO = Party("Reto Amstutz")
TALK = (Block(ANNA, "Any news?"), Block(RETO, "I sold the flat & the boat."), Block(ANNA, "Well done."))


def word(*paragraphs: str) -> Document:
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def saved(document: Document) -> bytes:
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Müller", "Grüße aus Zürich", "Réunion à Genève – l’été", "£5", "€ 1’200’000"])
def test_a_short_note_is_read_however_windows_saved_it(text: str, encoding: str) -> None:
    assert said(items("note.txt", text.encode(encoding))[0]) == text


def test_a_document_has_no_speaker_and_is_known_by_its_content() -> None:
    [note] = items("note.txt", "He owns a boat.")
    [copy] = items("copy.md", "He owns a boat.")
    assert note.kind == "document"
    assert note.ref == ""
    assert note.file_name == "note.txt"
    assert note.blocks == (Block(Party(), "He owns a boat."),)
    assert note.identity == copy.identity


def test_a_title_keeps_its_own_line_and_a_wrapped_paragraph_becomes_one() -> None:
    lines = [
        "Call with Reto Amstutz",
        "He has sold the flat in Chur and will put the proceeds towards a house in",
        "Zug.",
    ]
    expected = f"{lines[0]}\n{lines[1]} Zug."
    assert said(items("note.txt", "\r\n".join(lines))[0]) == expected
    assert said(items("note.pdf", pdf(*lines))[0]) == expected


def test_jottings_keep_a_line_for_each_thought() -> None:
    lines = [
        "Reto Amstutz, 15 min",
        "flat in Chur let from May, 2,400 a month, tenant found by the daughter herself",
        "wants the statements quarterly again",
        "took up the cello, lessons on Fridays",
    ]
    assert said(items("note.txt", "\n".join(lines))[0]).splitlines() == lines


def test_a_jotting_that_breaks_off_in_mid_thought_goes_on() -> None:
    lines = ["Reto Amstutz", "cello on Fridays", "wants the statements sent to", "the office", "no news on Chur"]
    assert "wants the statements sent to the office" in said(items("note.txt", "\n".join(lines))[0]).splitlines()


def test_markdown_loses_its_marks() -> None:
    assert said(items("note.md", "# Reto Amstutz\nowns a **boat**")[0]) == "Reto Amstutz\nowns a boat"


def test_an_empty_and_a_locked_pdf_say_what_they_are() -> None:
    assert cause("a.pdf", pdf()) == "it has no text"
    assert cause("a.pdf", pdf("Deed", password="secret")) == "locked with a password"


def test_without_recognition_scanned_pages_are_reported_but_blank_ones_are_not(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    item, unread = read("a.pdf", pdf("Deed", pages=2, scanned=2))
    assert said(item) == "Deed"
    assert unread == Unread(f"{ocr.NOT_INSTALLED} (2 pages in all)", "page 3")


def test_a_pdf_locked_only_against_editing_is_read() -> None:
    assert said(items("a.pdf", pdf("Deed", password=""))[0]) == "Deed"


def test_word_is_read_with_its_tables_in_place() -> None:
    document = word("Assets")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["House", "CHF 2m"], strict=True):
        cell.text = text
    document.add_paragraph("No debts.")
    assert said(items("a.docx", saved(document))[0]) == "Assets\nHouse | CHF 2m\nNo debts."


HOLDINGS = [["", "Value (CHF)", "Debt (CHF)"], ["Flat", "950'000", ""], ["Loan", "", "70'000"]]
HOLDINGS_AS_READ = ["Flat: Value CHF 950,000", "Loan: Debt CHF 70,000"]


def rows_in(name: str, content: str | bytes) -> list[str]:
    [item] = items(name, content)
    return [passage.text for passage in passages_of(Passage(item.new_text, "client", item.at.date()))]


def test_a_figure_in_word_stays_below_its_heading_beside_empty_and_merged_cells() -> None:
    document = word()
    table = document.add_table(3, 3)
    table.cell(2, 0).merge(table.cell(2, 1))
    for row, texts in enumerate(HOLDINGS):
        for column, text in enumerate(texts):
            if text:
                table.cell(row, column).text = text
    assert rows_in("a.docx", saved(document)) == HOLDINGS_AS_READ


def test_a_figure_in_html_stays_below_its_heading_beside_empty_and_merged_cells() -> None:
    html = (
        "<table><tr><td>&nbsp;</td><td>Value (CHF)</td><td>Debt (CHF)</td></tr>"
        "<tr><td>Flat</td><td><s>900'000</s> 950'000</td><td></td></tr>"
        "<tr><td colspan=2>Loan</td><td>70'000</td></tr></table>"
    )
    assert rows_in("a.html", html) == HOLDINGS_AS_READ


def test_a_figure_that_was_pasted_from_a_spreadsheet_stays_below_its_heading() -> None:
    assert rows_in("a.txt", "\n".join(map("\t".join, HOLDINGS))) == HOLDINGS_AS_READ


def test_word_is_read_with_changes_accepted_and_without_hidden_text() -> None:
    document = word("Retires in ")
    [paragraph] = document.paragraphs
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>2030</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>2032</w:t></w:r></w:ins>"))
    paragraph.add_run(" or never").font.hidden = True
    paragraph.add_run(" or 2035").font.strike = True
    assert said(items("a.docx", saved(document))[0]) == "Retires in 2032"


@pytest.mark.parametrize("voice", ["<v {}>{}</v>", "{}: {}"], ids=["Teams", "Zoom"])
def test_consecutive_cues_of_a_speaker_are_one_block(voice: str) -> None:
    cues = [
        ("Anna Keller", "Any news?"),
        ("Reto Amstutz (Guest)", "I sold\nthe flat"),
        ("Reto Amstutz (Guest)", "&amp; the <i>boat</i>."),
        ("Anna Keller", "Well done."),
    ]
    blocks = (f"c/{n}\n-0:0:{n}.5 --> 00:00:09.000\n{voice.format(*cue)}" for n, cue in enumerate(cues))
    [item] = items("2026-09-28 call.vtt", "\n\n".join(["WEBVTT", "NOTE made by hand", *blocks]))
    assert item.kind == "transcript"
    assert item.at.date() == date(2026, 9, 28)
    assert item.blocks == TALK
    assert item.parties == (ANNA, RETO)


def test_the_old_word_layout_of_teams_is_a_transcript() -> None:
    cues = (f"0:0:1.0 --> 0:0:2.50\n{block.speaker.name}\n{block.text}" for block in TALK)
    [item] = items("a.docx", saved(word(*cues)))
    assert item.kind == "transcript"
    assert item.blocks == TALK


def test_the_current_word_layout_of_teams_is_a_transcript_with_its_own_date() -> None:
    head = ["Review-Meeting Recording", "September 28, 2026, 9:00AM", "12m 5s", "\nAnna Keller started transcription"]
    cues = (f"\n{block.speaker.name}   0:1{n}\n{block.text}" for n, block in enumerate(TALK))
    [item] = items("a.docx", saved(word(*head, *cues, "\nAnna Keller stopped transcription")))
    assert item.kind == "transcript"
    assert item.at.date() == date(2026, 9, 28)
    assert item.blocks == TALK


def test_an_agenda_with_times_is_not_a_transcript() -> None:
    [item] = items("a.docx", saved(word("Agenda", "Welcome 9:00", "Coffee", "Portfolio 9:30", "The flat")))
    assert item.kind == "document"
