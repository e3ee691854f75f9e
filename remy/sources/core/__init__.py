"""Reads the exports of the bank's core systems and turns them into facts.

`exports` finds the files. `tables`, with `workbook` for xlsx, reads their rows. `columns` and `cells` type the values.
`feeds` holds what each file or connection supplies, and `mirror` makes the facts. `notes` reads the CRM's
contact notes, which are mined like mail.
"""
