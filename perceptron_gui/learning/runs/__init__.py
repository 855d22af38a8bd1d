"""A whole run, joined from segments of training, and its frames. Start with `run`."""
