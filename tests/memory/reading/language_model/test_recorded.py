"""Seven mails through Remy with the recorded answers of a large model.

An answer is looked up by the material of its request and not by the prompt, so the prompt can be reworded. The `llm`
fixture keeps the tagger's weights out of the screen. If the material changes, have the new requests answered afresh.
"""

import json
from pathlib import Path

import yaml

from tests.memory.reading.fake_llm import completion, error

RECORDED = yaml.safe_load(Path(__file__).with_name("recorded.yaml").read_text(encoding="utf-8"))


def play_back(request):
    for exchange in RECORDED["exchanges"]:
        if exchange["material"] == request.material:
            return completion(json.dumps(exchange["answer"]))
    print("Not recorded:", json.dumps(request.material, ensure_ascii=False))
    return error(400, "Not recorded")


def mine(bank, night):
    for mail in RECORDED[night]:
        bank.mail(**mail)
    assert bank.refresh().state == "complete"
    return sorted(f"{card.kind}: {card.new.field}: {card.new}" for card in bank.cards())


def test_recorded_answers_give_the_right_cards_without_a_warning(bank, llm, settings):
    settings.REMY_LLM_USES = "all"
    llm.respond = play_back

    assert mine(bank, "first night") == RECORDED["first cards"]
    for card in bank.cards():
        assert card.warnings == []
        bank.answer("add", card)

    assert mine(bank, "second night") == RECORDED["second cards"]
    for card in bank.cards():
        assert card.warnings == []
