"""Words a statement so that it reads well on a card. It starts at `statement_text`."""
