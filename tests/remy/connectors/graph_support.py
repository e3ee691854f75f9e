import os

import pytest

from tests.remy.connectors.fake_graph import SECRET, FakeGraph

SAILING = "I love sailing on the lake."


@pytest.fixture(name="graph")
def graph_fixture(monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # loading the certificates takes longer than a run
    with FakeGraph() as fake, fake.downloads:
        yield fake
    assert not fake.misdeeds()


def connect(bank, graph, parts, **settings):
    return bank.connect("graph", graph.address(parts=parts, **settings), SECRET)


def subjects(bank, client="C-1"):
    return sorted(fact.text for fact in bank.facts(client, field="interaction-log"))
