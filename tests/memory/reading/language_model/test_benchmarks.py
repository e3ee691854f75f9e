"""The tools that measure a language model count and record rightly."""

import json

from tests.benchmarks.relay import Relay, take_in_answers, write_bundles
from tests.benchmarks.small_model import fate_of, suspects_in
from tests.memory.reading.language_model.props import HOUSE, THE_HOUSE


def test_an_open_request_is_bundled_and_its_answer_is_played_back(bank, llm, settings, tmp_path):
    with Relay(tmp_path / "answers") as relay:
        settings.REMY_LLM_URL = relay.url
        assert not bank.night(HOUSE)
        [key] = relay.open
        [bundle] = write_bundles(relay.folder, relay.open, size=40)
        assert HOUSE in bundle.read_text(encoding="utf-8")

        bundle.with_suffix(".json").write_text(json.dumps({key: {"facts": [THE_HOUSE]}}), encoding="utf-8")
        take_in_answers(relay.folder)
        assert len(bank.night(HOUSE)) == 1


def test_an_invented_name_and_figure_are_suspects():
    parts = [{"speaker": "Markus Frei", "lines": {"1": HOUSE}}]
    request = json.dumps({"date": "2026-03-02", "advisor": "", "subject": "", "clients": [], "parts": parts})
    invented = THE_HOUSE | {"text": "House in Davos, worth CHF 2.4m", "amount": "CHF 5500000"}
    assert suspects_in(THE_HOUSE, request) == set()
    assert suspects_in(invented, request) == {("name", "Davos"), ("figure", "5500000")}


def test_a_suspect_has_got_past_if_it_is_kept_without_a_warning():
    reported = THE_HOUSE | {"amount": "CHF 5500000"}
    stored = reported | {"amount": "CHF 5,500,000", "cells": {}, "sources": [{"quote": HOUSE}]}
    assert fate_of("5500000", reported, [(stored, False)]) == ("got past", HOUSE)
    assert fate_of("5500000", reported, [(stored, True)]) == ("marked", "")
    assert fate_of("5500000", reported, []) == ("dropped", "")
