from django import template
from django.utils.dateformat import format as format_date

from memory.facts.values import When

register = template.Library()


@register.filter
def when(value: When) -> str:
    """As precise as it was said: 2027, March 2027 or 31 Mar 2027."""
    return format_date(value.last_day, "j M Y" if value.day else "F Y" if value.month else "Y")


@register.filter
def label(name: str) -> str:
    return name.replace("_", " ").capitalize()
