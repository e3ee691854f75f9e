"""Reads mail.

`eml` and `mbox`, and the formats in the package `outlook`, give a `parsed_mail`, which `mail_to_items` turns into
items. `smime` opens a signature that encloses a mail. `quoted_and_forwarded` tells who says what in a body, with the
help of `quote_headers` and `greeting_and_signature`.
"""
