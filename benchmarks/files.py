"""Reading a large table, and writing a film."""

import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

import pandas
from matplotlib.animation import FuncAnimation, PillowWriter

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.sources import Source, open_source
from perceptron_gui.learning.progress import unwatched
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.run import Run
from perceptron_gui.ui.export import Request, export_file

from . import measure
from .measure import Row, faster, medians, no_slower, noisy
from .stage import mlxtend_painter

HEADING = measure.HEADING


def rows() -> Iterator[Row]:
    warnings.filterwarnings("ignore", ".*float_precision")
    with tempfile.TemporaryDirectory() as name:
        table, film, dataset = Path(name, "a.csv"), Path(name, "a.gif"), noisy(10**6)
        pandas.DataFrame(dataset.points, columns=["a", "b"]).assign(label=dataset.labels).to_csv(
            table, index=False
        )
        times = medians(
            lambda: open_source(Source(table)),
            lambda: pandas.read_csv(table, float_precision="round_trip"),
        )
        yield no_slower("Opening a 1,000,000×3 CSV, against pandas", *times, 1.3)

        lesson, request = Lesson(noisy(200), Settings(epochs=99)), Request(film)
        figure, paint = mlxtend_painter(lesson.dataset, request.size)
        times = medians(
            lambda: export_file(lesson, Run(lesson.problem()), request, unwatched),
            lambda: FuncAnimation(figure, paint, 100).save(film, PillowWriter(), dpi=100),
            repeats=1,
        )
        yield faster("A 100-frame GIF at 1280×720, against mlxtend", *times, 10)
