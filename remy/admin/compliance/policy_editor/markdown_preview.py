"""Renders a policy's Markdown for a page."""

import re

import markdown
import nh3
from django.utils.safestring import SafeString, mark_safe

FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)  # from a first line "---" to the next


def as_html(policy: str) -> SafeString:
    """Return the policy as HTML, without scripts, attributes that act, or images, which would be fetched from afar."""
    html = markdown.markdown(FRONT_MATTER.sub("", policy), extensions=["tables", "fenced_code"])
    return mark_safe(nh3.clean(html, tags=nh3.ALLOWED_TAGS - {"img"}))
