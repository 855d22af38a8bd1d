"""The plot as a widget: its painting, its animations and the mouse."""
