"""Reads mail, calendars, chats, transcripts and documents as items. `accepted_formats` is the way in.

See docs/files.md.
"""
