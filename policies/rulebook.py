"""All the rules that are in force at one moment."""

from dataclasses import dataclass

from policies.ageing import DocExpiryPolicy, FreshnessPolicy
from policies.briefs import BriefPolicy
from policies.conflict import ConflictPolicy
from policies.exclusion import ExclusionPolicy
from policies.exports import ExportsPolicy
from policies.schema import Field, Schema


@dataclass(frozen=True, eq=False)
class Rulebook:
    schema: Schema
    conflict: ConflictPolicy
    exclusion: ExclusionPolicy
    freshness: FreshnessPolicy
    doc_expiry: DocExpiryPolicy
    exports: ExportsPolicy
    briefs: BriefPolicy
    texts: dict[str, str]  # by file name without its folder and suffix, as are the versions
    versions: dict[str, str]
    problems: tuple[str, ...] = ()

    def needs_no_screen(self, field: Field) -> bool:
        """Whether a core system's value in this field is structured, and so not screened for excluded topics."""
        return field.id in self.exclusion.carve_outs or field.type not in ("text", "table")
