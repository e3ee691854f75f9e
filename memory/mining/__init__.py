"""Turns items into candidate facts: who sent each, whose it is, and what is new in it. It starts at `pipeline`."""
