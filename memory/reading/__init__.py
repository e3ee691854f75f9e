"""Reads, screens and compares text. The rest of Remy starts at `reader.Reader`."""
