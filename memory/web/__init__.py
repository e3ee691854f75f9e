"""Parts of web pages that the views of several packages share. It has no view of its own."""
