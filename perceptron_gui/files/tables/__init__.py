"""Reads tables, guesses their columns, and writes points back to CSV."""

from perceptron_gui.files.tables.guessing import ColumnGuess, DataOptions, Doubt, guess_columns
from perceptron_gui.files.tables.names import find_columns
from perceptron_gui.files.tables.points import ColumnChoice, ExtractedPoints, extract_points
from perceptron_gui.files.tables.reading import parse_table, read_table
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.writing import write_points

__all__ = [
    "ColumnChoice",
    "ColumnGuess",
    "DataOptions",
    "Doubt",
    "ExtractedPoints",
    "Table",
    "extract_points",
    "find_columns",
    "guess_columns",
    "parse_table",
    "read_table",
    "write_points",
]
