"""Reads sanctions and PEP lists, with a module for each publisher. `list_formats.read_lists` is the way in."""
