"""What floats leave in doubt, settled without rounding."""
