"""The chat, in which an advisor types notes, queries and requests to forget."""
