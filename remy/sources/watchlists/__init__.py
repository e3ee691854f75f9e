"""Reads sanctions and PEP lists, with a module for each publisher. `reader.read_lists` is the way in."""
