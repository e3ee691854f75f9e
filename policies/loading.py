"""Loads the rules in force, and loads them again as soon as one of the bank's files changes.

Of each policy, the bank's copy is in force. If that is broken, the last valid version is; failing both, the default.
Where the bank requires a second approver, a change on disk is only a draft.

`rulebook` only reads. `record_rulebook` also adds a text that came by an upgrade or on disk to the history of versions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from policies import files
from policies.markdown import PolicyError, parse
from policies.models import PolicyVersion
from policies.rulebook import SCHEMA, TITLES, Rulebook, read_rulebook
from policies.rules.governance import read_governance_policy
from policies.rules.schema import fields_named_in

GOVERNANCE = "governance-policy"
# The other policies are checked against these two, so a change to one of them can break another policy.
REFERRED_TO = (SCHEMA, "exclusion-policy")
# How the report of a problem ends.
FALLBACK = "The last valid version stays in force."
UNAPPROVED = "without the two people that a change needs. The last approved version stays in force."


@dataclass
class _Loaded:
    """The rules in force, with those of their texts that the history did not have when they were loaded."""

    rules: Rulebook
    unrecorded: list[PolicyVersion]


def rulebook() -> Rulebook:
    """Return the rules in force."""
    return _load_if_changed().rules


def record_rulebook() -> Rulebook:
    """Record each text in force as a version, unless it is one already, and return the rules.

    Every write to a memory calls this first, so that the version which it cites exists. So does each request, run and
    command of a user, so that a valid change on disk is there to fall back on if the file is broken later.
    """
    loaded = _load_if_changed()
    for version in loaded.unrecorded:
        version.record()
    loaded.unrecorded = []
    return loaded.rules


def rulebook_with_draft(name: str, text: str) -> Rulebook:
    """Return the rules as they would be if one policy had this text. Raises PolicyError."""
    return _read_texts({**rulebook().texts, name: text})


def _load_if_changed() -> _Loaded:
    loaded = _load(files.signature())
    if _has_been_approved_since(loaded.rules):
        _load.cache_clear()
        return _load(files.signature())
    return loaded


@lru_cache(maxsize=1)
def _load(_signature: object) -> _Loaded:
    """Load the rules. The signature of the bank's files serves only as the key of the cache."""
    return _Loader().load()


def _has_been_approved_since(rules: Rulebook) -> bool:
    """Return whether a change on disk that waited for approval has been approved since the rules were loaded.

    Publishing writes the file a moment before it commits the approval, so no later change of the file shows this.
    """
    for name in rules.unapproved:
        labels = PolicyVersion.objects.filter(name=name).order_by("number").values_list("label", flat=True)
        if labels.last() != rules.versions[name]:
            return True
    return False


class _Loader:
    """Chooses the text of each policy, and notes why it passes over a file."""

    def __init__(self) -> None:
        # The history is read before the files. A text that is being published is then never taken for an older one
        # that has come back.
        self._latest = PolicyVersion.latest()
        self._problems = list(files.report_misnamed_files())
        self._unapproved: list[str] = []
        # For each policy, the texts that could be in force. The first is preferred.
        self._candidates = {name: self._candidates_for(name) for name in TITLES}

    def load(self) -> _Loaded:
        """Return the best set of texts that is valid as a whole."""
        if self._requires_second_approver():
            for name in TITLES:
                self._keep_only_approved_texts(name)
        rules = self._read_first_valid_texts()
        unrecorded = []
        for name, text in rules.texts.items():
            if not self._is_latest_version(name, text):
                unrecorded.append(PolicyVersion.discovered(name, text, previous=self._latest.get(name)))
        rules = replace(rules, problems=tuple(self._problems), unapproved=tuple(self._unapproved))
        return _Loaded(rules, unrecorded)

    def _candidates_for(self, name: str) -> list[str]:
        """Return the bank's copy and its last valid version, if the bank has a copy, and then the default."""
        texts = []
        copies = files.copies_of(name)
        if copies:
            try:
                texts.append(copies[0].read_text(encoding="utf-8-sig"))
            except OSError as error:
                self._problems.append(f"{name}.md cannot be read: {error.strerror}. {FALLBACK}")
            except UnicodeError:
                self._problems.append(f"{name}.md cannot be read: it is not saved as UTF-8. {FALLBACK}")
            latest = self._latest.get(name)
            if latest and not latest.is_default:
                texts.append(latest.text)
        texts.append(files.shipped(name))
        return list(dict.fromkeys(texts))

    def _is_latest_version(self, name: str, text: str) -> bool:
        return name in self._latest and self._latest[name].text == text

    def _requires_second_approver(self) -> bool:
        """Return what the recorded governance policy says. The file that would lift the rule needs approval too."""
        if GOVERNANCE not in self._latest:
            return False
        governance = read_governance_policy(parse(self._latest[GOVERNANCE].text))
        return governance.requires_second_approver

    def _keep_only_approved_texts(self, name: str) -> None:
        """Set aside a change on disk to this policy, and report it."""
        preferred = self._candidates[name][0]
        if self._is_latest_version(name, preferred):
            return
        approved = self._approved_texts(name)
        if preferred != approved[0]:
            self._unapproved.append(name)
            change = "changed" if files.copies_of(name) else "deleted"
            self._problems.append(f"{name}.md was {change} on disk, {UNAPPROVED}")
        self._candidates[name] = approved

    def _approved_texts(self, name: str) -> list[str]:
        """Return what may be in force without a new approval. A bank with the default follows it through upgrades."""
        latest = self._latest.get(name)
        if latest is None or latest.is_default:
            return [files.shipped(name)]
        return list(dict.fromkeys([latest.text, files.shipped(name)]))

    def _read_first_valid_texts(self) -> Rulebook:
        """Read the preferred texts, and drop one at a time until the rest are valid."""
        while True:
            preferred = {name: texts[0] for name, texts in self._candidates.items()}
            try:
                return _read_texts(preferred)
            except PolicyError as error:
                culprit = self._policy_at_fault(error)
                cause = str(error)
                if culprit != error.policy:
                    cause = f"it does not fit {error.policy}.md ({error})"
                self._problems.append(f"{culprit}.md, {cause}. {FALLBACK}")
                del self._candidates[culprit][0]

    def _policy_at_fault(self, error: PolicyError) -> str:
        """Return the policy whose text must go. One that was valid until another changed is not the one at fault."""
        suspects = [name for name in (error.policy, *REFERRED_TO) if len(self._candidates[name]) > 1]
        for name in suspects:
            if not self._is_latest_version(name, self._candidates[name][0]):
                return name
        return suspects[0]


def _read_texts(texts: Mapping[str, str]) -> Rulebook:
    """Parse one text of each policy into a rulebook. Raises PolicyError."""
    former_fields = set()
    for schema_text in PolicyVersion.objects.filter(name=SCHEMA).values_list("text", flat=True):
        former_fields |= fields_named_in(schema_text)
    versions = {name: files.label_of(name, text) for name, text in texts.items()}
    return read_rulebook(texts, versions, former_fields)
