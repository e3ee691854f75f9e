"""Reads mail.

`mime`, `mbox` and `msg` parse the formats into a `Mail`, which `items` turns into items. `replies` tells who says what
in its body, with the help of `quote_headers` and `signatures`.
"""
