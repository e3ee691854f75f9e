"""Lists each page for those who run Remy, and the roles that may open it. Compliance's pages have their own list."""

from collections.abc import Callable

from django.http import HttpResponseBase

from memory.access import ADMIN, COMPLIANCE
from remy.admin import history
from remy.admin.activity.page import is_it_working
from remy.admin.people import views as people

ADMIN_ONLY = (ADMIN,)
ALSO_COMPLIANCE = (ADMIN, COMPLIANCE)

# Each as its path, its view, its name and its roles.
ROUTES: list[tuple[str, Callable[..., HttpResponseBase], str, tuple[str, ...]]] = [
    ("people/", people.people_list, "people", ADMIN_ONLY),
    ("people/add/", people.add_person, "add-person", ADMIN_ONLY),
    ("people/<int:person_id>/", people.person_page, "person", ADMIN_ONLY),
    ("people/<int:person_id>/do/", people.press_button, "person-button", ADMIN_ONLY),
    ("people/<int:person_id>/move/", people.move_book, "move-book", ADMIN_ONLY),
    ("people/<int:person_id>/cover/", people.grant_cover, "grant-cover", ADMIN_ONLY),
    ("people/<int:person_id>/deactivate/", people.deactivate, "deactivate", ADMIN_ONLY),
    ("activity/", is_it_working, "activity", ALSO_COMPLIANCE),
    ("history/", history.history, "history", ALSO_COMPLIANCE),
]
