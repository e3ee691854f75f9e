"""Which text of a policy file is in force: the bank's copy, else its last valid one, else the shipped default."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from django.conf import settings

from policies.document import PolicyError, Section, parse
from policies.models import PolicyVersion

T = TypeVar("T")
SHIPPED = Path(__file__).parent / "client-wiki-policies"


def bank_folder() -> Path:
    return Path(settings.REMY_HOME, "kb", "client-wiki-policies")


def signature() -> tuple[object, ...]:
    """Changes whenever one of the bank's files does."""
    stats = ((path, path.stat()) for path in sorted(bank_folder().rglob("*.md")))
    return tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in stats)


@dataclass(frozen=True)
class PolicyFile:
    name: str
    text: str
    shipped: bool

    @property
    def version(self) -> str:
        return f"{'shipped' if self.shipped else 'bank'}-{hashlib.sha256(self.text.encode()).hexdigest()[:8]}"


@dataclass
class Shelf:
    """Reads policy files, and remembers which text it used and which it had to pass over."""

    files: dict[str, PolicyFile] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def read(self, name: str, reader: Callable[[Section], T]) -> T:
        # A policy counts beside SKILL.md too, which is where people tend to drop it.
        places = (bank_folder() / name, bank_folder() / Path(name).name)
        if own := next((path for path in places if path.is_file()), None):
            last_valid = PolicyVersion.objects.filter(name=name).order_by("pk").last()
            try:
                text = own.read_text(encoding="utf-8-sig")
                rules = self._use(PolicyFile(name, text, shipped=False), reader)
            except (PolicyError, OSError, UnicodeError) as error:
                cause = "it is not saved as UTF-8" if isinstance(error, UnicodeError) else error
                self.problems.append(f"{own.name}, {cause}. The last valid version stays in force.")
                if last_valid:
                    try:
                        return self._use(PolicyFile(name, last_valid.text, shipped=False), reader)
                    except PolicyError:
                        pass  # it was valid under another schema
            else:
                if not last_valid or last_valid.text != text:
                    PolicyVersion.objects.create(name=name, text=text)
                return rules
        default = SHIPPED / name
        text = default.read_text(encoding="utf-8") if default.exists() else ""
        return self._use(PolicyFile(name, text, shipped=True), reader)

    def _use(self, file: PolicyFile, reader: Callable[[Section], T]) -> T:
        rules = reader(parse(file.text))
        self.files[file.name] = file
        return rules
