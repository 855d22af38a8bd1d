"""The Compare panel: the accuracy of each rule and learner, and of three other classifiers."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from perceptron_gui.learning.analysis.baselines import Accuracy, compare, contenders
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import column, label, scrolling


class ComparePanel(Panel):
    """Trains them all on the same split in a job, and fills in its table as they finish."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.run_replaced)
        self._problem: Problem | None = None
        self._results: dict[str, Accuracy] = {}
        self._about = label(role=MUTED)
        self.cells: dict[str, tuple[QLabel, QLabel]] = {}
        self._scroll = scrolling("Accuracies")
        self.setLayout(column(self._scroll, margin=8))

    def refresh(self) -> None:
        problem = self.player.run.problem
        if problem is self._problem:
            return
        results: dict[str, Accuracy] = {}
        self._problem, self._results = problem, results

        def work(progress: Progress) -> None:
            for name, accuracy in compare(problem, progress):
                results[name] = accuracy

        self._list(contenders(problem))
        self.workspace.jobs.cancel("compare")
        if len(problem.train):
            self.workspace.jobs.start("compare", work, self._fill, self._fill)
        hint = "The reported weights use your settings; the other algorithms start afresh."
        if not problem.test:
            hint += " For test points, set a test share in All settings."
        self._about.setText(hint)
        self._fill(None)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.workspace.jobs.busy("compare"):
            self.workspace.jobs.cancel("compare")
            self._problem = None

    def _list(self, titles: dict[str, str]) -> None:
        if list(titles) == list(self.cells):
            return
        self.cells = {name: (label(wrap=False), label(wrap=False)) for name in titles}
        heading = [label(text, MUTED, wrap=False) for text in ("Accuracy", "train", "test")]
        lines = [heading, *([label(titles[name]), *cells] for name, cells in self.cells.items())]
        page = QWidget()
        grid = QGridLayout(page)
        grid.setContentsMargins(4, 0, 4, 0)
        for place, line in enumerate(lines):
            grid.addWidget(line[0], place, 0)
            grid.addWidget(line[1], place, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(line[2], place, 2, Qt.AlignmentFlag.AlignRight)
        grid.setHorizontalSpacing(self.fontMetrics().height())
        grid.setColumnStretch(0, 1)
        grid.addWidget(self._about, len(lines), 0, 1, -1, Qt.AlignmentFlag.AlignBottom)
        grid.setRowStretch(len(lines), 1)
        self._scroll.setWidget(page)
        page.setAutoFillBackground(False)

    def _fill(self, _: object) -> None:
        missing = "…" if self.workspace.jobs.busy("compare") else "–"
        for name, (train, test) in self.cells.items():
            result = self._results.get(name)
            train.setText(_percentage(result.train) if result else missing)
            test.setText(_percentage(result.test) if result else missing)


def _percentage(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"
