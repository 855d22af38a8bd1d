"""Lessons: what one holds, its JSON file, and folders of them, such as the examples."""
