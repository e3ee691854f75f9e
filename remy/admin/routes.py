"""Lists each page for those who run Remy, and the roles that may open it. Compliance's pages have their own list."""

from collections.abc import Callable

from django.http import HttpResponseBase

from memory.access import ADMIN, COMPLIANCE
from remy.admin import configuration_history
from remy.admin.activity.is_it_working import is_it_working
from remy.admin.exports import views as exports
from remy.admin.people import views as people
from remy.admin.setup.views import setup_page
from remy.admin.sources.language_model import language_model_page
from remy.admin.sources.lists import lists_page
from remy.admin.sources.saved_mail import saved_mail_page

ADMIN_ONLY = (ADMIN,)
ALSO_COMPLIANCE = (ADMIN, COMPLIANCE)

# Each as its path, its view, its name and its roles.
ROUTES: list[tuple[str, Callable[..., HttpResponseBase], str, tuple[str, ...]]] = [
    ("setup/", setup_page, "setup", ADMIN_ONLY),
    ("exports/", exports.export_list, "exports", ADMIN_ONLY),
    ("exports/suggested/", exports.suggested_mapping, "suggested-mapping", ADMIN_ONLY),
    ("exports/<slug:file_id>/", exports.export_page, "export", ADMIN_ONLY),
    ("saved-mail/", saved_mail_page, "saved-mail", ADMIN_ONLY),
    ("lists/", lists_page, "lists", ADMIN_ONLY),
    ("language-model/", language_model_page, "language-model", ALSO_COMPLIANCE),
    ("people/", people.people_list, "people", ADMIN_ONLY),
    ("people/add/", people.add_person, "add-person", ADMIN_ONLY),
    ("people/<int:person_id>/", people.person_page, "person", ADMIN_ONLY),
    ("people/<int:person_id>/do/", people.press_button, "person-button", ADMIN_ONLY),
    ("people/<int:person_id>/move/", people.move_book, "move-book", ADMIN_ONLY),
    ("people/<int:person_id>/cover/", people.grant_cover, "grant-cover", ADMIN_ONLY),
    ("people/<int:person_id>/deactivate/", people.deactivate, "deactivate", ADMIN_ONLY),
    ("activity/", is_it_working, "activity", ALSO_COMPLIANCE),
    ("history/", configuration_history.history, "history", ALSO_COMPLIANCE),
]
