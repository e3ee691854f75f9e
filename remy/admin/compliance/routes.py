"""Lists each page of compliance and security, and the roles that may open it."""

from collections.abc import Callable

from django.http import HttpResponseBase

from memory.access import COMPLIANCE, SECURITY
from remy.admin import configuration_history
from remy.admin.compliance.views import answers, audit, clients, editor, findings, policies, policy_lists, removals

COMPLIANCE_ONLY = (COMPLIANCE,)
ALSO_SECURITY = (COMPLIANCE, SECURITY)

# Each as its path, its view, its name and its roles.
ROUTES: list[tuple[str, Callable[..., HttpResponseBase], str, tuple[str, ...]]] = [
    ("policies/", policies.policy_list, "policies", COMPLIANCE_ONLY),
    ("policies/allowlist/", policy_lists.allowlist, "allowlist", COMPLIANCE_ONLY),
    ("policies/never-stored/", policy_lists.never_stored, "never-stored", COMPLIANCE_ONLY),
    ("policies/<slug:name>/", editor.edit, "policy", COMPLIANCE_ONLY),
    ("policies/<slug:name>/look/", editor.show_pane, "policy-look", COMPLIANCE_ONLY),
    ("policies/<slug:name>/versions/", policies.version, "policy-version", COMPLIANCE_ONLY),
    ("policies/<slug:name>/versions/<int:number>/", policies.version, "policy-version", COMPLIANCE_ONLY),
    ("proposals/<int:number>/", policies.proposal, "proposal", COMPLIANCE_ONLY),
    ("findings/", findings.queue, "findings", COMPLIANCE_ONLY),
    ("findings/<slug:card_id>/", findings.finding, "finding", COMPLIANCE_ONLY),
    ("answers/", answers.by_topic, "answers", COMPLIANCE_ONLY),
    ("clients/", clients.client_list, "clients", ALSO_SECURITY),
    ("clients/<str:client_id>/", clients.client_file, "client", ALSO_SECURITY),
    ("clients/<str:client_id>/log/", clients.change_log, "client-log", COMPLIANCE_ONLY),
    ("clients/<str:client_id>/pages/<slug:page_id>/", clients.versions, "client-page", COMPLIANCE_ONLY),
    ("clients/<str:client_id>/pages/<slug:page_id>/<int:number>/", clients.versions, "client-page", COMPLIANCE_ONLY),
    ("clients/<str:client_id>/archive/", clients.archive, "archive", COMPLIANCE_ONLY),
    ("clients/<str:client_id>/hold/", clients.hold, "hold", ALSO_SECURITY),
    ("clients/<str:client_id>/erase/", removals.request_erasure, "erase", ALSO_SECURITY),
    ("facts/<slug:fact_id>/", audit.fact_trail, "fact", COMPLIANCE_ONLY),
    ("facts/<slug:fact_id>/purge/", removals.purge, "purge", COMPLIANCE_ONLY),
    ("removals/", removals.removal_list, "removals", ALSO_SECURITY),
    ("removals/<slug:removal_id>/", removals.removal_page, "removal", ALSO_SECURITY),
    ("access-changes/", configuration_history.access_changes, "access-changes", COMPLIANCE_ONLY),
    ("reads/", audit.read_log, "reads", ALSO_SECURITY),
    ("access-request/", audit.access_request, "access-request", COMPLIANCE_ONLY),
]
