"""Serves the memory to the bank's other tools. REST and MCP offer the same operations."""
