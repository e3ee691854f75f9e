"""Lists each page for those who run Remy, and the roles that may open it. Compliance's pages have their own list."""

from collections.abc import Callable

from django.http import HttpResponseBase

from memory.access import ADMIN, COMPLIANCE
from remy.admin import configuration_history
from remy.admin.activity.is_it_working import is_it_working
from remy.admin.exports.list_page import export_list
from remy.admin.exports.mapping_pages import export_page, suggested_mapping
from remy.admin.people.add_and_edit import add_person, person_page, press_button
from remy.admin.people.list_page import people_list
from remy.admin.people.move_cover_deactivate import deactivate, grant_cover, move_book
from remy.admin.setup.page import setup_page
from remy.admin.sources.language_model import language_model_page
from remy.admin.sources.sanctions_lists import lists_page
from remy.admin.sources.saved_mail import saved_mail_page

ADMIN_ONLY = (ADMIN,)
ALSO_COMPLIANCE = (ADMIN, COMPLIANCE)

# Each as its path, its view, its name and its roles.
ROUTES: list[tuple[str, Callable[..., HttpResponseBase], str, tuple[str, ...]]] = [
    ("setup/", setup_page, "setup", ADMIN_ONLY),
    ("exports/", export_list, "exports", ADMIN_ONLY),
    ("exports/suggested/", suggested_mapping, "suggested-mapping", ADMIN_ONLY),
    ("exports/<slug:file_id>/", export_page, "export", ADMIN_ONLY),
    ("saved-mail/", saved_mail_page, "saved-mail", ADMIN_ONLY),
    ("lists/", lists_page, "lists", ADMIN_ONLY),
    ("language-model/", language_model_page, "language-model", ALSO_COMPLIANCE),
    ("people/", people_list, "people", ADMIN_ONLY),
    ("people/add/", add_person, "add-person", ADMIN_ONLY),
    ("people/<int:person_id>/", person_page, "person", ADMIN_ONLY),
    ("people/<int:person_id>/do/", press_button, "person-button", ADMIN_ONLY),
    ("people/<int:person_id>/move/", move_book, "move-book", ADMIN_ONLY),
    ("people/<int:person_id>/cover/", grant_cover, "grant-cover", ADMIN_ONLY),
    ("people/<int:person_id>/deactivate/", deactivate, "deactivate", ADMIN_ONLY),
    ("activity/", is_it_working, "activity", ALSO_COMPLIANCE),
    ("history/", configuration_history.history, "history", ALSO_COMPLIANCE),
]
