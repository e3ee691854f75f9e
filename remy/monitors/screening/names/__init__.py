"""Matches the names of clients with those on sanctions and PEP lists. `matching.Index` is the way in."""
