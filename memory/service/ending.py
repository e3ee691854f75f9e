"""These are the earlier names, which the removal and restore modules still import."""

from memory.service.facts import drop_shared_quotes, retract_source

__all__ = ["drop_shared_quotes", "retract_source"]
