"""Reads `monitors-policy.md`: source of wealth, referrals, drift and the actions sync."""

from typing import Annotated

from pydantic import Field, PositiveInt

from policies.markdown import PolicyError, Rules, Section
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Days, Names, Patterns, Words, phrase_with

Percent = Annotated[int, Field(ge=0, le=100)]


class Component(Rules):
    """Names one source of wealth, and the words by which its evidence is known."""

    component: Annotated[str, AnyCase]
    documents: Patterns = ()
    income: Patterns = ()
    public_reports: Patterns = ()


class Wealth(Rules):
    """Holds the settings of the source of wealth monitor."""

    tolerance_percent: Annotated[int, Field(ge=0, le=50)]
    report_from_percent_unexplained: Percent
    search_for: Words = ()
    never_evidence: Patterns = ()
    never_a_sum: Patterns = ()
    components: tuple[Component, ...]


class Reason(Rules):
    """Names one reason to propose an introduction, and the words that show it."""

    reason: str
    words: Patterns


class Referrals(Rules):
    """Holds the settings of the referrals monitor. Its best reason comes first."""

    relationships: Names
    most_per_client: PositiveInt
    off_limits: Patterns = ()
    no_introductions: Patterns = ()
    reasons: tuple[Reason, ...]


class Drift(Rules):
    """Says how a breached band is worded as an item, and in which field."""

    item: Annotated[str, phrase_with("asset_class", "side")]
    item_goes_in: Annotated[str, AnyCase]


class Actions(Rules):
    """Says for how long sent mail is compared with open promises."""

    look_back_days: Days


class MonitorsPolicy(Rules):
    """Holds the settings of the monitors that have no policy of their own."""

    wealth: Wealth
    referrals: Referrals
    drift: Drift
    actions: Actions


def read_monitors_policy(document: Section, schema: Schema) -> MonitorsPolicy:
    """Read the settings of the four monitors."""
    wealth = document["Source of wealth"]
    referrals = document["Referrals"]
    components = wealth.read_table(Component)
    names = {component.component for component in components}
    if len(names) < len(components):
        raise PolicyError(wealth.number, "a component is there twice")
    drift_settings = document["Drift"].settings()
    drift = drift_settings.read(Drift)
    drift_settings.expect("item_goes_in", [drift.item_goes_in], "field", schema.fields)
    return MonitorsPolicy(
        wealth=wealth.settings().read(Wealth, components=components),
        referrals=referrals.settings().read(Referrals, reasons=referrals.read_table(Reason)),
        drift=drift,
        actions=document["Actions sync"].settings().read(Actions),
    )
