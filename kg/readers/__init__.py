"""Readers: a file a format. `read` picks one by content."""
