"""Reads Outlook's own formats, `msg` and `winmail`. Both hold the properties that `mapi` names."""
