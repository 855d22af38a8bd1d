"""Tables in, points out, and back to CSV.

`read_table` gives a `Table`, `guess` chooses its label, features and classes, and `take` makes
the `Dataset`. pandas and the other heavy libraries are imported on first use.
"""

from .classes import order_classes
from .guessing import DataOptions, Guess, guess
from .names import find_columns
from .reading import parse_table, read_table
from .table import Table
from .taking import Choice, Taken, take
from .writing import write_points

__all__ = [
    "Choice",
    "DataOptions",
    "Guess",
    "Table",
    "Taken",
    "find_columns",
    "guess",
    "order_classes",
    "parse_table",
    "read_table",
    "take",
    "write_points",
]
