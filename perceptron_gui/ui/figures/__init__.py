"""The pictures of a run, for the window and for exports alike."""
