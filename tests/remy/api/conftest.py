import pytest
from django.test import Client as Browser

from remy.api.tokens import issue

CANDIDATE = {
    "field": "interests",
    "text": "Plays the cello in an amateur quartet",
    "source_ref": "crm-4711",
    "source_date": "2026-03-02",
    "said_by": "Markus Frei",
}
STEP = CANDIDATE | {"field": "next-steps", "text": "Send the fee schedule", "cells": {"state": "open"}}


class Tool:
    """Calls the API with a token of its own."""

    def __init__(self, user):
        self.token, self.secret = issue(user, "CRM")
        self.http = Browser(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def __call__(self, path, body=None, status=200):
        address = f"/api/v1/{path}"
        response = self.http.get(address) if body is None else self.http.post(address, body, "application/json")
        assert response.status_code == status, response.text
        return response.json()

    def propose(self, candidate=CANDIDATE, status=200, **changes):
        return self("clients/C-1/candidates", candidate | changes, status)


@pytest.fixture
def tool(bank):
    bank.sync(tax_residence="Switzerland")
    return Tool(bank.advisor)
