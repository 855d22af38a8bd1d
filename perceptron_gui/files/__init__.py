"""Tables, lessons and examples. No Qt."""
