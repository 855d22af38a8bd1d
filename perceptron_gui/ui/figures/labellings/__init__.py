"""What a line can do: the labellings of the points on screen, as small pictures."""
