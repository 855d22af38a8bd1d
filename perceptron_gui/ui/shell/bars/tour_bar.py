"""Where a tour stands, with Back, Next and a chooser of chapters."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from perceptron_gui.files.chapters import Chapter
from perceptron_gui.ui.shell.tour import Tour
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED, Role
from perceptron_gui.ui.widgets import Combo, button, combo, elided, label, row

_LIFE_SIZE_WIDTH = 1100  # a wider presentation gets larger type
_MOST_TITLE = 40  # characters


class TourBar(QWidget):
    """Seen only during a tour. In a presentation it is flat, on the plot's own paper."""

    def __init__(self, workspace: Workspace, tour: Tour) -> None:
        super().__init__()
        self._workspace, self._tour = workspace, tour
        self.place = label(role=MUTED, wrap=False)
        self._chapters: Combo[Chapter] = combo("Chapter", {}, tour.go_to)
        self._chapters.setToolTip("Go to the start of a chapter")
        self._chapters.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._back = button("Back", partial(tour.turn, -1))
        self._next = button("Next", partial(tour.turn, 1))
        self._back.setToolTip("Previous lesson (P)")
        self._next.setToolTip("Next lesson (N)")
        layout = row(None, self._chapters, self._back, self.place, self._next)
        layout.setContentsMargins(6, 2, 6, 2)
        layout.setSpacing(12)
        self.setLayout(layout)
        self.setAutoFillBackground(True)
        for signal in (tour.turned, workspace.document.opened, workspace.changed):
            signal.connect(self._refresh)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def _fit_type(self) -> None:
        font = QApplication.font()
        if self._workspace.presenting:
            font.setPointSizeF(font.pointSizeF() * max(1, self.width() / _LIFE_SIZE_WIDTH))
        self.setFont(font)

    def _refresh(self) -> None:
        tour, presenting = self._tour, self._workspace.presenting
        self.setVisible(tour.under_way)
        if not tour.under_way:
            return
        places = tour.chapter.places
        self.place.setText(f"{tour.number - places.start} of {len(places)}")
        titles = {
            chapter: elided(chapter.title or "Start", _MOST_TITLE) for chapter in tour.chapters
        }
        self._chapters.fill(titles)
        self._chapters.choose(tour.chapter)
        self._chapters.setVisible(any(chapter.title for chapter in tour.chapters))
        self._back.setEnabled(tour.number > 1)
        self._next.setEnabled(tour.number < tour.length)
        self._back.setFlat(presenting)
        self._next.setFlat(presenting)
        self.setBackgroundRole(Role.Base if presenting else Role.Window)
        self._fit_type()
