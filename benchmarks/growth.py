"""Every rule, view, export and command, at a usual size and at ten times that."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from perceptron_gui import Perceptron
from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.files.tables import write_points
from perceptron_gui.learning.settings import SPECS

from .measure import Row, command, medians, noisy, once, shown
from .stage import Stage

HEADING = ("Work", "1,000 points", "10,000 points", "Ratio")
_VIEWS: dict[str, dict[str, Any]] = {
    "by epoch": {},
    "by update": {"unit": "update"},
    "hulls and proof": {"shown": {"hulls", "proof"}, "wrong": 0},
    "own line": {"shown": {"own-line"}, "own_line": (-1, -1, 1, 1)},
    "pocket rule": {"rule": "pocket"},
    "lifted": {"lift": "quadratic"},
    "3-D": {"shown": {"space"}, "lift": "radius"},
    "20 features": {"width": 20},
    "20 features, a slice": {"width": 20, "slice": (0, 1)},
    "Adaline": {"learner": "adaline"},
    "logistic": {"learner": "logistic"},
    "batch, by sample": {"batch": 10, "unit": "sample"},
    "argmax": {"multiclass": "argmax"},
    "hidden layer": {"hidden": 4, "shown": {"hidden"}},
    **{
        f"{name} panel": {"shown": {name}}
        for name in ("table", "neuron", "weights", "convergence", "confusion", "losses")
    },
}
_COMMANDS = [
    "train",
    "train --compare",
    "check",
    *(f"export -o a.{ending}" for ending in ("png", "svg", "pdf", "gif", "mp4", "csv", "json")),
    "export -o a.csv --steps",
    "export -o a.csv --steps --step-by sample --epochs 2",
    "export -o a.png --learner logistic --figure weights",
    "train --kernel rbf",
    "check --multiclass argmax",
    "train --hidden 4",
    "export -o a.html",
    "export -o a.pdf --slides",
]


def rows() -> Iterator[Row]:
    stage = Stage()
    for name, options in _VIEWS.items():
        yield _both(f"Frame: {name}", partial(_frame, stage, **options))
    stage.close()
    for rule in SPECS["rule"].choices:
        yield _both(f"`fit`, 100 epochs: {rule}", partial(_fit, rule))
    for line in _COMMANDS:
        yield _both(f"`{line}`", partial(_command, line))


def _both(name: str, time_at: Callable[[int], float]) -> Row:
    usual, larger = time_at(1000), time_at(10_000)
    return name, shown(usual), shown(larger), f"{larger / usual:.1f}"


def _frame(stage: Stage, count: int, width: int = 2, wrong: float = 0.02, **options: Any) -> float:
    view = {name: options.pop(name) for name in list(options) if name not in SPECS}
    view["shown"] = frozenset({"verdict", *view.get("shown", ())})
    stage.show(noisy(count, width, wrong), View(**view), epochs=50, all_epochs=True, **options)
    return statistics.median(stage.frames(50))


def _fit(rule: str, count: int) -> float:
    dataset = noisy(count)
    fit = partial(Perceptron(rule=rule, epochs=100).fit, dataset.points, dataset.labels)
    return medians(fit, repeats=3)[0]


def _command(line: str, count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        write_points(noisy(count), Path(folder, "in.csv"))
        name, *options = line.split()
        return once(partial(command, folder, name, "in.csv", "--epochs=20", *options))
