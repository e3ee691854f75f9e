"""Changes the allowlist and the never-stored list by a form. Each ends in the editor, with a draft to publish."""

from django.http import Http404, HttpResponse

from memory.web.requests import SignedIn
from policies import editing, publishing
from policies.loading import rulebook
from policies.rulebook import CONFLICTS, EXCLUSIONS
from policies.rules.exclusion import REQUIRED
from remy.admin.compliance.policy_forms import AllowlistForm, CategoryForm
from remy.admin.compliance.views.editor import open_draft
from remy.admin.compliance.views.responses import page, posted


def allowlist(request: SignedIn) -> HttpResponse:
    """Show a tick for each topic, and open the draft that the posted ticks make."""
    rules = rulebook()
    current = publishing.in_force(CONFLICTS)
    listed = editing.allowlist_in(current.text, rules.whole_schema)
    form = AllowlistForm(posted(request), rules.schema, listed)
    if not form.is_valid():
        return page(request, "allowlist", "Saved without asking", form=form)
    return open_draft(request, CONFLICTS, editing.with_allowlist(current.text, form.reasons()), pane="changes")


def never_stored(request: SignedIn) -> HttpResponse:
    """Show the never-stored topics, and open the draft that adds, changes or removes one."""
    categories = {category.category: category for category in rulebook().exclusion.categories}
    name = request.GET.get("topic", "")
    if name and name not in categories:
        raise Http404
    text = publishing.in_force(EXCLUSIONS).text
    can_be_removed = bool(name) and name not in REQUIRED
    if can_be_removed and "remove" in request.POST:
        return open_draft(request, EXCLUSIONS, editing.without_category(text, name), pane="changes")
    form = CategoryForm(posted(request), categories.get(name), list(categories))
    if form.is_valid():
        return open_draft(request, EXCLUSIONS, editing.with_category(text, form.category()), pane="catches")
    context = {"form": form, "categories": categories.values(), "chosen": name, "can_be_removed": can_be_removed}
    return page(request, "never_stored", "Never stored", **context)
