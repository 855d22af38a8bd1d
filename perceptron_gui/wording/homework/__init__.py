"""What exercises, practice and marking say, and how answers are read."""
