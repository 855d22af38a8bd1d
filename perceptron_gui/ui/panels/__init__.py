"""The widgets around the plot."""
