"""What the tests of the language model share."""

from django.db import connection

from policies.files import shipped
from tests.memory.reading.fake_llm import fact
from tests.support import source

HOUSE = "We own a holiday house in Lenzerheide worth CHF 2,400,000."
THE_HOUSE = fact("held-away-assets", "Holiday house in Lenzerheide", "CHF 2400000")
COLLEAGUE = "Otto Graf <otto@bank.example>"


def why_waiting(run):
    assert run.state == "partial"
    return source(run, "mail")["detail"]


def everything_kept(bank):
    rows = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            rows += cursor.fetchall()
    return f"{bank.written()} {rows}".lower()


def override_skill(bank, old, new):
    text = shipped("SKILL")
    assert old in text
    path = bank.home / "kb" / "client-wiki-policies" / "SKILL.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace(old, new), encoding="utf-8")
