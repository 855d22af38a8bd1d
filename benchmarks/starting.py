"""Work as people meet it, in a new process: the window's start, a script and a command."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from perceptron_gui.files.tables import write_points
from perceptron_gui.learning.data.dataset import Dataset, labels_of

from . import measure
from .measure import Row, faster, medians, no_slower, noisy

HEADING = measure.HEADING
_OURS = "from perceptron_gui import Perceptron; model = Perceptron(epochs=20, all_epochs=True)"
_PEER = (
    "from sklearn.linear_model import Perceptron\n"
    "model = Perceptron(max_iter=20, tol=None, shuffle=False)"
)
_FIT = """
import time, numpy
X = numpy.random.normal(size=({count}, 2))
y = numpy.where(X.sum(axis=1) > 0.3, 1, -1)
y[::50] *= -1
start = time.perf_counter()
model.fit(X, y)
print(time.perf_counter() - start)
"""
_QUIT_AFTER_PAINTING = """
import os
def quit_after_painting(widget):
    from PySide6.QtCore import QTimer
    paint = widget.paintEvent
    widget.paintEvent = lambda *event: (paint(*event), QTimer.singleShot(0, lambda: os._exit(0)))[0]
"""
# The canvas is imported no sooner than the program itself would import it.
_OUR_WINDOW = """
from perceptron_gui.cli import start
from perceptron_gui.ui import display
def require_qt(window, check=display.require_qt):
    check(window)
    from perceptron_gui.ui.canvas.canvas import Canvas
    quit_after_painting(Canvas)
display.require_qt = require_qt
start()
"""
_BARE_WINDOW = """
import pyqtgraph
quit_after_painting(pyqtgraph.PlotWidget)
app, plot = pyqtgraph.mkQApp(), pyqtgraph.PlotWidget()
plot.resize(1280, 720)
plot.show()
app.exec()
"""


def rows() -> Iterator[Row]:
    starts = (
        partial(subprocess.run, [sys.executable, "-c", _QUIT_AFTER_PAINTING + code], check=True)
        for code in (_OUR_WINDOW, _BARE_WINDOW)
    )
    times = medians(*starts, repeats=9)
    yield no_slower("Start to first paint, against bare pyqtgraph", *times, 1.25)
    _fit_in_new_process(_OURS, 10**6)  # fills the compiler's cache, as any first use does
    for count in (100, 12_000, 10**6):
        firsts = (
            statistics.median(_fit_in_new_process(code, count) for _ in range(3))
            for code in (_OURS, _PEER)
        )
        yield faster(f"The first fit, {count:,}×2", *firsts, 2)
    for count in (100, 12_000, 30_000, 10**6):
        scripts = (partial(_fit_in_new_process, code, count) for code in (_OURS, _PEER))
        times = medians(*scripts, repeats=3)
        yield no_slower(f"A script that imports and fits once, {count:,}×2", *times, 1.5)
    with tempfile.TemporaryDirectory() as folder:
        write_points(noisy(20_000), Path(folder, "in.csv"))
        lines = (("train", "in.csv", option) for option in ("--json", "--rule=pocket", "--compare"))
        commands = (partial(measure.command, folder, *line) for line in lines)
        classic, pocket, compare = medians(*commands, repeats=1)
    yield no_slower("`train --rule pocket` against classic, 20,000 rows", pocket, classic, 3)
    yield no_slower("`train --compare` against classic, 20,000 rows", compare, classic, 3)
    yield _compare_ten_classes()


def _compare_ten_classes() -> Row:
    """Ten clouds that overlap, so that the pocket rule has many updates to check."""
    random, classes = np.random.default_rng(), np.arange(1000) % 10
    points = random.normal(0, 2, (10, 2))[classes] + random.normal(size=(1000, 2))
    dataset = Dataset(points, labels_of(classes), class_names=tuple("ABCDEFGHIJ"))
    with tempfile.TemporaryDirectory() as folder:
        write_points(dataset, Path(folder, "in.csv"))
        train = partial(measure.command, folder, "train", "in.csv", "--multiclass=argmax", "--json")
        times = medians(partial(train, "--compare"), train, repeats=3)
    return no_slower("`train --compare` against argmax, ten classes, 1,000 rows", *times, 3)


def _fit_in_new_process(code: str, count: int) -> float:
    script = code + _FIT.format(count=count)
    return float(subprocess.check_output([sys.executable, "-c", script]))
