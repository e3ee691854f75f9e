"""Screens names at yente, OpenSanctions' matching service. It is off until the bank gives the address."""

import os
from collections.abc import Sequence
from contextlib import closing
from datetime import date, datetime
from typing import Any, NamedTuple

from django.conf import settings
from pydantic import BaseModel

from remy.monitors.screening.names.matching import Hit, Subject, Weights, compare
from remy.sources.http import Service
from remy.sources.status import Outage
from remy.sources.watchlists.opensanctions import listing_of

BATCH = 100  # names in one request
MOST_RESULTS = 50  # for one name


class Dataset(BaseModel):
    """Describes one dataset of yente's catalog."""

    name: str
    updated_at: datetime | None = None
    index_version: str | None = None
    children: list[str] = []

    @property
    def day(self) -> date | None:
        """The day of the data. A bank's own dataset may have only that of its file, with which its version begins."""
        if self.updated_at:
            return self.updated_at.date()
        try:
            return date.fromisoformat((self.index_version or "")[:8])
        except ValueError:
            return None


class Catalog(BaseModel):
    """Holds yente's answer on what data it has."""

    datasets: list[Dataset] = []
    index_stale: bool = False

    def day_of(self, name: str) -> date | None:
        """Return how recent a dataset is. A collection without a date of its own is as old as its oldest part."""
        named = [dataset for dataset in self.datasets if dataset.name == name]
        if not named:
            return None
        dataset = named[0]
        if dataset.updated_at or not dataset.children:
            return dataset.day
        days = [self.day_of(child) for child in dataset.children if child != name]
        return min(filter(None, days), default=None)


class Result(NamedTuple):
    """Holds what yente found."""

    hits: list[list[Hit]]  # for each subject
    doubt: str  # why finding nothing would not mean that there is nothing


class Matches(BaseModel):
    """Holds yente's answer to one query."""

    status: int
    results: list[dict[str, Any]] = []


class BatchAnswer(BaseModel):
    """Holds yente's answers to a batch of queries, by the key of each."""

    responses: dict[str, Matches]


def hits_at_yente(subjects: Sequence[Subject], weights: Weights, not_before: date) -> Result:
    """Ask about each subject. A match in old data is still a match. Raises Outage rather than answer for only some."""
    address = settings.REMY_YENTE_URL.rstrip("/")
    headers = {}
    api_key = os.environ.get("REMY_YENTE_KEY")
    if api_key:
        headers["Authorization"] = f"ApiKey {api_key}"
    hits = []
    with closing(Service("yente", headers)) as yente:
        doubt = _doubt_about(yente.read(Catalog, "GET", f"{address}/catalog"), not_before)
        for start in range(0, len(subjects), BATCH):
            hits += _match_batch(yente, address, subjects[start : start + BATCH], weights)
    return Result(hits, doubt)


def _match_batch(yente: Service, address: str, subjects: Sequence[Subject], weights: Weights) -> list[list[Hit]]:
    """Ask about these subjects in one request, and return the hits on each."""
    by_key = {f"q{number}": subject for number, subject in enumerate(subjects)}
    queries = {key: _query_for(subject) for key, subject in by_key.items()}
    options = {"threshold": weights.flag_from, "limit": MOST_RESULTS, "algorithm": "best"}
    url = f"{address}/match/{settings.REMY_YENTE_DATASET}"
    responses = yente.read(BatchAnswer, "POST", url, params=options, json={"queries": queries}).responses
    hits = []
    for key, subject in by_key.items():
        if key not in responses or responses[key].status != 200:
            raise Outage("yente did not answer every query")
        hits.append(_hits_among(responses[key].results, subject, weights))
    return hits


def _doubt_about(catalog: Catalog, not_before: date) -> str:
    """Return why yente's data may be out of date, if it may.

    The date is checked too: a yente that has stopped fetching its catalog never learns that its index is stale.
    """
    if catalog.index_stale:
        return "yente's index is stale"
    day = catalog.day_of(settings.REMY_YENTE_DATASET)
    if day is None:
        return f"yente does not say how old its dataset “{settings.REMY_YENTE_DATASET}” is"
    if day < not_before:
        return f"its data was last updated on {day}"
    return ""


def _query_for(subject: Subject) -> dict[str, Any]:
    """Return yente's query for a subject. Without a birth date or nationality, a client may as well be a company."""
    properties = {"name": [subject.name]}
    if subject.born and not subject.is_joint:
        properties["birthDate"] = [str(subject.born)]
    if subject.nationalities and not subject.is_joint:
        properties["nationality"] = sorted(code.lower() for code in subject.nationalities)
    schema = "Person" if len(properties) > 1 else "LegalEntity"
    return {"schema": schema, "properties": properties}


def _hits_among(entities: list[dict[str, Any]], subject: Subject, weights: Weights) -> list[Hit]:
    """Return a hit for each entity that yente calls a match. Remy only says why, where it can see that too."""
    hits = []
    for entity in entities:
        if not entity.get("match"):
            continue
        listing = listing_of(entity)
        if not listing:
            continue
        hit = compare(subject, listing, weights)
        if not hit:
            hit = Hit(listing, listing.names[0], 0, False, ("yente rates it a match",), ("the names look different",))
        hits.append(hit)
    return hits
