"""Finds which of an item's phrases together state one fact. It starts at `finding_facts`."""
