"""Draw or load points and watch a perceptron learn."""
