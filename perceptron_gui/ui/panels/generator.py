"""The Generate panel, which makes up points."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSlider

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.experiments import random_task
from perceptron_gui.learning.generators import (
    MANY_CLASS_SHAPES,
    MAX_GAP,
    MAX_NOISE,
    SHAPES,
    generate,
    generate_many,
)
from perceptron_gui.learning.geometry.target import Target
from perceptron_gui.ui.figures.drawing.viewport import EMPTY
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import button, column, combo, label, slider

_TARGET = "target"
_SHAPES = {**SHAPES, _TARGET: "Random target line"}
_NOTCHES: dict[str, list[float]] = {
    "count": [4, 6, *(m * 10**p for p in range(1, 6) for m in (1, 2, 4, 6)), 1_000_000],
    "gap": [notch / 20 for notch in range(int(20 * MAX_GAP) + 1)],
    "noise": [notch / 20 for notch in range(int(20 * MAX_NOISE) + 1)],
    "seed": list(range(100)),
}


class GeneratorPanel(Panel):
    """Replaces the lesson's points whenever a shape is chosen or a slider is moved."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.run_changed)
        self._values: dict[str, float] = {"count": 60, "gap": 1.0, "noise": 0.0, "seed": 0}
        self._shape = combo("Shape", _SHAPES, lambda _: self._generate())
        self._readouts = {name: label(wrap=False) for name in _NOTCHES}
        self._sliders: dict[str, QSlider] = {}
        grid = QGridLayout()
        for place, (name, notches) in enumerate(_NOTCHES.items()):
            control = slider(name.capitalize(), len(notches) - 1, partial(self._slide, name))
            self._sliders[name] = control
            control.setValue(notches.index(self._values[name]))
            self._readouts[name].setMinimumWidth(self.fontMetrics().horizontalAdvance("1,000,000"))
            grid.addWidget(label(name.capitalize(), wrap=False), place, 0)
            grid.addWidget(control, place, 1)
            grid.addWidget(self._readouts[name], place, 2)
        about = label(
            "These take the place of the points on screen. Undo brings those back.", MUTED
        )
        layout = column(
            self._shape, grid, button("Generate", self._generate), about, None, margin=12
        )
        layout.setSpacing(14)
        self.setLayout(layout)

    def refresh(self) -> None:
        many = len(self.document.dataset.class_names) > 2
        self._shape.disable(dict.fromkeys(_SHAPES.keys() - MANY_CLASS_SHAPES if many else (), ""))
        if many and self._shape.value not in MANY_CLASS_SHAPES:
            self._shape.choose(MANY_CLASS_SHAPES[0])
        for name in ("gap", "noise"):
            for widget in (self._sliders[name], self._readouts[name]):
                widget.setEnabled(self._shape.value != _TARGET)
        for name, readout in self._readouts.items():
            readout.setText(f"{self._values[name]:,.7g}")

    def _slide(self, name: str, notch: int) -> None:
        self._values[name] = _NOTCHES[name][notch]
        self.refresh()
        self._generate()

    def _generate(self) -> None:
        """Make new points in a job, with as many classes as are on screen."""
        classes, opening = len(self.document.dataset.class_names), self.document.open_count
        make = partial(_made, self._shape.value, classes, dict(self._values))

        def adopt(made: tuple[Target | None, Dataset]) -> None:
            target, dataset = made
            if opening == self.document.open_count:
                self.document.replace_points("generated points", dataset, merge=True, target=target)
                self.document.change_view(extent=None if target else EMPTY, slice=None)

        self.workspace.jobs.start("generate", lambda _: make(), adopt, cancel_running=False)


def _made(shape: str, classes: int, values: dict[str, float]) -> tuple[Target | None, Dataset]:
    count, seed = int(values["count"]), int(values["seed"])
    if shape == _TARGET:
        return random_task(count, seed)
    make = generate if classes == 2 else partial(generate_many, classes=classes)
    return None, make(shape, count=count, gap=values["gap"], noise=values["noise"], seed=seed)
