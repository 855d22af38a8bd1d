"""Lines in the plane of two features, and a target line with the true error against it."""
