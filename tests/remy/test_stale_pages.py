"""A second click, a second tab or an expired session leads to a page that helps, and never to a raw error."""

import pytest
from django.test import Client as Browser

from tests.support import make_fact

ANSWERED = {"Referer": "http://testserver/answered/"}


@pytest.fixture
def undo(bank, client):
    """The address that undoes an answer of Anna's, who is signed in."""
    bank.refresh()
    bank.record(make_fact("interests", "Golf"))
    client.force_login(bank.advisor)
    return f"/undo/C-1/{bank.answer('add').revision}/"


def test_a_second_undo_is_explained_on_the_page_that_sent_it(client, undo):
    client.post(undo, headers=ANSWERED)
    response = client.post(undo, headers=ANSWERED, follow=True)
    assert response.redirect_chain == [("/answered/", 302)]
    assert "undone already" in response.text


@pytest.mark.parametrize("referer", ["https://elsewhere.example/", "http://testserver//elsewhere.example/"])
def test_a_refusal_never_leads_out_of_remy(client, undo, referer):
    client.post(undo)
    assert client.post(undo, headers={"Referer": referer}).status_code == 409


def test_after_an_expired_session_the_user_returns_to_the_page_with_the_button(client, undo):
    client.logout()
    sign_in = client.post(undo, headers=ANSWERED).url
    assert "was not carried out" in client.get(sign_in).text
    assert client.post(sign_in, {"username": "anna", "password": "correct horse"}).url == "/answered/"


def test_a_buttons_address_shows_a_page_when_it_is_opened(client, undo):
    response = client.get(undo, headers={"Accept": "text/html"})
    assert response.status_code == 405
    assert "Back to Remy" in response.text


@pytest.fixture
def second_tab(anna):
    """A browser in which Anna has signed in, and the token of a page that she opened before."""
    browser = Browser(enforce_csrf_checks=True)
    token = {"csrfmiddlewaretoken": str(browser.get("/sign-in/").context["csrf_token"])}
    browser.post("/sign-in/", token | {"username": "anna", "password": "correct horse"})
    return browser, token


def test_signing_in_from_a_second_tab_goes_on(second_tab):
    browser, token = second_tab
    response = browser.post("/sign-in/", token | {"next": "/waiting/"}, follow=True)
    assert response.redirect_chain == [("/waiting/", 302)]
    assert "already signed in as Anna Berger" in response.text


def test_another_form_from_before_the_sign_in_is_refused_in_plain_words(second_tab):
    browser, token = second_tab
    response = browser.post("/refresh/", token, headers=ANSWERED)
    assert response.status_code == 403
    assert '<a href="/answered/">Open it again</a>' in response.text
