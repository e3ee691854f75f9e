"""A client's pages show the memory as of any day, take entries by form, and are closed to everyone else."""

from datetime import date, timedelta

import pytest
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from memory.briefs.meeting_facts import MeetingFacts
from memory.models.contents import Entry
from policies.loading import rulebook
from remy.accounts.users import add_user
from tests.support import make_fact

BASIS = {"basis": "client-stated"}


def test_a_fact_entered_by_form_passes_the_check_and_is_read_back(bank, client):
    typed = {"text": "Chalet in Flims", "amount": "2,4 Mio. Franken", "due": "März 2031", "cell_type": "property"}
    page = client.post("/clients/C-1/do/add/stated-goals/", typed | BASIS, follow=True).text
    assert "Save this about Markus Frei?" in page
    assert "Flims" not in bank.page("relationship")
    bank.answer("add")
    assert "**Chalet in Flims** · CHF 2,400,000 · due: 2031-03 · type: property" in bank.page("goals")


@pytest.mark.parametrize(
    "typed", [{"text": "Has been diagnosed with cancer"}, {"text": "Retire", "cell_priority": "After his chemotherapy"}]
)
def test_an_excluded_entry_is_refused(bank, client, typed):
    page = client.post("/clients/C-1/do/add/stated-goals/", typed | BASIS).text
    assert "was not stored" in page
    assert bank.cards() == []


def test_a_correction_keeps_the_earlier_value_as_history(bank, client):
    golf = make_fact("interests", "Golf")
    bank.accept(golf)
    client.post(f"/clients/C-1/facts/{golf.id}/correct/", {"text": "Polo"})
    assert bank.standing("interests") == {"Golf": "history", "Polo": "current"}
    [polo] = bank.facts(field="interests", status="current")
    assert "Golf" in client.get(f"/clients/C-1/facts/{polo.id}/", headers={"HX-Request": "true"}).text


@pytest.mark.parametrize(
    ("field", "typed", "exported"),
    [
        ("tax-residence", {"text": "Portugal"}, {"tax_residence": "Portugal"}),
        ("managed-assets", {"amount": "CHF 6m"}, {"managed_assets": "CHF 6000000"}),
    ],
)
def test_a_reported_difference_changes_nothing_and_closes_when_the_core_agrees(bank, client, field, typed, exported):
    bank.export_clients(managed_assets="CHF 5000000")
    bank.refresh()
    [stored] = bank.facts(field=field)
    assert "Copy request" in client.post(f"/clients/C-1/facts/{stored.id}/correct/", typed | BASIS, follow=True).text
    bank.answer("reported")
    assert [fact.text for fact in bank.facts(field=field, status="current")] == [stored.text]
    bank.export_clients(**{"managed_assets": "CHF 5000000"} | exported)
    bank.refresh()
    assert bank.cards() == []
    assert bank.problems() == []


def test_a_difference_in_a_row_of_a_table_closes_too(bank, client):
    def export(expiry):
        bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": expiry}])
        bank.refresh()

    export("2027-01-31")
    [row] = bank.facts(field="document-register")
    client.post(f"/clients/C-1/facts/{row.id}/correct/", {"text": "Passport", "due": "31.01.2037"} | BASIS)
    bank.answer("reported")
    export("2037-01-31")
    assert bank.cards() == []


@pytest.mark.parametrize("field", ["tax-residence", "goals", "documents", "screening-findings", "nonsense"])
def test_no_form_adds_to_a_mirror_a_derived_field_or_a_register(bank, client, field):
    assert client.post(f"/clients/C-1/do/add/{field}/", {"text": "X"} | BASIS).status_code == 404


def test_the_client_as_of_an_earlier_day_and_each_version_with_its_diff(bank, client):
    Entry.objects.update(at=timezone.now() - timedelta(days=5))
    bank.export_clients(tax_residence="Portugal")
    bank.refresh()
    today = timezone.localdate()
    then = client.get("/clients/C-1/tax/", {"as_of": today - timedelta(2)}).text
    before = client.get("/clients/C-1/tax/", {"as_of": today - timedelta(9)}).text
    assert "Switzerland" in then
    assert "Portugal" not in then
    assert "did not know this client yet" in before
    diff = client.get("/clients/C-1/tax/versions/").text
    assert "<ins>+ - **Portugal**" in diff
    assert "Portugal" not in client.get("/clients/C-1/tax/versions/1/").text
    assert client.get("/clients/C-1/tax/markdown/").context["text"] == bank.page("tax")


