"""The plot: layers painted in pixels, for the window and for exports alike."""
