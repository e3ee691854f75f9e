"""Gathers the parsed policies into one `Rulebook`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from policies.markdown import PolicyError, Section, parse
from policies.rules.briefs import BriefPolicy, read_brief_policy
from policies.rules.conflict import ConflictPolicy, read_conflict_policy
from policies.rules.doc_expiry import DocExpiryPolicy, read_doc_expiry_policy
from policies.rules.exclusion import ExclusionPolicy, read_excluded_words, read_exclusion_policy
from policies.rules.exports import ExportsPolicy, read_exports_policy
from policies.rules.freshness import FreshnessPolicy, read_freshness_policy
from policies.rules.governance import GovernancePolicy, read_governance_policy
from policies.rules.guidance import Guidance, read_guidance
from policies.rules.meetings import MeetingsPolicy, read_meetings_policy
from policies.rules.monitors import MonitorsPolicy, read_monitors_policy
from policies.rules.retention import RetentionPolicy, read_retention_policy
from policies.rules.schema import Field, Schema, read_schema
from policies.rules.screening import FINDINGS, ScreeningPolicy, read_screening_policy

T = TypeVar("T")
SCHEMA = "memory-schema"
CONFLICTS = "conflict-policy"
EXCLUSIONS = "exclusion-policy"
# Every policy by the name of its file, with its title in the admin.
TITLES = {
    CONFLICTS: "Conflicts and cards",
    EXCLUSIONS: "Never stored",
    "excluded-words": "Excluded words",
    SCHEMA: "Pages and fields",
    "retention-policy": "Retention",
    "freshness-policy": "Freshness",
    "doc-expiry-policy": "Document expiry",
    "screening-policy": "Screening",
    "monitors-policy": "Other monitors",
    "briefs-and-letters": "Briefs and letters",
    "meetings-policy": "After a meeting",
    "core-exports": "Core systems",
    "governance-policy": "Changing the rules",
    "SKILL": "Applying a policy",
}


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Holds all the rules that are in force at one moment."""

    schema: Schema
    whole_schema: Schema  # with what is out of scope
    conflict: ConflictPolicy
    exclusion: ExclusionPolicy
    excluded_words: tuple[str, ...]
    retention: RetentionPolicy
    freshness: FreshnessPolicy
    doc_expiry: DocExpiryPolicy
    screening: ScreeningPolicy
    monitors: MonitorsPolicy
    exports: ExportsPolicy
    briefs: BriefPolicy
    meetings: MeetingsPolicy
    governance: GovernancePolicy
    guidance: Guidance
    texts: Mapping[str, str]  # by the policy's name
    documents: Mapping[str, Section]  # each text as it was parsed and read
    versions: Mapping[str, str]  # the label of each text, by the policy's name
    problems: tuple[str, ...] = ()  # why a file of the bank's is not in force
    unapproved: tuple[str, ...] = ()  # the policies whose change on disk waits for approval

    def needs_no_screen(self, field: Field) -> bool:
        """Return whether a core system's value in this field is structured, and so skips the exclusion screen."""
        return field.id in self.exclusion.carve_outs or field.type not in ("text", "table")

    @property
    def for_findings(self) -> "Rulebook":
        """The rules without the category of politics, if screening findings are carved out.

        Whoever settles a finding must be able to speak of public office.
        """
        if FINDINGS not in self.exclusion.carve_outs:
            return self
        others = tuple(entry for entry in self.exclusion.categories if entry.category != "politics")
        exclusion = self.exclusion.model_copy(update={"categories": others})
        words = read_excluded_words(parse(self.texts["excluded-words"]), exclusion)
        return replace(self, exclusion=exclusion, excluded_words=words)


def read_rulebook(texts: Mapping[str, str], versions: Mapping[str, str], former_fields: Collection[str]) -> Rulebook:
    """Parse the text of each policy. Raises PolicyError, which names the policy."""
    documents = {name: parse(texts[name]) for name in TITLES}

    def read(name: str, reader: Callable[..., T], *against: object) -> T:
        try:
            return reader(documents[name], *against)
        except PolicyError as error:
            error.policy = name
            raise

    # The other policies may go on naming what is out of scope, so that it can come back.
    whole_schema = read(SCHEMA, read_schema)
    exclusion = read(EXCLUSIONS, read_exclusion_policy, whole_schema)
    return Rulebook(
        schema=whole_schema.within_scope(former_fields),
        whole_schema=whole_schema,
        conflict=read(CONFLICTS, read_conflict_policy, whole_schema),
        exclusion=exclusion,
        excluded_words=read("excluded-words", read_excluded_words, exclusion),
        retention=read("retention-policy", read_retention_policy),
        freshness=read("freshness-policy", read_freshness_policy, whole_schema),
        doc_expiry=read("doc-expiry-policy", read_doc_expiry_policy, whole_schema),
        screening=read("screening-policy", read_screening_policy),
        monitors=read("monitors-policy", read_monitors_policy, whole_schema),
        exports=read("core-exports", read_exports_policy, whole_schema),
        briefs=read("briefs-and-letters", read_brief_policy, whole_schema),
        meetings=read("meetings-policy", read_meetings_policy, whole_schema),
        governance=read("governance-policy", read_governance_policy),
        guidance=read("SKILL", read_guidance),
        texts=texts,
        documents=documents,
        versions=versions,
    )
