"""Provides the pages on which an admin sets up the live sources, the sanctions lists and the language model."""
