"""Drafts the mail that follows a meeting. Its fixed phrases stand in the meetings policy."""
