"""Compares a new fact with those on file. It starts at `compare_with_nearest_facts`."""
