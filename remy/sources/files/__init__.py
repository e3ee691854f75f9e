"""Reads mail, calendars, chats, transcripts and documents as items. `formats` is the way in. See docs/files.md."""
