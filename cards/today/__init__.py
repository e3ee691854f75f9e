"""The page Today, with a module for each of its parts. Its cards are a list like the others in `cards.views`."""
