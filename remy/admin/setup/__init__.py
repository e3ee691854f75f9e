"""Leads an admin from an empty Remy to the first morning."""
