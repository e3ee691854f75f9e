"""What the source view shows, to whom, and what can be done in it."""

from dataclasses import replace
from datetime import date

import pytest
from django.db import connection
from django.utils import timezone

from memory import service
from memory.check.judge import ReaderUnavailable
from memory.models import Read
from memory.reading.reader import Reader
from remy.accounts import move_book_and_cover
from remy.accounts.users import add_user
from remy.originals import highlights
from tests.memory.pages.test_editor import inputs_of
from tests.memory.reading.fake_llm import KEY, MODEL, FakeLLM
from tests.remy.connectors.fake_tenant import vtt
from tests.remy.originals.support import GONE, HOUSE, RETIRING, SMALL_TALK, View, address_of, opened
from tests.support import make_fact

ILLNESS = "I was diagnosed with diabetes last month."
PAINTING = "The Hodler in the hall should fetch CHF 80,000 by June 2027."


@pytest.fixture
def overlooked(bank, monkeypatch):
    """Return a function that has a mail read by a reader that finds nothing, and gives its row of the log."""

    def overlooked(body):
        with monkeypatch.context() as patch:
            patch.setattr(Reader, "read", lambda self, item: replace(self.read_locally(item), statements=()))
            assert bank.night(body) == []
        return bank.facts(field="interaction-log")[-1]

    return overlooked


def test_a_card_opens_the_mail_with_its_fact_marked(bank, client):
    [card] = bank.night(f"{SMALL_TALK}\n\n{HOUSE}", subject="Autumn")
    [link] = View(client.get("/today/")).tree.xpath("//a[@data-key='o']/@href")
    view = View(client.get(link, follow=True))
    assert view.texts("//h1") == ["Autumn"]
    assert "Markus Frei markus@frei.example" in view.text
    assert SMALL_TALK in view.original
    assert view.marked("fact") == [HOUSE]
    assert view.labels == ["1 Awaits you"]
    assert view.tree.xpath("//a[@data-cancel]/@href") == [f"/today/?card={card.id}"]


def test_the_drawer_and_the_row_of_the_log_lead_to_a_mail_that_gave_no_fact(bank, client):
    bank.night(SMALL_TALK)
    [row] = bank.facts(field="interaction-log")
    assert address_of(row) in client.get(f"/clients/C-1/{row.page}/").text
    assert address_of(row) in client.get(f"/clients/C-1/facts/{row.id}/", headers={"HX-Request": "true"}).text
    assert opened(client, row).original == SMALL_TALK


def test_a_fact_of_any_reader_is_marked_by_its_quote(bank, client, overlooked):
    row = overlooked("> Do you still have the boat?\n\nYes, we do. She needs paint. She is called Aurora.")
    stretches = ["Do you still have the boat?", "Yes, we do.", "She is called Aurora."]
    quote = "{} — {} {}".format(*stretches)
    bank.accept(make_fact("held-away-assets", "A boat", sources=(row.source.but(quote=quote),)))
    assert opened(client, row).marked("fact") == stretches


def test_quoted_text_and_speakers_are_set_apart(bank, client):
    bank.night("On 1 March 2026, Anna Berger wrote:\n> When do you want to retire?\n\nIn 2030, I think.")
    view = opened(client, bank.facts(field="interaction-log")[0])
    [quoted] = view.texts("//*[contains(@class, 'quoted')]")
    assert quoted.startswith("Quoted")
    assert "When do you want to retire?" in quoted


def test_a_transcript_shows_who_speaks(bank, client):
    bank.put("anna/call 2026-03-02.vtt", vtt(("Anna Berger", "Good morning."), ("Markus Frei", RETIRING)))
    bank.refresh()
    view = opened(client, bank.facts(field="meetings")[0])
    assert view.texts("//*[@class='speaker']") == ["Anna Berger", "Markus Frei"]


