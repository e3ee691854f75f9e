"""Reads `doc-expiry-policy.md`: when a document is due for renewal, and how its copy is known in a mail."""

from typing import Annotated

from policies.markdown import PolicyError, Rules, Section, none_such
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Days, Names, Patterns, phrase_with


class DocumentNames(Rules):
    """Lists the names under which one kind of document may come."""

    document: Annotated[str, AnyCase]
    also_named: Patterns = ()


class Copies(Rules):
    """Says how to look for a copy that has come by mail."""

    look_back_days: Days = 90
    names: tuple[DocumentNames, ...]


class DocExpiryPolicy(Rules):
    """Holds the settings of the document expiry monitor."""

    field: Annotated[str, AnyCase]  # the register of documents
    warn_days_before: Days
    item: Annotated[str, phrase_with("document")] = "Obtain a renewed document: {document}"
    item_goes_in: Annotated[str, AnyCase] = "next-steps"
    ended_states: Names = ("replaced", "superseded", "cancelled", "revoked", "withdrawn", "archived")
    copies: Copies


def read_doc_expiry_policy(document: Section, schema: Schema) -> DocExpiryPolicy:
    """Read the policy, and check that the schema has its field."""
    settings = document["Settings"].settings()
    by_mail = document.optional("Copies by mail")
    copies = by_mail.settings().read(Copies, names=by_mail.read_table(DocumentNames))
    policy = settings.read(DocExpiryPolicy, copies=copies)
    if policy.field not in schema.fields:
        raise PolicyError(settings.lines["field"], none_such("field", policy.field, schema.fields))
    settings.expect("item_goes_in", [policy.item_goes_in], "field", schema.fields)
    return policy
