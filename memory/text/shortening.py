"""Cuts a text to a length."""


def shorten(text: str, limit: int) -> str:
    """Return the text cut to the limit, at a space and with an ellipsis."""
    if len(text) <= limit:
        return text
    return text[: limit - 1].rsplit(" ", 1)[0] + "…"