def test_a_table_keeps_its_header_and_total_and_each_sum_can_be_remembered(bank, client, overlooked):
    rows = ["Asset | Value CHF | Mortgage CHF", "Flat in Zug | 2,000,000 | 500,000", "Total | 2,000,000 | 500,000"]
    view = opened(client, overlooked("Here is the list.\n\n" + "\n".join(rows)))
    assert view.texts("//th") == ["Asset", "Value CHF", "Mortgage CHF"]
    assert view.texts("//tbody/tr/td[1]") == ["Flat in Zug", "Total"]
    assert inputs_of(client.get(view.remember("Mortgage")))["amount"] == "CHF 500,000"


def test_what_was_not_stored_is_marked_with_a_word(bank, client, overlooked):
    view = opened(client, overlooked(f"{ILLNESS}\n\n{SMALL_TALK}\n\n{HOUSE}"))
    assert view.marked("excluded") == [ILLNESS]
    assert view.marked("unsure") == [HOUSE]
    assert view.labels == ["Never stored", "Not stored"]


def test_what_the_reader_is_unsure_of_is_marked_with_a_word(bank, client, monkeypatch):
    monkeypatch.setattr("memory.reading.extract.builtin.FACT_FROM", 1.1)
    bank.night(HOUSE)
    assert opened(client, bank.facts(field="interaction-log")[0]).labels == ["Unsure"]


def test_a_forgotten_fact_is_not_listed_and_leads_nowhere(bank, client):
    [card] = bank.night(HOUSE)
    bank.forget(card.new)
    assert client.get(address_of(card.new)).status_code == 404
    assert opened(client, bank.facts(field="interaction-log")[0]).texts("//aside//li") == []


def test_markup_in_a_mail_stays_text(bank, client):
    markup = '<img src=x> <b hx-get="/x">{{ 7|add:7 }}</b>'
    bank.night(f"Look: {markup}", subject="<i>Hello</i>")
    view = opened(client, bank.facts(field="interaction-log")[0])
    assert markup in view.original
    assert view.texts("//h1") == ["<i>Hello</i>"]


def test_opening_keeps_nothing_but_a_line_in_the_read_log(bank, client, caplog):
    caplog.set_level("DEBUG")
    [card] = bank.night(f"{SMALL_TALK}\n\n{HOUSE}", subject="Autumn")
    view = opened(client, card.new)
    client.get(view.remember(SMALL_TALK))
    assert "no-store" in view.response.headers["Cache-Control"]
    assert view.texts("//title") == ["Source · Remy"]
    assert Read.objects.filter(user="anna", what=f"source of fact {card.new.id}", clients=" C-1 ").exists()
    kept = [bank.written(), caplog.text, *view.tree.xpath("//@href | //@action")]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            kept.append(str(cursor.fetchall()))
    assert "dreadful" not in " ".join(kept)


def test_no_hosted_model_hears_of_it(bank, client, settings, monkeypatch):
    [card] = bank.night(f"{SMALL_TALK}\n\n{HOUSE}")
    monkeypatch.setenv("REMY_LLM_KEY", KEY)
    with FakeLLM() as server:
        settings.REMY_LLM_URL = f"{server.url}/v1"
        settings.REMY_LLM_MODEL = MODEL
        client.get(opened(client, card.new).remember(SMALL_TALK))
    assert server.requests == []


def test_the_original_shows_even_without_the_reader(bank, client, monkeypatch):
    [card] = bank.night(HOUSE)

    def fail(self, item):
        raise ReaderUnavailable("the model is missing")

    monkeypatch.setattr(Reader, "read_locally", fail)
    view = opened(client, card.new)
    assert view.marked("fact") == [HOUSE]
    assert "the model is missing" in view.text


def test_a_long_item_is_marked_in_its_beginning_and_can_be_taken_from_anywhere(bank, client, overlooked, monkeypatch):
    monkeypatch.setattr(highlights, "LONGEST_READ", 100)
    view = opened(client, overlooked("\n\n".join([*(f"{SMALL_TALK} Day {n}." for n in range(15)), HOUSE])))
    assert "only in its beginning" in view.text
    assert inputs_of(client.get(view.remember("Lenzerheide")))["amount"] == "CHF 2,400,000"


