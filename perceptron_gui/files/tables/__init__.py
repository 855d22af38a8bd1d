"""Tables in, points out, and back to CSV.

1. `read_table` (reading.py) gives a `Table`. It gets the `Text`, chooses a `Layout` on the first
   lines (dialect.py, header.py), and parses the rest by that (parsing.py).
2. `guess` (guessing.py) chooses the label (label.py), the features (features.py) and the classes,
   and says where it is in doubt.
3. `take` (taking.py) makes the `Dataset`.

pandas and the other heavy libraries are imported on first use.
"""

from perceptron_gui.files.tables.guessing import DataOptions, Doubt, Guess, guess
from perceptron_gui.files.tables.names import find_columns
from perceptron_gui.files.tables.reading import parse_table, read_table
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.taking import Choice, Taken, take
from perceptron_gui.files.tables.writing import write_points

__all__ = [
    "Choice",
    "DataOptions",
    "Doubt",
    "Guess",
    "Table",
    "Taken",
    "find_columns",
    "guess",
    "parse_table",
    "read_table",
    "take",
    "write_points",
]
