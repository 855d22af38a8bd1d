"""The window, with its actions, bars, docks and dialogs."""
