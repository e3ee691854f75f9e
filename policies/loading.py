"""The rules in force, read again as soon as one of the bank's files changes.

Of each policy that is the bank's copy; if that is broken, the last valid one; failing both, the default.
Where the bank requires a second approver, a change on disk is only a draft.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from policies import files
from policies.markdown import PolicyError, parse
from policies.models import PolicyVersion
from policies.rulebook import SCHEMA, TITLES, Rulebook, read_rulebook
from policies.rules.governance import read_governance_policy
from policies.rules.schema_reader import fields_named_in

GOVERNANCE = "governance-policy"
FALLBACK = "The last valid version stays in force."

UNAPPROVED = "without the two people that a change needs. The last approved version stays in force."


def rulebook() -> Rulebook:
    rules = _load(files.signature())
    if rules.unapproved and _is_overtaken(rules):
        _load.cache_clear()
        return _load(files.signature())
    return rules


def drafted(name: str, text: str) -> Rulebook:
    """The rules as they would be with this text. Raises PolicyError."""
    return _read({**rulebook().texts, name: text})


@lru_cache(maxsize=1)
def _load(_signature: object) -> Rulebook:
    # Before the files: a text that is being published is then never taken for an older one come back.
    latest = PolicyVersion.latest()
    problems = list(files.misnamed())
    options = {name: _options(name, latest.get(name), problems) for name in TITLES}
    unapproved = []
    if _needs_two_people(latest):
        for name in TITLES:
            if name in latest and options[name][0] == latest[name].text:
                continue
            approved = _approved_texts(name, latest.get(name))
            if options[name][0] != approved[0]:
                unapproved.append(name)
                change = "changed" if files.copies_of(name) else "deleted"
                problems.append(f"{name}.md was {change} on disk, {UNAPPROVED}")
            options[name] = approved

    def is_untried(name: str) -> bool:
        return len(options[name]) > 1 and (name not in latest or options[name][0] != latest[name].text)

    while True:
        try:
            rules = _read({name: texts[0] for name, texts in options.items()})
            break
        except PolicyError as error:
            # A policy that was valid until another changed is not the one at fault.
            suspects = [error.policy, SCHEMA, "exclusion-policy"]
            culprit = min((name for name in suspects if options[name][1:]), key=lambda name: not is_untried(name))
            cause = error if culprit == error.policy else f"it does not fit {error.policy}.md ({error})"
            problems.append(f"{culprit}.md, {cause}. {FALLBACK}")
            del options[culprit][0]

    for name, text in rules.texts.items():
        if name not in latest or latest[name].text != text:
            PolicyVersion.found(name, text, after=latest.get(name))
    return replace(rules, problems=tuple(problems), unapproved=tuple(unapproved))


def _needs_two_people(latest: Mapping[str, PolicyVersion]) -> bool:
    """Go by the recorded version, since the file that would lift the rule needs approval too."""
    if GOVERNANCE not in latest:
        return False
    return read_governance_policy(parse(latest[GOVERNANCE].text)).second_approver == "required"


def _approved_texts(name: str, latest: PolicyVersion | None) -> list[str]:
    """Return what may be in force without a new approval. A bank that has the default follows it through upgrades."""
    if latest is None or latest.is_default:
        return [files.shipped(name)]
    return list(dict.fromkeys([latest.text, files.shipped(name)]))


def _is_overtaken(rules: Rulebook) -> bool:
    """Return whether a text has been approved since. Its file is written a moment before its approval is committed."""
    for name in rules.unapproved:
        labels = PolicyVersion.objects.filter(name=name).order_by("number").values_list("label", flat=True)
        if labels.last() != rules.versions[name]:
            return True
    return False


def _options(name: str, latest: PolicyVersion | None, problems: list[str]) -> list[str]:
    texts = []
    for path in files.copies_of(name)[:1]:
        try:
            texts.append(path.read_text(encoding="utf-8-sig"))
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not saved as UTF-8"
            problems.append(f"{name}.md cannot be read: {cause}. {FALLBACK}")
        texts += [latest.text] if latest and not latest.is_default else []
    return list(dict.fromkeys([*texts, files.shipped(name)]))


def _read(texts: Mapping[str, str]) -> Rulebook:
    schemas = PolicyVersion.objects.filter(name=SCHEMA).values_list("text", flat=True)
    versions = {name: files.label_of(name, text) for name, text in texts.items()}
    return read_rulebook(texts, versions, former_fields={field for text in schemas for field in fields_named_in(text)})
