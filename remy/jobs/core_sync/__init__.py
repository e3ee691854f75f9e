"""Syncs an advisor's clients from the core systems.

`sync` has the steps. It gets the tables from `files_and_connections`, decides whose client is whose with
`client_master`, leaves out the `reused_ids`, and holds back what `suspect_values` finds.
"""
