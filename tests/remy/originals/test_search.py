"""Finding the original again, in every format and at every live source, with a pointer and without."""

import json
from io import BytesIO

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from memory.models import Client
from remy.models import Pointer, SeenFile
from remy.originals import finding_the_original
from remy.sources.files.mail import eml
from tests.remy.connectors import dovecot
from tests.remy.connectors.fake_graph import error
from tests.remy.connectors.fake_tenant import Tenant, ago, vtt
from tests.remy.connectors.graph_support import connect, graph_fixture  # noqa: F401
from tests.remy.originals.support import GONE, HOUSE, RETIRING, SMALL_TALK, View, address_of, as_released, opened
from tests.remy.sources.files import SAMPLES, items, needs_samples, pdf
from tests.support import CLIENTS

NOTE = f"Note on Markus Frei\n\n{SMALL_TALK}"
EVENT = f"""BEGIN:VCALENDAR
BEGIN:VEVENT
UID:review-1
DTSTART:20260302T090000Z
DTEND:20260302T100000Z
SUMMARY:Review
ATTENDEE:mailto:markus@frei.example
DESCRIPTION:{SMALL_TALK}
END:VEVENT
END:VCALENDAR
"""


def word_document():
    document = docx.Document()
    for paragraph in NOTE.split("\n\n"):
        document.add_paragraph(paragraph)
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def teams_export():
    tenant = Tenant()
    chat = tenant.chat("anna", "markus")
    tenant.post(chat, "markus", SMALL_TALK, ago(days=2))
    return json.dumps(chat["messages"])


FILES = {
    "note.txt": lambda: NOTE,
    "note.md": lambda: NOTE,
    "note.pdf": lambda: pdf(NOTE.replace("\n\n", ". ")),
    "note.docx": word_document,
    "call.vtt": lambda: vtt(("Markus Frei", SMALL_TALK)),
    "calendar.ics": lambda: EVENT,
    "chat.json": teams_export,
}


@pytest.fixture(params=["with pointers", "mined by a release"])
def register_items(bank, request):
    """Return a function that runs the refresh, and gives the rows that register its items."""

    def refresh(client_id="C-1"):
        run = bank.refresh()
        assert run.state == "complete", run.sources
        if request.param == "mined by a release":
            as_released()
        return [fact for fact in bank.facts(client_id) if fact.source.is_an_item and fact.key]

    return refresh


@pytest.fixture
def parsed(monkeypatch):
    """The mails that are parsed, as a list that grows."""
    files = []
    read = eml.read

    def spy(file):
        files.append(file.name)
        return read(file)

    monkeypatch.setattr(eml, "read", spy)
    return files


def mailbox(bank, *bodies, has_ids=True):
    messages = []
    for number, body in enumerate(bodies, 1):
        path = bank.mail(body, subject=f"Mail {number}")
        content = path.read_bytes() if has_ids else path.read_bytes().replace(b"Message-ID", b"X-Was")
        messages.append(b"From markus Mon Mar  2 09:00:00 2026\n" + content + b"\n")
        path.unlink()
    return messages


@pytest.mark.parametrize("name", FILES)
def test_a_file_of_each_format_is_shown(bank, client, register_items, name):
    bank.put(f"anna/deep/down/{name}", FILES[name]())
    assert SMALL_TALK in opened(client, register_items()[0]).original


def test_a_file_whose_name_was_screened_is_shown(bank, client, register_items):
    bank.put("anna/diabetes diagnosis.txt", f"{NOTE}\n\nHe plans to retire in 2030.")
    register_items()
    [fact] = bank.mined()
    assert fact.source.ref.startswith("[not stored]")
    assert SMALL_TALK in opened(client, fact).original


@needs_samples
def test_an_outlook_message_is_shown(bank, client, register_items):
    path = bank.put("anna/saved.msg", (SAMPLES / "msg" / "reply-chain-x500-sender.msg").read_bytes())
    [item] = items(path.name, path.read_bytes())
    # The sender needs an id of their own: another name under a known id would stop that id.
    markus = CLIENTS[0] | {"tax_residence": "Switzerland"}
    sender = markus | {"client_id": "C-9", "name": item.sender.name, "email": item.sender.address}
    bank.export("clients", [markus, CLIENTS[1], sender])
    row = register_items("C-9")[0]
    assert item.new_text.split()[0] in opened(client, row, "C-9").original


