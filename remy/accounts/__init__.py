"""Manages users, their roles and their sign-in."""
