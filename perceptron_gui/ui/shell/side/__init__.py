"""The column beside the plot: the results and the settings."""
