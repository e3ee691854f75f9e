"""These are the earlier names, which the removal and restore modules still import."""

from memory.service.clients import clean_reference as checked

__all__ = ["checked"]
