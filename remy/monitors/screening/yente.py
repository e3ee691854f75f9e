"""Screens names at yente, OpenSanctions' matching service. It is off until the bank gives the address."""

import os
from collections.abc import Sequence
from contextlib import closing
from datetime import date, datetime
from typing import Any, NamedTuple

from django.conf import settings
from pydantic import BaseModel

from remy.monitors.screening.names.matching import ListingHit, Subject, Weights, compare
from remy.sources.http import Service
from remy.sources.run_report import Outage
from remy.sources.watchlists.opensanctions import listing_of

# yente scores ten candidates for each result that is asked for, and each request on one core. So a request has one
# name and asks for few results. Only a name that fills them is asked about again.
FEW_RESULTS = 10
MOST_RESULTS = 50
QUERY = "name"  # the key of a request's only query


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


class YenteResult(NamedTuple):
    """Holds what yente found."""

    hits: list[list[ListingHit]]  # for each subject
    doubt: str  # why finding nothing would not mean that there is nothing


class Matches(BaseModel):
    """Holds yente's answer to one query."""

    status: int
    results: list[dict[str, Any]] = []


class YenteResponse(BaseModel):
    """Holds yente's answers to the queries of a request, by the key of each."""

    responses: dict[str, Matches]


def hits_at_yente(subjects: Sequence[Subject], weights: Weights, not_before: date) -> YenteResult:
    """Ask about each subject. A match in old data is still a match. Raises Outage rather than answer for only some."""
    address = settings.REMY_YENTE_URL.rstrip("/")
    headers = {}
    api_key = os.environ.get("REMY_YENTE_KEY")
    if api_key:
        headers["Authorization"] = f"ApiKey {api_key}"
    hits = []
    with closing(Service("yente", headers)) as yente:
        doubt = _doubt_about(yente.read(Catalog, "GET", f"{address}/catalog"), not_before)
        for subject in subjects:
            matches = _ask_for_matches(yente, address, subject, weights, FEW_RESULTS)
            if len(matches) == FEW_RESULTS:
                matches = _ask_for_matches(yente, address, subject, weights, MOST_RESULTS)
            hits.append(_hits_among(matches, subject, weights))
    return YenteResult(hits, doubt)


def _ask_for_matches(
    yente: Service, address: str, subject: Subject, weights: Weights, limit: int
) -> list[dict[str, Any]]:
    """Return the entities that yente calls a match for the subject, up to the limit."""
    url = f"{address}/match/{settings.REMY_YENTE_DATASET}"
    options = {"threshold": weights.flag_from, "limit": limit, "algorithm": "best"}
    responses = yente.read(
        YenteResponse, "POST", url, params=options, json={"queries": {QUERY: _query_for(subject)}}
    ).responses
    if QUERY not in responses or responses[QUERY].status != 200:
        raise Outage("yente did not answer every query")
    return [entity for entity in responses[QUERY].results if entity.get("match")]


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


def _hits_among(entities: list[dict[str, Any]], subject: Subject, weights: Weights) -> list[ListingHit]:
    """Return a hit for each of yente's matches. Remy only says why, where it can see that too."""
    hits = []
    for entity in entities:
        listing = listing_of(entity)
        if not listing:
            continue
        hit = compare(subject, listing, weights)
        if not hit:
            hit = ListingHit(
                listing, listing.names[0], 0, False, ("yente rates it a match",), ("the names look different",)
            )
        hits.append(hit)
    return hits
