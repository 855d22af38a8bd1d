"""Reading a large table, and writing exports."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas

from perceptron_gui.files.sources import Source, open_source
from perceptron_gui.files.tables import write_points

from . import measure
from .measure import Row, command, medians, no_slower, noisy, once, row, within

HEADING = measure.HEADING


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        table, pdf = Path(folder, "in.csv"), Path(folder, "a.pdf")
        write_points(noisy(10**6), table)
        ours, on_all_cores, on_one = medians(
            lambda: open_source(Source(table)),
            lambda: pandas.read_csv(table),
            lambda: _read_on_one_core(table),
        )
        yield no_slower("Opening a 1,000,000×3 CSV, against pandas", ours, on_all_cores, 2)
        yield no_slower("The same, against pandas on one core", ours, on_one, 2)

        write_points(noisy(1000), table)
        seconds = once(partial(command, folder, "export", table.name, "--steps", "-o", pdf.name))
        yield within("A PDF of 1,000 steps at 1,000 points", seconds, 6.3)
        megabytes = pdf.stat().st_size / 1e6
        yield row("Its size", f"{megabytes:.1f} MB", "", "", "< 17 MB", megabytes < 17)

        seconds = once(partial(command, folder, "exercises", "--count=100", "-o", "set"))
        yield within("A hundred exercises, with their printed pages", seconds, 5)


def _read_on_one_core(table: Path) -> None:
    """pandas uses several cores only for a path, and then it can't report progress or stop."""
    with table.open("rb") as file:
        pandas.read_csv(file)
