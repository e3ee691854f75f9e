"""Turns the tagger's judgement of an item into statements. It starts at `builtin`."""
