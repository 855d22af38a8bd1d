"""Reads and writes the app's files, without Qt. Start at `sources.py`, which opens any of them."""
