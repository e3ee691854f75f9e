"""Provides the pages on which an admin manages people. They show how many clients someone has, and never which."""
