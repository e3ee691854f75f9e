"""The web pages keep outsiders out, keep a client's text inert, and never hide a failed run."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from memory.models import Run
from memory.text.values import When
from policies.loading import rulebook
from remy.accounts.users import add_user
from remy.jobs.scheduler import tick
from tests.support import make_fact

HTMX = {"headers": {"HX-Request": "true"}}
SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def bank(bank, client):
    bank.refresh()
    client.force_login(bank.advisor)
    return bank


@pytest.fixture
def card(bank):
    bank.record(make_fact("interests", f"golf {SCRIPT}"))
    return bank.cards()[0]


def answer(client, card, option, **more):
    return client.post(f"/cards/{card.id}/answer/", {"option": option, "seen": card.seal} | more, **HTMX)


@pytest.mark.parametrize("url", ["/", "/today/", "/waiting/", "/clients/", "/clients/C-1/", "/policies/", "/upload/"])
def test_a_visitor_is_sent_to_sign_in(client, bank, url):
    client.logout()
    assert client.get(url).url.startswith("/sign-in/")


def test_an_expired_session_does_not_swap_the_sign_in_page_into_a_card(client, card):
    client.logout()
    assert answer(client, card, "add")["HX-Redirect"] == "/sign-in/"


@pytest.mark.parametrize("role", ["advisor", "compliance", "security", "admin"])
def test_nobody_else_reaches_a_client_not_even_a_superuser(client, bank, card, role):
    action = make_fact("next-steps", "Call Frei", due=When.of(timezone.localdate()))
    bank.record(action)
    other = add_user("other", name="Other Person", email="other@bank.example", role=role)
    other.is_superuser = True
    other.save()
    client.force_login(other)
    tick()
    assert client.get("/clients/C-1/").status_code == 404
    assert client.get("/clients/C-1/changes/").status_code == 404
    assert answer(client, card, "add").status_code == 404
    assert client.post(f"/due/C-1/{action.id}/close/").status_code == 404
    for url in ("/today/", "/clients/", f"/cards/{card.id}/", "/admin/", "/admin/memory/run/", "/admin/remy/schedule/"):
        assert "Frei" not in client.get(url, follow=True).text
    assert len(bank.cards()) == 1


def test_the_admin_offers_no_way_to_run_code_or_become_an_advisor(client, bank):
    client.force_login(add_user("ada", name="Ada Admin", email="ada@bank.example", role="admin"))
    assert client.get("/admin/remy/schedule/").status_code == 200
    assert client.get("/admin/django_q/schedule/").status_code == 404
    assert client.get("/admin/auth/user/").status_code == 404


def test_every_page_renders_and_a_clients_text_stays_text(client, bank, card):
    for url in ("/today/", "/clients/", *(f"/clients/C-1/{page}/" for page in rulebook().schema.pages)):
        response = client.get(url)
        assert response.status_code == 200
        assert SCRIPT not in response.text
        assert "default-src 'none'" in response["Content-Security-Policy"]
        assert "no-store" in response["Cache-Control"]
    assert "&lt;script&gt;" in client.get("/clients/C-1/relationship/").text


def test_a_policy_is_shown_without_its_active_content(client, bank):
    bank.override("conflict-policy.md", "## Rules", f'{SCRIPT}<p hx-get="/x"><img src="//x.example"></p>\n\n## Rules')
    article = client.get("/policies/").text.partition("<article")[2]
    assert "<script" not in article
    assert "hx-get" not in article
    assert "<img" not in article
    assert "Auto-write allowlist" in article


def test_a_client_page_shows_sources_and_history(client, bank):
    bank.export_clients(tax_residence="Portugal")
    bank.refresh()
    page = client.get("/clients/C-1/tax/").text
    assert page.index("Portugal") < page.index("History (1)") < page.index("Switzerland")
    assert "clients.csv" in client.get(f"/clients/C-1/facts/{bank.facts(field='name')[0].id}/", follow=True).text


def test_a_stale_card_is_refused_and_its_new_state_is_shown(client, bank):
    bank.record(make_fact("tax-residence", "Portugal"))
    [card] = bank.cards()
    bank.export_clients(tax_residence="Spain")
    bank.refresh()
    page = answer(client, card, "keep").text
    assert "This card has changed" in page
    assert "Spain" in page
    assert len(bank.cards()) == 1


def test_what_stays_open_leaves_the_morning_until_its_review_date(client, card, monkeypatch):
    answer(client, card, "open")
    assert card.id not in client.get("/today/").text
    assert card.id in client.get("/waiting/").text
    later = timezone.localdate() + timedelta(14)
    monkeypatch.setattr(timezone, "localdate", lambda *args: later)
    assert card.id in client.get("/today/").text


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"state": "failed"}, "did not finish"),
        ({"started_at": timezone.now() - timedelta(days=2)}, "has not run since"),
    ],
)
def test_a_failed_or_missed_run_never_looks_like_a_quiet_night(client, bank, change, warning):
    bank.night("Thank you.")
    assert "Nothing needs you" in client.get("/today/").text
    Run.objects.update(**change)
    page = client.get("/today/").text
    assert warning in page
    assert "Nothing needs you" not in page


def test_an_outage_is_on_the_dashboard(client, bank):
    bank.night("Thank you.")
    bank.export_clients().unlink()
    bank.refresh()
    page = client.get("/today/").text
    assert "Bank systems: unavailable" in page
    assert "Nothing needs you" not in page


def test_an_upload_joins_the_inbox_and_overwrites_nothing(client, bank):
    files = [SimpleUploadedFile(name, b"Text") for name in ("note.txt", "../note.txt")]
    assert client.post("/upload/", {"uploads": files}).status_code == 302
    assert len(list((bank.home / "inbox" / "anna" / "uploads").iterdir())) == 2
    assert Run.objects.filter(state="queued").count() == 1


def test_an_upload_of_another_kind_is_refused(client, bank):
    assert "cannot read film.mov" in client.post("/upload/", {"uploads": SimpleUploadedFile("film.mov", b"x")}).text
    assert not (bank.home / "inbox" / "anna").exists()
