"""Fills a statement's amount, date and cells from its words."""
