"""Reads a mailbox by IMAP. Folders are opened read-only and bodies peeked at, so nothing is marked as read."""
