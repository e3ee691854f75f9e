"""Finds the open items that "look done": `claims` finds what a sent mail says is done, and `matching` which item."""
