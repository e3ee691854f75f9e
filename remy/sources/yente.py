"""Screening by yente, OpenSanctions' matching service. It is off until the bank gives the address."""

import os
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from django.conf import settings
from pydantic import BaseModel

from remy.screening.matching import Hit, Subject, Weights, compare
from remy.sources.http import Service
from remy.sources.lists.opensanctions import listing_of
from remy.sources.status import Outage

BATCH, MOST_RESULTS = 100, 50


class Catalog(BaseModel):
    index_stale: bool = False


class Matches(BaseModel):
    status: int
    results: list[dict[str, Any]] = []


class Answer(BaseModel):
    responses: dict[str, Matches]


def hits_at_yente(subjects: Sequence[Subject], weights: Weights) -> list[list[Hit]]:
    """For each subject. Raises Outage rather than answer from a stale index, or for only some."""
    base, key = settings.REMY_YENTE_URL.rstrip("/"), os.environ.get("REMY_YENTE_KEY")
    options = {"threshold": weights.flag_from, "limit": MOST_RESULTS, "algorithm": "best"}
    hits = []
    with closing(Service("yente", {"Authorization": f"ApiKey {key}"} if key else {})) as yente:
        if yente.read(Catalog, "GET", f"{base}/catalog").index_stale:
            raise Outage("yente's index is stale")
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
    return hits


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
