"""The template tags of the cards."""
