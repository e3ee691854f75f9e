"""The web pages of the cards and the tasks. Today and the chat have packages of their own."""
