"""The plot in the middle of the window: its painting, its animations and the mouse."""
