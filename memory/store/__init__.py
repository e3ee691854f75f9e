"""The store keeps a client's memory in the database and in their folder. Only the write service may import it."""
