"""Sends an admin's mapping to compliance, as a change to `core-exports.md`.

The mapping decides whose client each is, so it waits for approval. An admin has one waiting change, to which each
further mapping is added: two changes to the same version could not both be approved.
"""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet

from memory.access import COMPLIANCE, Refused
from memory.queries.client_counts import bank_has_clients
from policies import publishing
from policies.loading import rulebook
from policies.markdown import parse
from policies.models import PolicyVersion, Proposal
from policies.rulebook import Rulebook
from policies.rules.exports import Heading, read_exports_policy
from remy.admin.exports.layouts import layouts_of
from remy.configuration.versions import record
from remy.models import ConfigChange, SeenChange
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.text_cells import key_of

POLICY = "core-exports"
SUBJECT = "the mapping of the exports"
REASON = "Mapping of the exports: "


def waiting_changes() -> QuerySet[Proposal]:
    """Return the changes to the mapping that compliance can still approve."""
    base = publishing.in_force(POLICY).number
    return Proposal.objects.filter(name=POLICY, state=Proposal.State.WAITING, base=base).order_by("pk")


def waiting_change_of(admin: User) -> Proposal | None:
    return waiting_changes().filter(author=admin.get_username()).last()


def working_rules(admin: User) -> Rulebook:
    """Return the rules as they will be once the admin's waiting change is approved."""
    waiting = waiting_change_of(admin)
    if waiting is None:
        return rulebook()
    return rules_with(waiting.text)


def rules_with(text: str) -> Rulebook:
    """Return the rules in force with another text of the mapping. Raise PolicyError if that has a mistake."""
    rules = rulebook()
    policy = read_exports_policy(parse(text), rules.schema)
    return replace(rules, exports=policy, texts={**rules.texts, POLICY: text})


@transaction.atomic
def propose(text: str, exports: list[str], admin: User) -> None:
    """Let the text wait for compliance, in place of the admin's earlier change. The text in force withdraws that."""
    username = admin.get_username()
    earlier = waiting_change_of(admin)
    if earlier:
        exports = [*earlier.reason.removeprefix(REASON).split(", "), *exports]
        publishing.turn_down(earlier, username)
    current = publishing.in_force(POLICY)
    if text != current.text:
        reason = REASON + ", ".join(dict.fromkeys(exports))
        publishing.submit(POLICY, text, base=current.number, author=username, reason=reason, wants_approval=True)


def may_start_unapproved() -> bool:
    """Return whether an admin who is setting Remy up alone may put their own mapping into force.

    That ends with the first client, whose memory a wrong mapping could hand to the wrong person, or with
    the first sign-in of someone from compliance.
    """
    has_officer_signed_in = User.objects.filter(groups__name=COMPLIANCE, last_login__isnull=False).exists()
    if has_officer_signed_in or rulebook().governance.requires_second_approver:
        return False
    return not bank_has_clients()


@transaction.atomic
def start_unapproved(admin: User) -> None:
    """Put the admin's waiting change into force, and tell compliance so."""
    waiting = waiting_change_of(admin)
    if waiting is None or not may_start_unapproved():
        raise Refused("This mapping needs the approval of compliance.")
    changes = changes_in(waiting)
    version = publishing.publish_unapproved(waiting)
    note = f"Nobody from compliance had signed in yet. It is version {version.number} of {POLICY}.md, under Policies."
    record(ConfigChange.Kind.SOURCE, SUBJECT, f"Put {SUBJECT} into force alone", by=admin, after=changes, note=note)


def is_unchecked() -> bool:
    """Return whether an admin has put a mapping into force alone, and nobody from compliance has seen that."""
    started_alone = ConfigChange.objects.filter(subject=SUBJECT)
    seen = SeenChange.objects.filter(user__groups__name=COMPLIANCE).values("change")
    return started_alone.exclude(pk__in=seen).exists()


def changes_in(waiting: Proposal) -> dict[str, str]:
    """Return what a waiting change would alter, in plain words."""
    before = _in_words(rulebook())
    after = _in_words(rules_with(waiting.text))
    return {name: after.get(name, "none") for name in after | before if after.get(name) != before.get(name)}


def _in_words(rules: Rulebook) -> dict[str, str]:
    policy = rules.exports
    layouts = layouts_of(rules)
    words = {f"{advisor.username} gets the clients of": ", ".join(advisor.also_named) for advisor in policy.advisors}
    for export, layout in layouts.items():
        if export in policy.exports:
            words[f"{layout.title}: the file is also named"] = ", ".join(policy.exports[export].also_named)
    for heading in policy.headings:
        if heading.export in layouts:
            layout = layouts[heading.export]
            label = layout.labels.get(heading.column, heading.column)
            words[f"{layout.title}: {label}"] = ", ".join(heading.also_headed)
    return words | {"Date order": policy.date_order, "Decimal mark": policy.decimal_mark}


def unapproved_advisor_headings() -> set[str]:
    """Return the keys of the headings that are taken for the advisor on one admin's word alone.

    Whoever approves a later change is shown only what that alters, and so does not vouch for these.
    """
    versions = PolicyVersion.objects.filter(name=POLICY).order_by("number")
    first_alone = versions.exclude(author="").filter(approver=F("author")).first()
    if first_alone is None:
        return set()
    unapproved: set[str] = set()
    before: set[str] = set()
    for version in versions.filter(number__gte=first_alone.number - 1):
        headings = _advisor_headings_in(version.text)
        if version.author and version.approver == version.author:
            unapproved |= headings - before
        unapproved &= headings
        before = headings
    return unapproved


def _advisor_headings_in(text: str) -> set[str]:
    """Return the keys of the advisor's headings. Only their table is read, since an old text may not fit the schema."""
    keys: set[str] = set()
    for row in parse(text)["Column names"].rows(Heading.model_fields):
        heading = row.read(Heading)
        if heading.export == CLIENTS and heading.column == "advisor":
            keys.update(map(key_of, heading.also_headed))
    return keys
