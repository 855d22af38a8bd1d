"""Setting and marking hand calculations, for any convention of the two-class perceptron."""
