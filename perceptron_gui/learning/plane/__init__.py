"""Lines and outlines in two dimensions, and the target that labels points there."""
