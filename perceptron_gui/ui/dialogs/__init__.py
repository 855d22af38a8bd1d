"""The window's dialogs, a file for each. `dialog.py` has what they share."""
