"""Anna, signed in to a real `remy serve`."""

from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from tests.system.faults.nursery import move_to

CSRF, SECRET_KEY = "a" * 32, "one for the server and the warm processes"


def sign_in(home):
    """Returns her session and the seal of each open card."""
    from django.contrib.auth.models import User
    from django.test import Client

    from cards.card import open_cards

    move_to(home)
    (client := Client()).force_login(anna := User.objects.get(username="anna"))
    signed_in = client.session.session_key, {card.id: card.seal for card in open_cards(anna)}
    move_to(home)
    return signed_in


def fetch(request):
    try:
        response = urlopen(request)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode()


class Browser:
    def __init__(self, warm, remy):
        remy.env["REMY_SECRET_KEY"] = SECRET_KEY
        self.session, self.seals = warm(sign_in, remy.home)
        self.address = remy.serve()

    def __call__(self, path, **form):
        """The status and the text. With a form it is a post."""
        headers = {"Cookie": f"sessionid={self.session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        return fetch(Request(self.address + path, urlencode(form).encode() or None, headers))

    def accept(self, card):
        return self(f"cards/{card}/answer/", option="add", seen=self.seals[card])
