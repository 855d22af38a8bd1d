r"""Reads tables, guesses their columns, and writes points back to CSV.

1. `read_table` (reading.py) gives a `Table`. It opens the file (text.py, workbook.py), guesses
   the layout from the first lines (dialect.py, layout.py), and parses the rest (parsing.py).
2. `guess_columns` (guessing.py) chooses the label (label_guessing.py), the features (features.py)
   and the classes, and says where it is in doubt.
3. `extract_points` (points.py) makes the `Dataset`.

Data in several files is read by part_reading.py, and made one table by joining.py and
label_file.py, before step 2.

>>> from perceptron_gui.files.tables import extract_points, guess_columns, parse_table
>>> table = parse_table("height;weight;pet\n0,3;4;cat\n0,6;25;dog")
>>> dataset = extract_points(table, guess_columns(table).choice).dataset
>>> dataset.points.tolist(), dataset.class_names
([[0.3, 4.0], [0.6, 25.0]], ('cat', 'dog'))

Each of these names is imported on first use, as pandas is, so the window starts without them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from perceptron_gui.files.tables.guessing import ColumnGuess, Doubt, guess_columns
    from perceptron_gui.files.tables.names import find_columns
    from perceptron_gui.files.tables.options import DataOptions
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


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in ("options", "names", "points", "guessing", "reading", "writing"):
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
