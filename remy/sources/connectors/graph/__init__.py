"""Reads Microsoft 365 through Graph. See docs/microsoft-365.md."""
