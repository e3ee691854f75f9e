"""The web pages of the clients and their facts. Only `memory.urls` imports them."""
