"""A restore rebuilds the rows from the folders. The `ledger` sees to it that nothing removed or decided is undone."""
