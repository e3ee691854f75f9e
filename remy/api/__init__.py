"""The memory for the bank's other tools. REST and MCP are two doors to the same operations."""
