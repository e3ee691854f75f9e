"""Reads a question with the encoder: what it asks about, whom it names, and which facts answer it."""
