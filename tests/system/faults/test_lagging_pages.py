"""A server goes on writing after a fault, with no start in between that would mend the folder first."""

import pytest
from django.db import OperationalError, connection, transaction

from memory import service
from remy.accounts.users import add_user
from tests.support import make_fact


@pytest.fixture
def bank(bank):
    bank.refresh()
    return bank


@pytest.fixture
def interrupted(bank):
    """Runs a write that loses its database once it has changed the folder."""

    def interrupted(write, *args):
        before = bank.files()

        def lost(execute, sql, *args):
            if sql.startswith(("UPDATE", "INSERT")) and bank.files() != before:
                raise OperationalError("server closed the connection unexpectedly")
            return execute(sql, *args)

        with connection.execute_wrapper(lost), pytest.raises(OperationalError):
            write(*args)
        transaction.set_rollback(False)  # of the test's own transaction

    return interrupted


def test_a_page_of_an_interrupted_write_is_not_taken_for_an_edited_one(bank, interrupted):
    interrupted(bank.record, make_fact("interests", "golf"))
    bank.record(make_fact("interests", "chess"))
    assert (bank.problems(), service.files_set_aside()) == ([], [])


def test_nor_are_those_that_were_written_while_another_could_not_be(bank):
    (obstacle := bank.path("tax").with_name(".tax.md.new")).mkdir()
    bank.record(make_fact("interests", "golf"), make_fact("tax-advisor", "Ruth Imhof"))
    bank.record(make_fact("interests", "chess"))
    bank.record(make_fact("interests", "opera"))
    assert "Ruth Imhof" not in bank.page("tax")
    obstacle.rmdir()
    assert (bank.problems(), service.files_set_aside()) == ([], [])
    assert "Ruth Imhof" in bank.page("tax")


def test_a_client_handed_on_after_an_interrupted_handover_leaves_no_folder_behind(bank, otto, interrupted):
    vera = add_user("vera", name="Vera Roth", email="vera@bank.example", role="advisor")
    interrupted(service.hand_over, bank.advisor, "C-1", otto)
    service.hand_over(otto, "C-1", vera)
    assert list(bank.home.glob("kb/home/*/clients/C-1")) == [bank.path("tax", advisor="vera").parent]
