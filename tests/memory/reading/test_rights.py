"""Who may be told what, and who holds a power of attorney."""

import re

import pytest

from memory.facts.who_may_be_told import people_in
from memory.reading.extract.values.who_may_know_or_act import right_in
from policies.files import shipped
from policies.loading import rulebook
from tests.support import make_fact


@pytest.mark.parametrize(
    ("field", "text", "right"),
    [
        ("disclosure", "You can speak freely to Emma about all of it.", "everything"),
        ("disclosure", "Emma may not be told everything.", "some things"),
        ("disclosure", "Emma may know everything except the will.", "some things"),
        ("disclosure", "Lena bekommt keine Auskunft.", "nothing"),
        ("powers-of-attorney", "Tom has power of attorney.", "in force"),
        ("powers-of-attorney", "Tom's power of attorney is no longer in force.", "none"),
        ("powers-of-attorney", "Ich habe die Vollmacht widerrufen.", "none"),
        ("powers-of-attorney", "Elle veut donner procuration à sa fille.", "requested"),
        ("powers-of-attorney", "Tom has power of attorney, but not Eva.", ""),
    ],
)
def test_a_right_is_filled_in_only_if_nothing_limits_it(db, field, text, right):
    assert right_in(text, rulebook().schema.fields[field].columns[-1]) == right


def test_both_are_read_from_mail_and_always_asked(bank):
    cards = bank.night(
        "Please don't give my son Oliver any details of the portfolio.\n\n"
        "My wife Sandra has power of attorney.\n\n"
        "What would a second power of attorney cost?"
    )
    rights = {card.new.field: card.new.cells for card in cards}
    assert rights["disclosure"]["may_be_told"] == "nothing"
    assert rights["powers-of-attorney"] == {"person": "Sandra", "power": "in force"}


def test_a_banks_schema_without_the_fields_still_works(bank, client):
    older = re.sub(r"(?s)#### disclosure\n.*?(?=#### personal-details)", "", shipped("memory-schema"))
    older = re.sub(r"(?s)#### (?:group-id|reference-currency)\n.*?(?=#### )", "", older)
    bank.override("memory-schema.md", shipped("memory-schema"), older)
    bank.export_clients(group_id="G-1", reference_currency="CHF")
    bank.night("My wife Sandra has power of attorney.")
    assert "powers-of-attorney" not in rulebook().schema.fields
    client.force_login(bank.advisor)
    assert client.get("/clients/C-1/").status_code == 200
    assert client.get("/clients/").status_code == 200


def test_a_rule_goes_to_the_one_member_whom_it_names(db):
    household = [make_fact("household", name, kind="core", status="current") for name in ("Lea Frei", "Tim Frei")]
    for_lea = make_fact("disclosure", "Lea may be told everything.")
    for_both = make_fact("disclosure", "Tell Lea everything, and Tim nothing.")
    for_another_tim = make_fact("powers-of-attorney", "Tim Lang may sign.", cells={"person": "Tim Lang"})
    secret = make_fact("planned-outflows", "A boat", cells={"handling_rule": "do not mention to Tim"})
    lea, tim, tim_lang = people_in([*household, for_lea, for_both, for_another_tim, secret])
    assert lea.rules == [for_lea]
    assert tim.rules == []
    assert tim.powers == []
    assert tim.secrets == [secret]
    assert tim_lang.powers == [for_another_tim]
