"""The rules in force, read again as soon as one of the bank's files changes.

Of each policy that is the bank's copy; if that is broken, the last valid one; failing both, the default.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from policies import files
from policies.document import PolicyError
from policies.models import PolicyVersion
from policies.rulebook import SCHEMA, TITLES, Rulebook, read_rulebook
from policies.schema_reader import fields_named_in

FALLBACK = "The last valid version stays in force."


def rulebook() -> Rulebook:
    return _load(files.signature())


def drafted(name: str, text: str) -> Rulebook:
    """The rules as they would be with this text. Raises PolicyError."""
    return _read({**rulebook().texts, name: text})


@lru_cache(maxsize=1)
def _load(_signature: object) -> Rulebook:
    # Before the files: a text that is being published is then never taken for an older one come back.
    latest = PolicyVersion.latest()
    problems = list(files.misnamed())
    options = {name: _options(name, latest.get(name), problems) for name in TITLES}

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
    return replace(rules, problems=tuple(problems))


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
