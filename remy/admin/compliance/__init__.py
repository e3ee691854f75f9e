"""The admin's screens for compliance and security."""
