"""The perceptron as a neuron: inputs, weights, sum and output for one point."""

from dataclasses import replace

from perceptron_gui.learning.mistakes import named_classes
from perceptron_gui.ui.figures.ink import CENTRE, RIGHT, Ink
from perceptron_gui.ui.panels.panel import Drawing, Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import column, label
from perceptron_gui.wording.classes import sign_of
from perceptron_gui.wording.equations import symbols
from perceptron_gui.wording.numbers import number

_MOST_INPUTS = 8


class NeuronPanel(Panel):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space, space.player.moved, space.changed, space.document.view_changed)
        self.about, self._drawing = label(role=MUTED), Drawing(space, "Neuron diagram", self._draw)
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.inputs: list[float] | None = None
        self.weights: list[float] = []
        self.score: float | None = None
        layout = column(self.about, self._drawing, margin=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        frame, view, question = self.player.frame, self.document.view, self.player.question
        problem, visit = frame.problem, question or frame.visit
        point = problem.query_row(view.query)
        if point is not None and (view.unit == "epoch" or not visit or self.space.tool == "query"):
            model = frame.reported
            units = replace(problem.units, places=0)
            self.inputs, self.score = units.encode(point)[0].tolist(), float(model.scores(point)[0])
            about = "The query point, under the reported weights."
        elif visit:
            model, self.inputs = visit.before, visit.x.tolist()
            self.score = None if question else visit.score
            point_name = f"Row {visit.row + 1:,} ({sign_of(visit.label)})"
            about = f"{point_name}, with the weights from before this visit."
        else:
            model, self.inputs, self.score = frame.working, None, None
            about = "Take a step, or place a query point."
        self.weights = model.trained.tolist()
        self.about.setText(about + " In scaled units." * bool(problem.units.scaler))
        self._drawing.update()

    def _draw(self, ink: Ink, width: int, height: int) -> None:
        problem, theme = self.player.frame.problem, ink.theme
        names = symbols(problem)
        values = [""] * len(names) if self.inputs is None else [number(x, 4) for x in self.inputs]
        rows = list(zip(names, values, self.weights, strict=False))[:_MOST_INPUTS]
        rows += [("bias", "1", self.weights[-1])] * problem.units.bias
        hidden = len(names) - _MOST_INPUTS
        gap = min(84, (height - 30) / len(rows))
        middle, start, hub = height / 2 - 8, 74, (width - 96, height / 2 - 8)
        largest = max(abs(weight) for _, _, weight in rows) or 1
        for index, (name, value, weight) in enumerate(rows):
            y = middle + gap * (index - (len(rows) - 1) / 2)
            colour = theme.of(1 if weight > 0 else -1) if weight else theme.muted
            edge = [(start, y), (start + 86, y), hub]
            ink.lines([edge], colour, 1 + 4 * abs(weight) / largest)
            ink.circle((start, y), 6, theme.text, 2, theme.paper)
            ink.text((start - 12, y - 8), name, ink.fitted([name], 13, 60), theme.muted, RIGHT)
            ink.text((start - 12, y + 9), value, ink.fitted([value], 14, 60), None, RIGHT)
            text = f"× {number(weight, 4)}"
            ink.text((start + 10, y - 12), text, ink.fitted([text], 14, 84), colour)
        if hidden > 0:
            ink.text((8, height - 12), f"and {hidden:,} more inputs", 12, theme.muted)
        output = width - 28, middle
        sign = 0 if self.score is None else int(named_classes(self.score))
        ink.arrow(hub, (output[0] - 21, middle), theme.text, 2)
        ink.circle(hub, 22, theme.text, 2, theme.panel)
        ink.text(hub, "Σ", 22, None, CENTRE)
        ink.circle(output, 20, None, fill=theme.of(sign) if sign else theme.muted)
        ink.text(output, sign_of(sign) if sign else "?", 16, theme.paper, CENTRE, True)
        ink.text((output[0], middle - 34), "sign", 13, theme.muted, CENTRE)
        score = f"z = {'?' if self.score is None else number(self.score)}"
        ink.text(
            (width - 6, middle + 40), score, ink.fitted([score], 15, 104, True), None, RIGHT, True
        )
