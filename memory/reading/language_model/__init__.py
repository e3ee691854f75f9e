"""Reads and compares with a language model behind the bank's own endpoint."""
