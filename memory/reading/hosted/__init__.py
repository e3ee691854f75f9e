"""Reading and comparing with a language model behind the bank's own endpoint."""
