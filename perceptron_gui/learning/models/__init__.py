"""What scores a point, given the weights."""