def test_an_upload_is_shown(bank, client, register_items):
    client.post("/upload/", {"uploads": SimpleUploadedFile("note.txt", NOTE.encode())})
    assert SMALL_TALK in opened(client, register_items()[0]).original


def test_a_mail_and_its_attachment_are_shown_apart_and_lead_to_each_other(bank, client, register_items):
    bank.mail(SMALL_TALK, attach={"list.txt": HOUSE})
    rows = {row.source.kind: row for row in register_items()}
    mail = opened(client, rows["email"])
    assert mail.original == SMALL_TALK
    assert mail.texts("//aside//li") == []
    [link] = mail.tree.xpath("//*[@class='related']/a/@href")
    assert View(client.get(link)).marked("fact") == [HOUSE]


@pytest.mark.parametrize("has_ids", [True, False])
def test_one_mail_of_a_mailbox_is_shown(bank, client, register_items, has_ids):
    bank.put("anna/all.mbox", b"".join(mailbox(bank, HOUSE, SMALL_TALK, RETIRING, has_ids=has_ids)))
    rows = {row.text: row for row in register_items()}
    assert opened(client, rows["Mail 2"]).original == SMALL_TALK
    assert opened(client, rows["Mail 3"]).marked("fact") == [RETIRING]


def test_only_the_one_message_is_parsed_and_a_compacted_mailbox_is_searched(bank, client, parsed):
    messages = mailbox(bank, "Thank you.", "See you soon.", SMALL_TALK)
    bank.put("anna/all.mbox", b"".join(messages))
    bank.refresh()
    [row] = [row for row in bank.facts(field="interaction-log") if row.text == "Mail 3"]
    parsed.clear()
    assert opened(client, row).original == SMALL_TALK
    assert len(parsed) == 1
    bank.put("anna/all.mbox", b"".join(messages[1:]))
    assert opened(client, row).original == SMALL_TALK


def test_no_other_file_is_parsed_to_find_one_or_to_miss_it_again(bank, client, register_items, monkeypatch):
    for _ in range(4):
        bank.mail("Thank you.")
    path = bank.mail(SMALL_TALK, subject="Wanted")
    [row] = [row for row in register_items() if row.text == "Wanted"]
    files = []
    read_file = finding_the_original.read_file

    def spy(path, **options):
        files.append(path)
        return read_file(path, **options)

    for module in ("finding_the_original", "pointers"):
        monkeypatch.setattr(f"remy.originals.{module}.read_file", spy)
    assert opened(client, row).original == SMALL_TALK
    assert files == [path]

    path.unlink()
    assert GONE in opened(client, row).text
    files.clear()
    assert GONE in opened(client, row).text
    assert files == []


def test_the_refresh_gives_pointers_to_the_files_of_a_release_without_mining_them(bank):
    bank.night(HOUSE)
    as_released()
    assert bank.refresh().items_read == 0
    assert Pointer.objects.count() == 1
    assert SeenFile.objects.get().has_pointers


def test_a_pointer_holds_no_words(bank):
    bank.put("anna/Frei/visit.txt", NOTE)
    bank.refresh()
    kept = str(list(Pointer.objects.values())).lower()
    assert "frei" not in kept
    assert "visit" not in kept


def test_a_moved_file_is_found(bank, client, register_items):
    path = bank.mail(SMALL_TALK)
    [row] = register_items()
    path.rename(path.with_name("filed.eml"))
    assert opened(client, row).original == SMALL_TALK


def test_a_search_that_runs_out_of_time_says_so(bank, client, monkeypatch):
    path = bank.mail(SMALL_TALK)
    bank.refresh()
    monkeypatch.setattr(finding_the_original, "PATIENCE", -1)
    path.unlink()
    assert "has not looked everywhere" in opened(client, bank.facts(field="interaction-log")[0]).text


