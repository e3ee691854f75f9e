"""Gives each action its keyboard shortcut, for its buttons and for the list of shortcuts alike.

The keys that answer a card stand in the conflict policy. Those that move about a list are in `static/keyboard.js`.
"""

from typing import NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString


class Shortcut(NamedTuple):
    """A shortcut is one key, with its line in the list of shortcuts."""

    key: str
    description: str


SHORTCUTS = {
    "edit": Shortcut("e", "Edit before saving"),
    "open source": Shortcut("o", "Open the mail or note that it came from"),
    "wrong client": Shortcut("m", "Wrong client"),
    "never store": Shortcut("n", "Never store: remove it for good"),
    "later": Shortcut("h", "Later"),
    "undo": Shortcut("z", "Undo the last answer"),
    "search": Shortcut("/", "Search or ask"),
}

register = template.Library()


@register.simple_tag
def shortcut(action: str) -> SafeString:
    """Return the attributes that give a control the key of this action."""
    return format_html('data-key="{0}" aria-keyshortcuts="{0}"', SHORTCUTS[action].key)


@register.simple_tag
def key_for(action: str) -> str:
    """Return the key of this action as a keyboard labels it."""
    return SHORTCUTS[action].key.upper()


@register.simple_tag
def all_shortcuts() -> list[Shortcut]:
    """Return the shortcuts in the order in which they are listed."""
    return list(SHORTCUTS.values())