def test_a_deputy_gets_an_explanation_and_the_stored_quote(bank, client, otto):
    [card] = bank.night(f"{SMALL_TALK}\n\n{HOUSE}")
    remember = opened(client, card.new).remember(SMALL_TALK)
    move_book_and_cover.grant_cover(
        bank.advisor, otto, timezone.localdate(), date.max.replace(year=timezone.localdate().year), by=bank.advisor
    )
    client.force_login(otto)
    view = opened(client, card.new)
    assert "only Anna Berger can open it" in view.text
    assert HOUSE in view.text
    assert "dreadful" not in view.response.text
    assert "dreadful" not in client.get(remember).text


def test_compliance_gets_an_explanation_alone(bank, client):
    [card] = bank.night(HOUSE)
    client.force_login(add_user("colin", name="Colin Kern", email="colin@bank.example", role="compliance"))
    response = client.get(address_of(card.new))
    assert response.status_code == 404
    assert "only Anna Berger can open it" in response.text
    assert "Lenzerheide" not in response.text


@pytest.mark.parametrize("role", ["advisor", "admin", "security"])
def test_others_find_nothing(bank, client, role):
    [card] = bank.night(HOUSE)
    client.force_login(add_user("olga", name="Olga Kern", email="olga@bank.example", role=role))
    address = address_of(card.new)
    assert client.get(address).status_code == 404
    assert client.get(f"/cards/{card.id}/source/").status_code == 404
    assert client.get(f"{address}remember/").status_code == 404
    assert client.get(f"{address}edit/{card.id}/").status_code == 404
    assert client.post(f"{address}answer/", {"cards": f"{card.id}:{card.seal}", "option": "add"}).status_code == 404
    assert client.post(f"{address}undo/1/").status_code == 404


def test_after_a_handover_the_original_stays_with_the_former_advisor(bank, client, otto):
    [card] = bank.night(f"{SMALL_TALK}\n\n{HOUSE}")
    service.hand_over(bank.advisor, "C-1", otto)
    assert client.get(address_of(card.new)).status_code == 404
    client.force_login(otto)
    view = opened(client, card.new)
    assert "in the mailbox of Anna Berger" in view.text
    assert "dreadful" not in view.response.text


def test_a_deleted_original_leaves_its_quotes(bank, client):
    path = bank.mail(HOUSE)
    bank.refresh()
    path.unlink()
    view = opened(client, bank.mined()[0])
    assert GONE in view.text
    assert view.texts("//blockquote") == [f"{HOUSE} 1 Awaits you"]


def test_any_passage_can_be_remembered_with_its_amount_and_date(bank, client, overlooked):
    row = overlooked(f"{SMALL_TALK}\n\n{PAINTING}")
    address = opened(client, row).remember("Hodler")
    values = inputs_of(client.get(address))
    assert values["text"] == PAINTING
    assert values["amount"] == "CHF 80,000"
    assert values["due"] == "June 2027"

    view = View(client.post(address, values | {"field": "held-away-assets"}))
    [fact] = bank.mined(status="current")
    assert fact.sources == (row.source.but(quote=PAINTING),)
    assert fact.said_by == "Markus Frei"
    assert fact.confirmed_by == "anna"
    assert view.labels == ["1 Saved"]

    [undo] = view.tree.xpath("//*[@class='outcome']//form/@action")
    assert "Undone." in View(client.post(undo)).text
    assert bank.mined(status="current") == []


def test_a_passage_without_any_fact_still_gets_a_field(bank, client, overlooked):
    values = inputs_of(client.get(opened(client, overlooked(SMALL_TALK)).remember("weather")))
    assert values["text"] == SMALL_TALK
    assert values["field"]


