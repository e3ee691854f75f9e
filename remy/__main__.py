"""Lets `python -m remy` stand in for the `remy` command."""

from remy.cli import main

main()
