"""Everything that is known about a client: how it is read, checked, stored and shown."""
