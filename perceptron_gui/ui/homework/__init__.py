"""Practising, setting and marking homework in the window."""
