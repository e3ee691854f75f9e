"""Reads mail.

`mime`, `mbox`, `msg` and `tnef` parse the formats into a `Mail`, which `items` turns into items. `signed` opens a
signature that encloses one. `replies` tells who says what in its body, with the help of `quote_headers` and
`signatures`.
"""
