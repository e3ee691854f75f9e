"""Typed queries: what can be asked of a book, how a question becomes one, and how it is answered."""
