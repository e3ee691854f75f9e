"""An access request: all that Remy holds on one person."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.forms import model_to_dict

from memory.access import note_read, overseen_by
from memory.facts.fact import Fact
from memory.facts.phrases import Phrases, strings_in
from memory.models import Client, Entry, FactRow, Worded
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
        own, phrases = [folder for folder in self.folders if folder.is_theirs], Phrases(self.names)
        return {
            "names": self.names,
            "own_folders": [_whole(folder) for folder in own],
            "mentions": [_mention(fact, phrases) for one in self.folders if not one.is_theirs for fact in one.facts],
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
    elsewhere = [_outside(row, own, phrases) for row in rows_with(phrases, naming=own)]
    note_read(user, "access request", (folder.client for folder in folders))
    return Holdings(names, sorted(folders, key=lambda folder: (not folder.is_theirs, folder.client.id)), elsewhere)


def _whole(folder: Folder) -> dict[str, Any]:
    log = Entry.objects.filter(client=folder.client).order_by("revision").values_list("log", flat=True)
    facts = [fact.model_dump(mode="json", exclude={"key", "part"}) for fact in folder.facts]
    return {"client": folder.client.id, "name": folder.client.name, "facts": facts, "change_log": "".join(log)}


def _mention(fact: Fact, phrases: Phrases) -> dict[str, Any]:
    """Without the speaker, unless that is the person, and without the references: these give the client away."""
    people = {name: who for name in ("person", "said_by") if phrases.occur_in(who := getattr(fact, name))}
    said = fact.model_dump(mode="json", include={"id", "field", "text", "amount", "due", "cells", "status", "date"})
    return said | people | {"quotes": [source.quote for source in fact.sources if source.quote]}


def _outside(row: Worded, own: list[str], phrases: Phrases) -> dict[str, Any]:
    values = model_to_dict(row)
    if row.concerns not in own:
        values = {"text": values.get("text") or sorted(set(filter(phrases.occur_in, strings_in(values))))}
    return {"kind": row._meta.verbose_name, **values}
