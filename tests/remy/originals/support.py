"""Reads the source view as an advisor does."""

from lxml import html

from remy.models import Pointer, SeenFile

RETIRING = "I plan to retire in 2030."
HOUSE = "We own a holiday house in Lenzerheide worth CHF 2,400,000."
SMALL_TALK = "The weather here has been dreadful all week."
GONE = "no longer in your inbox or mailbox"


def address_of(fact, client="C-1", place=0):
    return f"/clients/{client}/facts/{fact.id}/sources/{place}/"


class View:
    def __init__(self, response):
        assert response.status_code == 200
        self.response = response
        self.tree = html.fromstring(response.text)

    def texts(self, path):
        return [" ".join(found.text_content().split()) for found in self.tree.xpath(path)]

    @property
    def text(self):
        return " ".join(self.texts("//*[@id='source']"))

    @property
    def original(self):
        return " ".join(self.texts("//*[@data-start]"))

    def marked(self, strength):
        return self.texts(f"//mark[@class='{strength}']")

    @property
    def labels(self):
        return self.texts("//*[contains(@class, 'tie')]")

    def remember(self, words):
        """Return the address behind "Remember this" on the passage with these words."""
        for link in self.tree.xpath("//a[contains(@class, 'take')]"):
            if words in self.tree.get_element_by_id(link.get("aria-describedby")).text_content():
                return link.get("href")
        raise AssertionError(f"No passage has “{words}”.")


def opened(client, fact, client_id="C-1"):
    return View(client.get(address_of(fact, client_id)))


def as_released():
    """Leave the database as a release without pointers has."""
    Pointer.objects.all().delete()
    SeenFile.objects.update(has_pointers=False)