def test_a_selection_is_widened_to_whole_words(bank, client, overlooked):
    address = opened(client, overlooked(f"{SMALL_TALK} {HOUSE}")).remember("Lenzerheide")
    start = len(SMALL_TALK) + 2
    values = inputs_of(client.get(f"{address}&start={start}&end={start + len(HOUSE) - 6}"))
    assert values["text"] == HOUSE
    assert values["field"] == "held-away-assets"


def test_what_is_remembered_passes_the_check(bank, client, overlooked):
    bank.night(RETIRING, on="2026-01-05")
    bank.answer("add")
    address = opened(client, overlooked("I now plan to retire in 2032.")).remember("2032")
    view = View(client.post(address, inputs_of(client.get(address))))
    [card] = bank.cards()
    assert card.kind == "conflict"
    assert "Use 2032" in view.text


def test_an_excluded_passage_is_refused_and_the_rest_of_it_is_not(bank, client, overlooked):
    address = opened(client, overlooked(f"{HOUSE} {ILLNESS}")).remember("diabetes")
    assert "never stores" in View(client.get(address)).text
    assert "never stores" in View(client.post(address, {"text": "He is well", "field": "interests"})).text
    assert bank.mined() == []
    assert inputs_of(client.get(f"{address}&start=0&end={len(HOUSE)}"))["text"] == HOUSE


@pytest.mark.parametrize("query", ["passage=9", "passage=-1", "passage=x", "start=999", "start=9&end=2", "seen=0"])
def test_an_address_that_names_no_words_is_refused(bank, client, overlooked, query):
    address = opened(client, overlooked(SMALL_TALK)).remember("weather")
    assert View(client.get(f"{address}&{query}")).texts("//aside//*[@role='alert']")


def test_the_items_cards_are_answered_together(bank, client):
    bank.mail("I collect old wristwatches.", on="2026-02-01")
    cards = bank.night(f"{RETIRING}\n\n{HOUSE}")
    address = address_of(next(card.new for card in cards if "retire" in card.new.text))
    ticked = View(client.get(address)).tree.xpath("//input[@form='together']/@value")
    view = View(client.post(f"{address}answer/", {"cards": ticked, "option": "add"}))
    assert "Saved 2 of 2." in view.text
    assert view.labels == ["1 Saved", "2 Saved"]
    assert len(bank.cards()) == len(cards) - 2


def test_a_declined_card_stays_in_view_as_not_stored(bank, client):
    [card] = bank.night(HOUSE)
    view = View(client.post(f"{address_of(card.new)}answer/", {"cards": f"{card.id}:{card.seal}", "option": "decline"}))
    assert view.labels == ["1 Not stored"]


def test_a_card_is_edited_beside_its_source(bank, client):
    [card] = bank.night(HOUSE)
    [address] = opened(client, card.new).tree.xpath("//a[@class='edit']/@href")
    view = View(client.post(address, inputs_of(client.get(address)) | {"text": "House in Lenzerheide"}))
    assert view.labels == ["1 Saved"]
    assert [fact.text for fact in bank.mined()] == ["House in Lenzerheide"]


def test_whose_is_this_opens_its_source_for_its_advisor_alone(bank, client, otto):
    bank.put("anna/call.txt", "Call with Markus.\n\nHe plans to retire in 2030.")
    bank.refresh()
    [link] = View(client.get("/today/")).tree.xpath("//a[@data-key='o']/@href")
    view = View(client.get(link))
    assert view.marked("fact") == ["He plans to retire in 2030."]
    assert "Which client is this about?" in view.text
    client.force_login(otto)
    assert client.get(link).status_code == 404


def test_a_card_from_the_chat_opens_its_message(bank, client):
    bank.say(f"{SMALL_TALK} He plans to retire in 2030.")
    [card] = bank.cards()
    view = opened(client, card.new)
    assert SMALL_TALK in view.original
    assert view.marked("fact") == ["He plans to retire in 2030."]


def test_a_core_value_has_no_original(bank, client):
    assert "no original to show" in opened(client, bank.facts(field="tax-residence")[0]).text
