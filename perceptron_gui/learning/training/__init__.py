"""The one training loop, the `problem` that it is given, and the `segment` that one call makes."""
