"""The source view: the original of an item, read live, beside what Remy took from it."""
