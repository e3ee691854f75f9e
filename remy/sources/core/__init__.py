"""Reads the exports of the bank's core systems and turns them into facts.

`finding_files` finds the files, `csv_and_xlsx` reads their rows, and `older_or_cut_short` refuses a bad copy.
`column_types` types the values, with `text_cells`, `amount_cells` and `date_cells`. A `feed` holds what one file or
connection supplies, and `mirror_facts` makes the facts. The `crm_notes` are mined like mail.
"""
