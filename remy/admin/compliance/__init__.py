"""Provides the admin's pages for compliance and security."""
