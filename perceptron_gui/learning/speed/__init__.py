"""What makes training fast. Nothing here changes a result, so a first reading can skip it all."""
