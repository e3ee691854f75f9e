from datetime import date
from typing import get_args

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.facts.fact import ON_PAGE, Basis, Confidence, Fact, Origin, Source, SourceKind
from memory.store.fact_as_markdown import PageError, read_facts, write_fact
from memory.text.markdown_escaping import escape
from memory.text.values import Amount, When

AWKWARD = [
    "&lt;",
    "<",
    " · ",
    "\n",
    "\\",
    "\\n",
    "**",
    "_",
    ": ",
    "“",
    "”",
    "\n- ",
    "\n  - id: x",
    "---",
    "|",
    "`",
    "\r",
    "\u2028",
    " ",
]
texts = st.lists(st.text(max_size=8) | st.sampled_from(AWKWARD), max_size=5).map("".join)
names = st.from_regex(r"[a-z][a-z0-9_]{0,8}", fullmatch=True).filter(lambda name: name != "due")
amounts = st.builds(Amount, st.sampled_from(["", "CHF"]), st.decimals(-(10**12), 10**12, places=3))
whens = st.dates().flatmap(lambda day: st.sampled_from([When.of(day), When(day.year, day.month), When(day.year)]))
sources = st.builds(Source, kind=st.sampled_from(get_args(SourceKind)), ref=texts, date=st.dates(), quote=texts)
facts = st.builds(
    Fact,
    page=st.just("tax"),
    topic=names,
    field=names,
    **dict.fromkeys(["key", "person", "text", "said_by", "confirmed_by"], texts),
    amount=st.none() | amounts,
    due=st.none() | whens,
    cells=st.dictionaries(names, texts, max_size=3),
    status=st.sampled_from(ON_PAGE),
    disputed=st.booleans(),
    expires=st.none() | st.dates(),
    basis=st.sampled_from(get_args(Basis)),
    confidence=st.sampled_from(get_args(Confidence)),
    origin=st.sampled_from(get_args(Origin)),
    confirmation=st.sampled_from([None, "proposed", "human-confirmed"]),
    part=st.integers(0, 3),
    sources=st.lists(sources, min_size=1, max_size=2).map(tuple),
)


@settings(max_examples=150)
@given(st.lists(facts, max_size=2))
def test_a_page_parses_back_exactly_whatever_its_text_holds(written):
    lines = []
    for fact in written:
        lines += write_fact(fact)
    body = "\n".join(["# Tax", "", *lines, "", "- a derived line", ""])
    assert read_facts(body, page="tax") == written
    assert len(body.splitlines()) == len(lines) + 4


def test_a_fact_reads_well_raw():
    day = date(2026, 10, 1)
    fact = Fact(
        id="f7k2m",
        page="balance-sheet",
        topic="balance-sheet",
        field="held-away-assets",
        text="Müller & Co, 30% stake",
        amount="CHF 2,400,000",
        said_by="Reto Egli",
        date=day,
        learned=day,
        basis="client-stated",
        origin="source-file",
        sources=[Source(kind="email", ref="m_1@egli.example", date=day, quote="It's worth 2,4 Mio.")],
    )
    assert write_fact(fact) == [
        "- **Müller & Co, 30% stake** · CHF 2,400,000 · _unconfirmed_",
        "  - id: f7k2m · field: held-away-assets · topic: balance-sheet · status: held",
        "  - date: 2026-10-01 · learned: 2026-10-01 · said by: Reto Egli",
        "  - basis: client-stated · confidence: unconfirmed · origin: source-file",
        "  - source: email · date: 2026-10-01 · ref: m_1@egli.example",
        "    > “It's worth 2,4 Mio.”",
    ]


def test_a_clients_text_stays_text_when_the_page_is_rendered():
    html = markdown.markdown(escape("<img src=x> ![a](http://x.example/a) *b* <http://x.example>"))
    assert [tag for tag in ("<img", "<a", "<em") if tag in html] == []


def test_a_damaged_fact_is_named_by_its_line():
    with pytest.raises(PageError, match="line 3"):
        read_facts("# Tax\n\n- **Ruth**\n  - id: x · colour: red\n", page="tax")
