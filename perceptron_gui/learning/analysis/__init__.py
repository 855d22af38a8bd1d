"""What can be said of a problem or a run, beyond its weights."""
