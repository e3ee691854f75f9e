"""The web pages of the dashboard, the lists of cards and the chat."""
