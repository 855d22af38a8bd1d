"""Homework on disk: a set of exercises, and the students' answers to it."""
