"""The list of an advisor's clients."""
