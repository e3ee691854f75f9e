"""Finds mail addresses in a text, and knows the public providers at which anyone can have one."""

import re

from memory.text.digests_and_ids import digest

ADDRESS = re.compile(r"[^\s,;<>]+@[^\s,;<>]+")
ADDRESS_MARK = "address"  # the kind of source under which the mining log keeps the mark of one
# Anyone can have an address here, so the domain says nothing about its owner.
PROVIDER = re.compile(
    r"(?:aol|bluemail|bluewin|free|freenet|gmail|gmx|googlemail|hispeed|hotmail|icloud|libero|live|mac|mail|me|msn"
    r"|orange|outlook|pm|posteo|proton|protonmail|sunrise|t-online|virgilio|wanadoo|web|yahoo|ymail)\.(?:co\.)?\w+"
)


def addresses_in(text: str) -> list[str]:
    """Return the mail addresses in a text, in lower case."""
    return ADDRESS.findall(text.lower())


def mark_of(address: str) -> str:
    """Return what is kept of an erased client's address: enough to know it again, but not to read it."""
    return digest("address", address)[:40]


def domain_of(address: str) -> str:
    return address.lower().rpartition("@")[2]


def is_at_a_provider(address: str) -> bool:
    """Return whether the address is at a public mail provider."""
    return bool(PROVIDER.fullmatch(domain_of(address)))
