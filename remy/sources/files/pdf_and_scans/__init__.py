"""Reads what is laid out on pages: PDFs, scans and photos. See docs/scans.md."""
