"""Compares a new fact with those on file. It starts at `nearest_facts`."""
