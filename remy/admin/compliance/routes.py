"""Each screen, and the roles that may open it."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpResponseBase

from memory.access import ADMIN, COMPLIANCE, SECURITY
from remy.admin.compliance.views import answers, audit, clients, editor, findings, policies, removals

RULES, BOTH = (COMPLIANCE,), (COMPLIANCE, SECURITY)

ROUTES: list[tuple[str, Callable[..., HttpResponseBase], str, tuple[str, ...]]] = [
    ("policies/", policies.policy_list, "policies", RULES),
    ("policies/<slug:name>/", editor.edit, "policy", RULES),
    ("policies/<slug:name>/look/", editor.look, "policy-look", RULES),
    ("policies/<slug:name>/versions/", policies.version, "policy-version", RULES),
    ("policies/<slug:name>/versions/<int:number>/", policies.version, "policy-version", RULES),
    ("proposals/<int:number>/", policies.proposal, "proposal", RULES),
    ("findings/", findings.queue, "findings", RULES),
    ("findings/<slug:card_id>/", findings.finding, "finding", RULES),
    ("answers/", answers.by_topic, "answers", RULES),
    ("clients/", clients.client_list, "clients", BOTH),
    ("clients/<str:client_id>/", clients.client_file, "client", BOTH),
    ("clients/<str:client_id>/log/", clients.change_log, "client-log", RULES),
    ("clients/<str:client_id>/pages/<slug:page_id>/", clients.versions, "client-page", RULES),
    ("clients/<str:client_id>/pages/<slug:page_id>/<int:number>/", clients.versions, "client-page", RULES),
    ("clients/<str:client_id>/archive/", clients.archive, "archive", RULES),
    ("clients/<str:client_id>/hold/", clients.hold, "hold", BOTH),
    ("clients/<str:client_id>/erase/", removals.request_erasure, "erase", BOTH),
    ("facts/<slug:fact_id>/", audit.fact_trail, "fact", RULES),
    ("facts/<slug:fact_id>/purge/", removals.purge, "purge", RULES),
    ("removals/", removals.removal_list, "removals", BOTH),
    ("removals/<slug:removal_id>/", removals.removal, "removal", BOTH),
    ("reads/", audit.read_log, "reads", BOTH),
    ("access-request/", audit.access_request, "access-request", RULES),
]


class Section(NamedTuple):
    route: str
    title: str
    about: str
    roles: tuple[str, ...]


SECTIONS = [
    Section("findings", "Findings", "Sign screening matches, and see what the other monitors have found.", RULES),
    Section("policies", "Policies", "Change what Remy stores and asks, and see the effect first.", RULES),
    Section("answers", "Answers", "How advisors answer on each topic, and where Remy could ask less.", RULES),
    Section("clients", "Clients", "Trace a fact, archive a memory, place a legal hold, ask for an erasure.", BOTH),
    Section("removals", "Removals", "Erasures that wait for a second person, and all certificates.", BOTH),
    Section("reads", "Read log", "Who read which client, and when.", BOTH),
    Section("access-request", "Access request", "Everything on one person, across all folders.", RULES),
    Section("remy_schedule_changelist", "Schedules", "When each advisor's jobs run.", (ADMIN,)),
    Section("remy_connection_changelist", "Sources", "Mailboxes and core systems that Remy fetches from.", (ADMIN,)),
    Section("memory_run_changelist", "Runs", "How the runs went.", (ADMIN,)),
]
