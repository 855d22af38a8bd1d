"""The whole picture: the caption, the count, the plot, the open figures and the arithmetic."""
