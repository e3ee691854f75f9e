"""Finds what must never be stored. It starts at `screen`. The other modules find by rules what its model misses."""
