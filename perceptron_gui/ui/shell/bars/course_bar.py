"""Where a course stands, with Back, Next and a chooser of chapters."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from perceptron_gui.files.chapters import Chapter
from perceptron_gui.ui.shell.course import CourseController
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED, Role
from perceptron_gui.ui.widgets import Combo, button, combo, elided, label, row

_LIFE_SIZE_WIDTH = 1100  # a wider presentation gets larger type
_MOST_TITLE = 40  # characters


class CourseBar(QWidget):
    """Seen only during a course. In a presentation it is flat, on the plot's own paper."""

    def __init__(self, workspace: Workspace, course: CourseController) -> None:
        super().__init__()
        self._workspace, self._course = workspace, course
        self.place = label(role=MUTED, wrap=False)
        self._chapters: Combo[Chapter] = combo("Chapter", {}, course.go_to)
        self._chapters.setToolTip("Go to the start of a chapter")
        self._chapters.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._back = button("Back", partial(course.turn, -1))
        self._next = button("Next", partial(course.turn, 1))
        self._back.setToolTip("Previous lesson (P)")
        self._next.setToolTip("Next lesson (N)")
        layout = row(None, self._chapters, self._back, self.place, self._next)
        layout.setContentsMargins(6, 2, 6, 2)
        layout.setSpacing(12)
        self.setLayout(layout)
        self.setAutoFillBackground(True)
        for signal in (course.turned, workspace.document.opened, workspace.changed):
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
        course, presenting = self._course, self._workspace.presenting
        self.setVisible(course.under_way)
        if not course.under_way:
            return
        places = course.chapter.places
        self.place.setText(f"{course.number - places.start} of {len(places)}")
        titles = {
            chapter: elided(chapter.title or "Start", _MOST_TITLE) for chapter in course.chapters
        }
        self._chapters.fill(titles)
        self._chapters.choose(course.chapter)
        self._chapters.setVisible(any(chapter.title for chapter in course.chapters))
        self._back.setEnabled(course.number > 1)
        self._next.setEnabled(course.number < course.length)
        self._back.setFlat(presenting)
        self._next.setFlat(presenting)
        self.setBackgroundRole(Role.Base if presenting else Role.Window)
        self._fit_type()
