"""Sets how long a fact's wording and its quote may be."""

TEXT_LIMIT = 300  # characters
QUOTE_LIMIT = 400  # characters
