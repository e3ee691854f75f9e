"""Provides the pages of those who run Remy, and of those who oversee it."""
