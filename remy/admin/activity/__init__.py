"""Provides the counts over time, for the page "Is it working?" and for compliance's answer statistics."""
