"""Reads `screening-policy.md`: when a name is flagged, and who settles the finding."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from policies.markdown import PolicyError, Rules, Section
from policies.setting_types import AnyCase, Commas, Days, Patterns, Words

FINDINGS = "screening-findings"  # the field that holds them
Category = Literal["sanctions", "crime", "debarment", "pep", "adverse media"]
Signer = Literal["advisor", "compliance"]
Signers = Annotated[tuple[Signer, ...], Commas, AnyCase, Field(min_length=1, max_length=3)]
Weight = Annotated[float, Field(ge=0, le=0.5)]


class Thresholds(Rules):
    """Says from which score a name is flagged, and what a birth date or nationality adds or takes away."""

    flag_from: Annotated[float, Field(ge=0.6, le=1)] = 0.8
    same_birth: Weight = 0.2
    other_birth: Weight = 0.15
    same_nationality: Weight = 0.02
    other_nationality: Weight = 0.04
    list_is_old_after_days: Days = 30
    set_namesakes_aside: bool = True


class Signing(Rules):
    """Says who must sign each disposition of one category of finding."""

    category: Annotated[Category, AnyCase]
    false_positive: Signers = ("compliance",)
    true_match: Signers = ("compliance",)


class AdverseNews(Rules):
    """Says what the news is searched for, and which words make an item adverse."""

    search_for: Words = ()
    words: Patterns = ()


class ScreeningPolicy(Rules):
    """Holds the settings of sanctions screening."""

    thresholds: Thresholds
    signing: dict[str, Signing]
    news: AdverseNews


def read_screening_policy(document: Section) -> ScreeningPolicy:
    """Read the policy.

    What a copy leaves out has Remy's thresholds, compliance's signature and no search of the news.
    """
    signing: dict[str, Signing] = {}
    for row in document.optional("Who signs").rows(Signing.model_fields):
        rule = row.read(Signing)
        if rule.category in signing:
            raise PolicyError(row.number, f"“{rule.category}” is there twice")
        signing[rule.category] = rule
    default_signing = {category: Signing(category=category) for category in get_args(Category)}
    return ScreeningPolicy(
        thresholds=document.optional("Thresholds").settings().read(Thresholds),
        signing=default_signing | signing,
        news=document.optional("Adverse news").settings().read(AdverseNews),
    )
