"""Lists each page of compliance and security, and the roles that may open it."""

from collections.abc import Callable

from django.http import HttpResponseBase

from memory.access import COMPLIANCE, SECURITY
from remy.admin import configuration_history
from remy.admin.compliance import (
    access_request,
    answer_statistics,
    client_files,
    erasure,
    fact_trail,
    findings,
    purge,
    read_log,
    removals_and_certificates,
)
from remy.admin.compliance.policy_editor import allowlist_form, editor, never_stored_form, versions_and_proposals

COMPLIANCE_ONLY = (COMPLIANCE,)
ALSO_SECURITY = (COMPLIANCE, SECURITY)

# Each as its path, its view, its name and its roles.
ROUTES: list[tuple[str, Callable[..., HttpResponseBase], str, tuple[str, ...]]] = [
    ("policies/", versions_and_proposals.policy_list, "policies", COMPLIANCE_ONLY),
    ("policies/allowlist/", allowlist_form.allowlist, "allowlist", COMPLIANCE_ONLY),
    ("policies/never-stored/", never_stored_form.never_stored, "never-stored", COMPLIANCE_ONLY),
    ("policies/<slug:name>/", editor.edit, "policy", COMPLIANCE_ONLY),
    ("policies/<slug:name>/look/", editor.show_pane, "policy-look", COMPLIANCE_ONLY),
    ("policies/<slug:name>/versions/", versions_and_proposals.version, "policy-version", COMPLIANCE_ONLY),
    ("policies/<slug:name>/versions/<int:number>/", versions_and_proposals.version, "policy-version", COMPLIANCE_ONLY),
    ("proposals/<int:number>/", versions_and_proposals.proposal, "proposal", COMPLIANCE_ONLY),
    ("findings/", findings.queue, "findings", COMPLIANCE_ONLY),
    ("findings/<slug:card_id>/", findings.finding, "finding", COMPLIANCE_ONLY),
    ("answers/", answer_statistics.by_topic, "answers", COMPLIANCE_ONLY),
    ("clients/", client_files.client_list, "clients", ALSO_SECURITY),
    ("clients/<str:client_id>/", client_files.client_file, "client", ALSO_SECURITY),
    ("clients/<str:client_id>/log/", client_files.change_log, "client-log", COMPLIANCE_ONLY),
    ("clients/<str:client_id>/pages/<slug:page_id>/", client_files.versions, "client-page", COMPLIANCE_ONLY),
    (
        "clients/<str:client_id>/pages/<slug:page_id>/<int:number>/",
        client_files.versions,
        "client-page",
        COMPLIANCE_ONLY,
    ),
    ("clients/<str:client_id>/archive/", client_files.archive, "archive", COMPLIANCE_ONLY),
    ("clients/<str:client_id>/hold/", client_files.hold, "hold", ALSO_SECURITY),
    ("clients/<str:client_id>/erase/", erasure.request_erasure, "erase", ALSO_SECURITY),
    ("facts/<slug:fact_id>/", fact_trail.fact_trail, "fact", COMPLIANCE_ONLY),
    ("facts/<slug:fact_id>/purge/", purge.purge, "purge", COMPLIANCE_ONLY),
    ("removals/", removals_and_certificates.removal_list, "removals", ALSO_SECURITY),
    ("removals/<slug:removal_id>/", removals_and_certificates.removal_page, "removal", ALSO_SECURITY),
    ("access-changes/", configuration_history.access_changes, "access-changes", COMPLIANCE_ONLY),
    ("reads/", read_log.read_log, "reads", ALSO_SECURITY),
    ("access-request/", access_request.access_request, "access-request", COMPLIANCE_ONLY),
]
