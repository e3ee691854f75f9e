"""An access request: all that Remy holds on one person."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.forms import model_to_dict

from memory.access import note_read, overseen_by
from memory.facts.fact import Fact
from memory.facts.phrases import Phrases
from memory.models import Client, FactRow
from memory.traces import folders_with, mentions, namesakes, rows_with


@dataclass(frozen=True)
class Folder:
    client: Client
    is_theirs: bool
    facts: list[Fact]


@dataclass(frozen=True)
class Holdings:
    names: list[str]
    folders: list[Folder]
    elsewhere: list[dict[str, Any]]  # chat, appointments and what has not been filed

    def as_json(self) -> dict[str, Any]:
        """It does not say whose the other folders are, since that would disclose another client."""
        own = [folder for folder in self.folders if folder.is_theirs]
        return {
            "names": self.names,
            "own_folders": [{"client": f.client.id, "name": f.client.name, "facts": _dump(f.facts)} for f in own],
            "mentions": [fact for folder in self.folders if not folder.is_theirs for fact in _dump(folder.facts)],
            "elsewhere": self.elsewhere,
        }


def holdings_on(user: User, names: list[str]) -> Holdings:
    """Their own folder whole, with what was declined, forgotten or is out of scope; of other folders, the mentions."""
    everyone, phrases, folders = overseen_by(user), Phrases(names), []
    named = set(namesakes(names, everyone))
    for client in {*folders_with(names, everyone), *everyone.filter(pk__in=named)}:
        rows = FactRow.objects.filter(client=client).exclude(status="purged").order_by("pk")
        facts = list({(row.fact_id, str(row.fact)): row.fact for row in rows}.values())  # a reworded one counts twice
        is_theirs = client.id in named or any(f.field == "email" and phrases.occur_in(f.text) for f in facts)
        folders.append(Folder(client, is_theirs, [fact for fact in facts if is_theirs or mentions(fact, phrases)]))
    own = [folder.client.id for folder in folders if folder.is_theirs]
    elsewhere = [{"kind": row._meta.verbose_name, **model_to_dict(row)} for row in rows_with(phrases, naming=own)]
    note_read(user, "access request", (folder.client for folder in folders))
    return Holdings(names, sorted(folders, key=lambda folder: (not folder.is_theirs, folder.client.id)), elsewhere)


def _dump(facts: list[Fact]) -> list[dict[str, Any]]:
    return [fact.model_dump(mode="json", exclude={"key", "part"}) for fact in facts]
