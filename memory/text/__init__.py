"""Parses prose with patterns and word lists alone. Nothing here needs a model, the database or a policy."""
