"""Reads mail.

`mime`, `mbox`, `msg` and `tnef` parse the formats into a `parsed_mail`, which `items` turns into items. `smime` opens a
signature that encloses one. `quoted_and_forwarded` tells who says what in its body, with the help of `quote_headers`
and `greeting_and_signature`.
"""
