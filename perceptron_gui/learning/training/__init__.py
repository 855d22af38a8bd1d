"""The one loop, and the runs and frames that it makes."""
