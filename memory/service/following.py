"""These are the earlier names, which the removal and restore modules still import."""

from memory.service.handover import follow_client

__all__ = ["follow_client"]
