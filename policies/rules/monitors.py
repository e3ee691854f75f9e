"""`monitors-policy.md`: source of wealth, referrals, drift and the actions sync."""

from typing import Annotated

from pydantic import Field, PositiveInt

from policies.markdown import PolicyError, Rules, Section
from policies.setting_types import AnyCase, Days, Names, Patterns, Words, phrase_with

Percent = Annotated[int, Field(ge=0, le=100)]


class Component(Rules):
    component: Annotated[str, AnyCase]
    documents: Patterns = ()
    income: Patterns = ()
    public_reports: Patterns = ()


class Wealth(Rules):
    tolerance_percent: Annotated[int, Field(ge=0, le=50)]
    report_from_percent_unexplained: Percent
    search_for: Words = ()
    never_evidence: Patterns = ()
    never_a_sum: Patterns = ()
    components: tuple[Component, ...]


class Reason(Rules):
    reason: str
    words: Patterns


class Referrals(Rules):
    relationships: Names
    most_per_client: PositiveInt
    off_limits: Patterns = ()
    no_introductions: Patterns = ()
    reasons: tuple[Reason, ...]


class Drift(Rules):
    item: Annotated[str, phrase_with("asset_class", "side")]
    item_goes_in: Annotated[str, AnyCase]


class Actions(Rules):
    look_back_days: Days


class MonitorsPolicy(Rules):
    wealth: Wealth
    referrals: Referrals
    drift: Drift
    actions: Actions


def read_monitors_policy(document: Section) -> MonitorsPolicy:
    wealth, referrals = document["Source of wealth"], document["Referrals"]
    components = tuple(row.read(Component) for row in wealth.rows())
    if len({one.component for one in components}) < len(components):
        raise PolicyError(wealth.number, "a component is there twice")
    return MonitorsPolicy(
        wealth=wealth.settings().read(Wealth, components=components),
        referrals=referrals.settings().read(Referrals, reasons=tuple(row.read(Reason) for row in referrals.rows())),
        drift=document["Drift"].settings().read(Drift),
        actions=document["Actions sync"].settings().read(Actions),
    )
