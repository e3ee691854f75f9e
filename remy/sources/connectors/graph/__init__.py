"""Reads Microsoft 365 through Graph. `connection` is the way in. See docs/microsoft-365.md."""
