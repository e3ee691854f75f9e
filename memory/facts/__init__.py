"""Defines a fact and an item, and works out what follows from facts alone. Nothing here reads the database."""
