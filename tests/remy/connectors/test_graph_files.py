import pytest

from remy.models import Position
from tests.remy.connectors.fake_graph import error
from tests.remy.connectors.fake_tenant import SITE
from tests.remy.connectors.graph_support import connect, graph_fixture  # noqa: F401
from tests.support import source


@pytest.fixture
def top(bank, graph):
    connect(bank, graph, "files", drive="/sites/wealth/drive", folder="Private Banking/Clients")
    return graph.store("Clients", graph.store("Private Banking"))


def note(n):
    return f"Note {n} on Markus Frei."


def documents(bank):
    return {fact.text: fact.source.link for fact in bank.facts() if fact.source.kind == "document"}


def test_only_readable_files_below_the_folder_are_downloaded(bank, graph, top):
    graph.store("deep.txt", graph.store("2026", graph.store("Frei", top)), note(1))
    graph.store("outside.txt", graph.store("Staff"), note(2))
    graph.store("film.mov", top, note(3))
    graph.store("huge.pdf", top, note(4), size=10**9)
    assert "huge.pdf is unread: larger than" in source(bank.refresh(), "documents")["detail"]
    assert list(documents(bank)) == ["deep.txt"]
    assert len(graph.downloads.requests) == 1
    cursor = str(Position.objects.get().cursor).lower()
    assert not any(name in cursor for name in ("frei", "clients", "deep"))


def test_an_unchanged_file_is_not_downloaded_again(bank, graph, top):
    kept, edited, deleted = (graph.store(f"{n}.txt", top, note(n)) for n in "abc")
    bank.refresh()
    bank.put("anna/a.txt", note("a"))
    graph.change(kept, name="renamed.txt")
    graph.change(edited, text=note("d"))
    graph.delete(deleted)
    assert bank.refresh().items_read == 1
    assert len(graph.downloads.requests) == 4
    graph.forget_links("410")
    assert bank.refresh().state == "complete"
    assert len(graph.downloads.requests) == 4
    assert "c.txt" in documents(bank)


def test_folders_are_followed_when_they_are_renamed_or_moved(bank, graph, top):
    arriving = graph.store("Arriving")
    leaving = graph.store("Leaving", top)
    graph.store("arrived.txt", graph.store("Inner", arriving), note(1))
    bank.refresh()
    graph.change(top, name="Customers")
    graph.change(arriving, parent=top)
    graph.change(leaving, parent="root")
    graph.store("left.txt", leaving, note(2))
    assert bank.refresh().state == "complete"
    assert list(documents(bank)) == ["arrived.txt"]


def test_an_outage_between_two_files_repeats_no_download(bank, graph, top):
    for n in range(3):
        graph.store(f"{n}.txt", top, note(n))
    graph.fail("/content", error(504, "GatewayTimeout"), after=1, times=4)
    assert bank.refresh().items_read == 1
    assert bank.refresh().items_read == 2
    assert len(graph.downloads.requests) == 3


def test_no_link_spells_out_a_name_that_was_not_screened(bank, graph, top):
    folder = graph.store("Chemotherapy", top)
    by_id = graph.store("a.txt", folder, note(1))
    graph.store("b.txt", folder, note(2), webUrl=f"{SITE}/_layouts/15/Doc.aspx?sourcedoc=%7B7%7D&file=b.txt")
    graph.store("c.txt", folder, note(3), sharepointIds=None)
    graph.store("d.txt", top, note(4), sharepointIds=None)
    graph.store("Cancer diagnosis.txt", top, note(5), sharepointIds=None)
    assert bank.refresh().items_read == 5
    assert {name: link.removeprefix(SITE) for name, link in documents(bank).items() if link} == {
        "a.txt": f"/_layouts/15/download.aspx?UniqueId={by_id}",
        "b.txt": "/_layouts/15/Doc.aspx?sourcedoc=%7B7%7D&action=default",
        "d.txt": "/Private%20Banking/Clients/d.txt",
    }
    assert "chemo" not in bank.written()
    assert "cancer" not in bank.written()


def test_a_folder_that_does_not_exist_is_reported(bank, graph):
    connect(bank, graph, "files", drive="own", folder="Clients")
    assert "does not exist" in source(bank.refresh(), "documents")["detail"]


@pytest.mark.parametrize("remedy", ["mend", "delete", "move"])
def test_an_unread_file_is_named_by_every_run_until_it_is_mended_or_gone(bank, graph, top, remedy):
    folder = graph.store("Frei", top)
    empty = graph.store("deed.txt", folder, " ")
    bank.refresh()
    assert source(bank.refresh(), "documents")["detail"].count("deed.txt is unread") == 1
    assert len(graph.downloads.requests) == 1
    assert "deed" not in str(Position.objects.get().cursor)
    if remedy == "mend":
        graph.change(empty, text=note(1))
    elif remedy == "delete":
        graph.delete(empty)
    else:
        graph.change(folder, parent="root")
    assert "unread" not in source(bank.refresh(), "documents")["detail"]


def test_a_document_in_a_format_that_is_not_read_is_refused_by_name_and_not_downloaded(bank, graph, top):
    graph.store("deed.doc", top, "x")
    assert "deed.doc is unread: not a kind of file that Remy reads" in source(bank.refresh(), "documents")["detail"]
    assert graph.downloads.requests == []


def test_an_unread_attachment_of_a_saved_mail_is_listed_with_its_client(bank, graph, top):
    path = bank.mail("Here it is.", attach={"deed.doc": "x"})
    graph.store("mail.eml", top, path.read_text())
    path.unlink()
    bank.refresh()
    assert "save it as .docx" in bank.page("documents")
