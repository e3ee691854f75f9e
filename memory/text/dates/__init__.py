"""Finds dates in prose. It starts at `finding`. Words that only one set of rules needs stand with those rules."""
