"""Why the run stops, or doesn't: the mistake bound, and cycles."""

from PySide6.QtWidgets import QProgressBar

from perceptron_gui.learning.analysis import bound_of
from perceptron_gui.learning.separability import Bound
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import column, label, named, say
from perceptron_gui.wording.convergence import bound_status, bound_theorem
from perceptron_gui.wording.outcomes import cycle_note


class ConvergencePanel(Panel):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space, space.player.moved, space.player.run_grew, space.analysed)
        self.status, self.cycle = label(size=1.2), label(size=1.2)
        self._bar = named(QProgressBar(maximum=1000, textVisible=False), "Share of the bound")
        self._asked: Problem | None = None
        self._answer: tuple[Problem, Bound | None] | None = None
        self.theorem = label("", MUTED)
        parts = self.status, self._bar, self.cycle, self.theorem, None
        layout = column(*parts, margin=12)
        layout.setSpacing(14)
        self.setLayout(layout)

    def refresh(self) -> None:
        frame, analysis = self.player.frame, self.space.analysis
        problem = frame.problem
        if self._asked is not problem:
            self._asked = problem
            self.space.jobs.start("bound", lambda p: (problem, bound_of(problem, p)), self._take)
        known, bound = self._answer or (None, None)
        bound = bound if known is problem else None
        if bound:
            self._bar.setValue(min(int(1000 * frame.updates / bound.updates), 1000))
        self.status.setText(bound_status(frame, analysis, bound, searching=known is not problem))
        self.theorem.setText(bound_theorem(problem.settings))
        self._bar.setVisible(bool(bound))
        say(self.cycle, cycle_note(self.player.run.cycle(), frame))

    def _take(self, answer: tuple[Problem, Bound | None]) -> None:
        self._answer = answer
        self.refresh()
