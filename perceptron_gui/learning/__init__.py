"""The mathematics: numpy in, numpy out. No Qt and no files."""
