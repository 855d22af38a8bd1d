"""The strips above and below the plot."""