def test_an_earlier_day_leads_to_the_markdown_and_the_version_of_that_day(bank, client):
    secret = make_fact("tax-advisor", "Mrs Meili")
    bank.accept(secret)
    Entry.objects.update(at=timezone.now() - timedelta(days=5))
    bank.forget(secret)
    bank.export_clients(tax_residence="Portugal")
    bank.refresh()
    then = f"?as_of={timezone.localdate() - timedelta(2)}"
    assert f"/clients/C-1/tax/markdown/{then}" in client.get(f"/clients/C-1/tax/{then}").text
    for address in ("tax/markdown/", "changes/markdown/", "tax/versions/"):
        page = client.get(f"/clients/C-1/{address}{then}").text
        assert "Switzerland" in page
        assert "Portugal" not in page
        assert "Meili" not in page


def test_a_rebuild_follows_the_schema_and_mends_the_folder(bank, client):
    bank.override("memory-schema.md", "- Label: Gifts", "- Label: Presents")
    bank.path("tax").unlink()
    client.post("/clients/C-1/do/rebuild/")
    assert "## Presents" in bank.page("relationship")
    assert bank.problems() == []


def routes(resolver, inherited=()):
    for pattern in resolver.url_patterns:
        names = (*inherited, *pattern.pattern.converters)
        if not isinstance(pattern, URLResolver):
            yield pattern.name, names
        elif not pattern.namespace:
            yield from routes(pattern, names)


@pytest.mark.parametrize("role", ["advisor", "compliance", "admin"])
def test_no_route_shows_or_changes_a_client_for_anyone_else(bank, client, role):
    fact = make_fact("interests", "Golf")
    bank.accept(fact)
    bank.record(make_fact("interests", "Polo"))
    [card] = bank.cards()
    brief = bank.brief()
    values = {
        "client_id": "C-1",
        "fact_id": fact.id,
        "card_id": card.id,
        "page_id": "relationship",
        "number": 1,
        "place": 0,
        "day": "2026-03-02",
    }
    values |= {"field_id": "interests", "brief_id": brief.context.id, "revision": 3, "cover_id": 1, "name": "SKILL"}
    data = {
        "text": "golf",
        "reason": "x",
        "option": "add",
        "seen": card.seal,
        "cards": f"{card.id}:{card.seal}",
        "ticked": card.id,
    }
    other = add_user("other", name="Other Person", email="other@bank.example", role=role)
    files = bank.files()
    for name, arguments in routes(get_resolver()):
        url = reverse(name, kwargs={argument: values[argument] for argument in arguments})
        for send, more in ((client.get, {}), (client.post, {}), (client.post, {"client": "C-1"})):
            client.force_login(other)
            response = send(url, data | more)
            for word in ("Frei", "Golf", "Polo"):
                assert word not in response.text, url
            if name == "identify" and role == "compliance":  # They may say whom a reused id means.
                assert "There is nothing to decide" in response.text
            elif "client_id" in arguments:
                assert response.status_code in (404, 405), url
    assert bank.files() == files
    assert len(bank.cards()) == 1


def test_a_meeting_outside_the_calendar_is_entered_by_form(bank, client):
    lunch = {"text": "Lunch at the lake", "day": "2026-03-02", "channel": "meeting"}
    assert "once it has taken place" in client.post("/clients/C-1/do/add/meetings/", lunch | {"day": "2999-01-01"}).text
    client.post("/clients/C-1/do/add/meetings/", lunch)
    bank.answer("add")
    assert "Lunch at the lake" in bank.page("meetings")
    assert MeetingFacts(bank.facts(), "", date(2026, 3, 9), rulebook()).last_met == date(2026, 3, 2)
    assert "on file already" in client.post("/clients/C-1/do/add/meetings/", lunch, follow=True).text
