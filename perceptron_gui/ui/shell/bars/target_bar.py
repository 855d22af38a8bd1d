"""Switches the target on and off, and offers another target or other points."""

from dataclasses import replace

import numpy as np

from perceptron_gui.learning.geometry.target import Target, first_target, random_target
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.document import NO_WORDS
from perceptron_gui.ui.state.undo import Fields
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button, combo, row
from perceptron_gui.wording.numbers import counted

_COUNTS = {count: counted(count, "point") for count in (5, 10, 20, 50, 100, 200, 500, 1000)}


def toggle_target(workspace: Workspace) -> None:
    """Taking the target away leaves the points as it labelled them."""
    document = workspace.document
    if document.lesson.target:
        document.change("removal of the target", target=None)
        return
    target = first_target(document.dataset)
    relabelling = target.relabelling(document.dataset)
    dataset = relabelling.apply(document.dataset)
    document.restart("target line", target=target, dataset=dataset)
    document.look(extent=None, shown=document.view.shown - {THREE_D})
    remark = "The target now gives each point its class. Drag its handles."
    if changed := len(relabelling.rows):
        remark = f"The target changed the class of {counted(changed, 'point')}. Undo restores that."
    workspace.remarked.emit(remark)


class TargetBar(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.run_changed)
        self._random = np.random.RandomState()
        self._count = combo("Number of new points", _COUNTS, lambda _: self._draw_points())
        self._count.choose(20)
        self.setLayout(
            row(
                button("Random target", self._draw_target),
                button("Swap its sides", self._swap_sides),
                button("New points", self._draw_points),
                self._count,
                None,
            )
        )

    def refresh(self) -> None:
        if len(self.document.dataset) in _COUNTS:
            self._count.choose(len(self.document.dataset))

    def _draw_target(self) -> None:
        if target := self.document.lesson.target:
            self._relabel("random target", random_target(self._random, target.square))

    def _swap_sides(self) -> None:
        if target := self.document.lesson.target:
            self._relabel("swap of sides", target.swapped())

    def _draw_points(self) -> None:
        if target := self.document.lesson.target:
            drawn = target.sample(self._count.value, self._random)
            dataset = replace(self.document.dataset, points=drawn.points, labels=drawn.labels)
            after = Fields(dataset=dataset)
            if self.document.lesson.credit:  # the words were about someone's real data
                after.update(NO_WORDS)
            self.document.restart("new points", **after)

    def _relabel(self, name: str, target: Target) -> None:
        dataset = target.relabelling(self.document.dataset).apply(self.document.dataset)
        self.document.restart(name, target=target, dataset=dataset)
