"""The points, and what happens to them before training."""
