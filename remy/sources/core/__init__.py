"""Reads the exports of the bank's core systems and turns them into facts.

`export_file_names_and_checks` finds the files, and `csv_and_xlsx` reads their rows. `column_types` types the values,
with `text_cells`, `amount_cells` and `date_cells`. `feeds` holds what each file or connection supplies, and
`mirror_facts` makes the facts. `notes` reads the CRM's contact notes, which are mined like mail.
"""
