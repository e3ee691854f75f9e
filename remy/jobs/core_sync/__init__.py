"""Syncs an advisor's clients from the core systems.

`sync` has the steps. It gets the tables from `files_and_connections`, decides whose client is whose with
`client_master`, reports `unknown_and_misspelt_ids`, leaves out `reused_ids`, and holds back what
`suspect_values` finds. On the page of `identify`, a person says whom a reused id means.
"""
