"""The quick search for a proof, in floating point."""
