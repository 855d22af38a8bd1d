"""The largest input that the product takes."""

from perceptron_gui.learning.errors import InputError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
MAX_FILE_BYTES = 10**9
MAX_EPOCHS = 10_000_000
MAX_KERNEL_ROWS = 20_000
MAX_CLASSES = 10
MAX_HIDDEN_UNITS = 8
MAX_VALUE = 1e100
MAX_SEED = 2**32 - 1


def check_size(rows: int, columns: int) -> None:
    """Refuse a table past a limit, and name the limit."""
    for size, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(f"The data has more than {limit:,} {what}, which is the limit.")