def test_another_clients_file_of_the_same_name_is_never_shown(bank, client, register_items):
    bank.put("anna/a/note.txt", "Note on Julia Senn\n\nIt rained.")
    path = bank.put("anna/b/note.txt", NOTE)
    [row] = register_items()
    assert SMALL_TALK in opened(client, row).original
    path.unlink()
    assert GONE in opened(client, row).text


def test_an_edited_file_says_which_words_it_has_lost(bank, client):
    bank.put("anna/note.txt", f"{NOTE}\n\nHe plans to retire in 2030.")
    bank.refresh()
    bank.put("anna/note.txt", NOTE)
    view = opened(client, bank.mined()[0])
    assert SMALL_TALK in view.original
    assert "no longer in the original: He plans to retire in 2030." in view.text


def test_each_meeting_of_a_series_shows_its_own_day(bank, client, register_items):
    bank.put("anna/calendar.ics", EVENT.replace("SUMMARY", "RRULE:FREQ=WEEKLY;COUNT=3\nSUMMARY"))
    for row in register_items():
        assert f"{row.date.day} March 2026" in opened(client, row).text


def test_an_archived_client_can_be_read_and_not_written(bank, client):
    [card] = bank.night(HOUSE)
    Client.objects.update(archived=True)
    view = opened(client, card.new)
    assert view.marked("fact") == [HOUSE]
    assert "Remember this" not in view.text


def test_a_mail_at_microsoft_is_found_after_it_was_filed_and_missed_once_deleted(bank, client, graph, register_items):
    connect(bank, graph, "mail")
    graph.deliver(bank.mail("Thank you."))
    mail = graph.deliver(bank.mail(SMALL_TALK, subject="Wanted"))
    [row] = [row for row in register_items() if row.text == "Wanted"]
    graph.move(mail, "sentitems")
    graph.requests.clear()
    assert opened(client, row).original == SMALL_TALK
    assert len(graph.asked("/$value")) == 1
    del graph.mails[mail["id"]]
    assert GONE in opened(client, row).text


def test_an_event_a_transcript_a_chat_and_a_file_at_microsoft_are_shown(bank, client, graph, register_items):
    connect(bank, graph, "calendar,transcripts,chats,files", drive="own")
    event = graph.event("Review", ago(days=2), notes=SMALL_TALK)
    graph.transcribe(event, ago(days=2), vtt(("Markus Frei", SMALL_TALK)))
    graph.chat("anna", "julia")
    graph.post(graph.chat("anna", "markus"), "markus", SMALL_TALK, ago(days=2))
    graph.store("note.txt", graph.store("Frei"), NOTE)
    rows = register_items()
    assert {row.source.kind for row in rows} == {"calendar", "transcript", "teams", "document"}
    for row in rows:
        assert SMALL_TALK in opened(client, row).original, row.source.kind


def test_an_outage_is_not_called_a_deletion(bank, client, graph):
    connect(bank, graph, "mail")
    graph.deliver(bank.mail(HOUSE))
    bank.refresh()
    graph.fail("/$value", error(403, "ErrorAccessDenied"), times=9)
    view = opened(client, bank.mined()[0])
    assert "cannot be read just now" in view.text
    assert HOUSE in view.text


@pytest.fixture(scope="module")
def imap_server():
    with dovecot.running() as server:
        yield server


@pytest.mark.slow
def test_a_mail_by_imap_is_found_wherever_it_is_filed_and_stays_unread(bank, client, imap_server, register_items):
    box = dovecot.Mailbox(imap_server)
    bank.connect("imap", box.url, dovecot.PASSWORD)
    box.deliver(bank.mail(SMALL_TALK, attach={"list.txt": HOUSE}))
    rows = {row.source.kind: row for row in register_items()}
    assert opened(client, rows["email"]).original == SMALL_TALK
    assert b"Seen" not in box.flags()

    box.imap.create("Clients")
    box.imap.select("INBOX")
    box.imap.copy("1", "Clients")
    box.imap.store("1", "+FLAGS", r"\Deleted")
    box.imap.expunge()
    assert opened(client, rows["document"]).marked("fact") == [HOUSE]

    box.imap.delete("Clients")
    assert GONE in View(client.get(address_of(rows["email"]))).text
    box.imap.shutdown()
