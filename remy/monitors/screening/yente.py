"""Screening by yente, OpenSanctions' matching service. It is off until the bank gives the address."""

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

BATCH, MOST_RESULTS = 100, 50


class Dataset(BaseModel):
    name: str
    updated_at: datetime | None = None
    index_version: str | None = None
    children: list[str] = []

    @property
    def day(self) -> date | None:
        """A bank's own dataset may have no date but that of its file, with which its version begins."""
        if self.updated_at:
            return self.updated_at.date()
        try:
            return date.fromisoformat((self.index_version or "")[:8])
        except ValueError:
            return None


class Catalog(BaseModel):
    datasets: list[Dataset] = []
    index_stale: bool = False

    def day_of(self, name: str) -> date | None:
        """Return how recent a dataset is. A collection without a date of its own is as old as its oldest part."""
        dataset = next((one for one in self.datasets if one.name == name), None)
        if dataset is None:
            return None
        if dataset.updated_at or not dataset.children:
            return dataset.day
        days = [self.day_of(child) for child in dataset.children if child != name]
        return min(filter(None, days), default=None)


class Result(NamedTuple):
    hits: list[list[Hit]]  # for each subject
    doubt: str  # why finding nothing would not mean that there is nothing


class Matches(BaseModel):
    status: int
    results: list[dict[str, Any]] = []


class Answer(BaseModel):
    responses: dict[str, Matches]


def hits_at_yente(subjects: Sequence[Subject], weights: Weights, not_before: date) -> Result:
    """Ask about each subject. A match in old data is still a match. Raises Outage rather than answer for only some."""
    base, key = settings.REMY_YENTE_URL.rstrip("/"), os.environ.get("REMY_YENTE_KEY")
    options = {"threshold": weights.flag_from, "limit": MOST_RESULTS, "algorithm": "best"}
    hits = []
    with closing(Service("yente", {"Authorization": f"ApiKey {key}"} if key else {})) as yente:
        doubt = _doubt_about(yente.read(Catalog, "GET", f"{base}/catalog"), not_before)
        for start in range(0, len(subjects), BATCH):
            batch = {f"q{n}": subject for n, subject in enumerate(subjects[start : start + BATCH])}
            body = {"queries": {key: _query(subject) for key, subject in batch.items()}}
            url = f"{base}/match/{settings.REMY_YENTE_DATASET}"
            responses = yente.read(Answer, "POST", url, params=options, json=body).responses
            if any(key not in responses or responses[key].status != 200 for key in batch):
                raise Outage("yente did not answer every query")
            for key, subject in batch.items():
                found = (_hit(subject, result, weights) for result in responses[key].results if result.get("match"))
                hits.append(list(filter(None, found)))
    return Result(hits, doubt)


def _doubt_about(catalog: Catalog, not_before: date) -> str:
    """Check the date too: a yente that has stopped fetching its catalog never learns that its index is stale."""
    if catalog.index_stale:
        return "yente's index is stale"
    day = catalog.day_of(settings.REMY_YENTE_DATASET)
    if day is None:
        return f"yente does not say how old its dataset “{settings.REMY_YENTE_DATASET}” is"
    if day < not_before:
        return f"its data was last updated on {day}"
    return ""


def _query(subject: Subject) -> dict[str, Any]:
    """Without a birth date, a client may as well be a company."""
    properties = {"name": [subject.name]}
    if not subject.is_joint:
        properties["birthDate"] = [str(subject.born)] if subject.born else []
        properties["nationality"] = sorted(code.lower() for code in subject.nationalities)
    properties = {name: values for name, values in properties.items() if values}
    return {"schema": "Person" if len(properties) > 1 else "LegalEntity", "properties": properties}


def _hit(subject: Subject, entity: dict[str, Any], weights: Weights) -> Hit | None:
    """yente decides what matches. Remy only says why, where it can see that too."""
    if not (listing := listing_of(entity)):
        return None
    unexplained = Hit(listing, listing.names[0], 0, False, ("yente rates it a match",), ("the names look different",))
    return compare(subject, listing, weights) or unexplained
