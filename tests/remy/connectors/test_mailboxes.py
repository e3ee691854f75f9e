"""Whose mail is read as the advisor's."""

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from remy.accounts.users import accounts_to_mend, add_user
from remy.models import Position
from remy.sources.connectors.add_and_test import try_out
from remy.sources.connectors.imap.folders import Folder, folders_to_read, parse_folders, parse_namespaces
from tests.remy.connectors.fake_graph import SECRET
from tests.remy.connectors.graph_support import graph_fixture  # noqa: F401
from tests.support import source


def test_two_users_cannot_have_one_address(anna, otto):
    with pytest.raises(ValidationError, match="already the address of anna"):
        add_user("tina", name="Tina Roth", email="Anna@Bank.example", role="advisor")
    with pytest.raises(CommandError, match="already the address of anna"):
        call_command("link", "otto", "--email", "ANNA@bank.example")


def test_a_mailbox_that_two_users_claim_is_read_for_neither(bank, otto, graph):
    bank.connect("graph", graph.address(parts="mail"), SECRET, shared=True)
    User.objects.update(email="anna@bank.example")
    assert "no email address of their own" in source(bank.refresh(), "mail")["detail"]
    assert graph.requests == []
    assert "anna has the address of otto" in accounts_to_mend()[0]


def test_an_address_that_is_a_colleagues_principal_name_opens_the_advisors_own_mailbox(bank, graph):
    graph.users.insert(0, {"id": "other", "mail": "a.keller@bank.example", "userPrincipalName": "anna@bank.example"})
    bank.connect("graph", graph.address(parts="mail,calendar"), SECRET)
    graph.deliver(bank.mail("Thank you."))
    assert bank.refresh().items_read == 1
    assert len(graph.asked("/users")) == 1


@pytest.mark.parametrize(("copies", "cause"), [(0, "no user of Microsoft 365"), (2, "several users")])
def test_an_address_must_lead_to_one_user(bank, graph, copies, cause):
    graph.users *= copies
    bank.connect("graph", graph.address(parts="mail"), SECRET)
    assert cause in source(bank.refresh(), "mail")["detail"]
    assert graph.asked("/mailFolders") == []


@pytest.mark.parametrize("serves_users", [True, False])
def test_an_address_that_is_the_principal_name_needs_no_permission_to_look_it_up(bank, graph, serves_users):
    graph.serves_users = serves_users
    bank.advisor.email = "u4711@bank.example"
    bank.advisor.save()
    connection = bank.connect("graph", graph.address(parts="mail"), SECRET)
    graph.deliver(bank.mail("Thank you."))
    assert bank.refresh().items_read == 1
    _, words = try_out(connection)
    assert ("Without User.ReadBasic.All" in words) != serves_users


def test_a_new_address_is_read_from_the_start(bank, graph):
    bank.connect("graph", graph.address(parts="mail"), SECRET, shared=True)
    bank.refresh()
    assert Position.objects.exists()
    call_command("link", "anna", "--email", "anna.berger@bank.example")
    assert not Position.objects.exists()


@pytest.mark.parametrize(
    ("answer", "names", "read"),
    [
        (
            [b'(("" "/")) (("Kollegen/" "/")) (("Team (all)/" "/" "X-PARAM" ("a" "b")))'],
            ["INBOX", "Kollegen", "Kollegen/otto/INBOX", "Kollegenessen", "Team (all)/Desk", "Shared"],
            ["INBOX", "Kollegenessen", "Shared"],
        ),
        ([b'(("INBOX/" "/")) NIL (("" "/"))'], ["INBOX", "INBOX/Clients", "Desk"], ["INBOX", "INBOX/Clients"]),
        ([(b'(("" "/")) (({7}', b"Others/"), b' "/")) NIL'], ["Clients", "Others/otto"], ["Clients"]),
        ([], ["Clients", "Other Users/otto", "~otto/mail", "[Gmail]/All Mail", "Posta eliminata"], ["Clients"]),
        ([], ["Clients", "Spamverdacht", "INBOX/Ind&AOk-sirables", "Gelo&Awg-schte Elemente"], ["Clients"]),
    ],
)
def test_only_the_advisors_own_imap_folders_are_read(answer, names, read):
    folders = [Folder(name, separator="/") for name in names]
    assert [folder.wire_name for folder in folders_to_read(folders, parse_namespaces(answer), [])] == read


@pytest.mark.parametrize(
    ("lines", "wire_name", "name"),
    [
        ([b'() "/" "INBOX/Entw&APw-rfe"'], "INBOX/Entw&APw-rfe", "entwürfe"),
        ([b'() "/" R&D'], "R&D", "r&d"),
        ([b'() "/" Clients[old'], "Clients[old", "clients[old"),
        ([b"() NIL NIL"], "NIL", "nil"),
        ([b'() "/" 2026'], "2026", "2026"),
        ([(b'() "/" {6}', b"M\xfcller"), b""], "Müller", "müller"),
    ],
)
def test_an_imap_folder_may_have_any_name(lines, wire_name, name):
    [folder] = parse_folders(lines)
    assert folder.wire_name == wire_name
    assert folder.name == name
