"""Shows an admin how each export is read, and suggests a mapping. No cell of a client leaves this package."""
