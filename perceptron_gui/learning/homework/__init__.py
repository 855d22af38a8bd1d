"""Setting and grading hand calculations, for any convention of the two-class perceptron."""
