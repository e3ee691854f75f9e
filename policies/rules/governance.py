"""Reads `governance-policy.md`: how the rules are changed."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from policies.markdown import Rules, Section
from policies.setting_types import AnyCase, Days


class Thresholds(Rules):
    """Says which answers must have been given before Remy suggests a topic for the allowlist."""

    within_days: Days
    fewest_answers: PositiveInt
    accepted_percent: Annotated[float, Field(ge=50, le=100)]


class GovernancePolicy(Rules):
    """Says who must approve a change, and how far back a draft is replayed."""

    second_approver: Annotated[Literal["optional", "required"], AnyCase]
    replay_days: Days
    asking_less: Thresholds

    @property
    def requires_second_approver(self) -> bool:
        return self.second_approver == "required"


def read_governance_policy(document: Section) -> GovernancePolicy:
    thresholds = document["Asking less"].settings().read(Thresholds)
    return document["Publishing"].settings().read(GovernancePolicy, asking_less=thresholds)
