"""Small pictures of slides, as the hall will see them."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QImage

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.slides import Slide
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import Theme

_CHANNEL = "pictures of slides"
_DRAWN_SIZE = 640, 360  # and then shrunk, since type that is drawn tiny looks rough
_REST_MS = 20  # between pictures, so that the window's own work goes first


class _Picture(NamedTuple):
    image: QImage
    lesson: Lesson
    theme: Theme


class Thumbnails(QObject):
    """Draws one picture at a time, in a job, and again whenever its slide has been saved."""

    drawn = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._pictures: dict[Slide, _Picture] = {}
        self._slides: list[Slide] = []
        self._size = QSize()

    def of(self, slide: Slide) -> QImage:
        """The latest picture of a slide. It is empty until one has been drawn."""
        return self._pictures[slide].image if slide in self._pictures else QImage()

    def draw(self, slides: list[Slide], size: QSize) -> None:
        """Bring the pictures of these slides up to date, in this order, and forget any others."""
        self._slides, self._size = slides, size
        self._pictures = {each: self._pictures[each] for each in slides if each in self._pictures}
        if not slides:
            self._workspace.jobs.cancel(_CHANNEL)
        elif not self._workspace.jobs.busy(_CHANNEL):
            self._draw_next()

    def _draw_next(self) -> None:
        theme = self._workspace.theme
        for slide in self._slides:
            known = self._pictures.get(slide)
            if not known or known.lesson is not slide.lesson or known.theme is not theme:
                work = partial(_picture_of, slide.lesson, theme, self._size)
                keep = partial(self._keep, slide)
                self._workspace.jobs.start(_CHANNEL, work, keep, delay_ms=_REST_MS)
                return

    def _keep(self, slide: Slide, picture: _Picture) -> None:
        self._pictures[slide] = picture
        self.drawn.emit()
        self._draw_next()


def _picture_of(lesson: Lesson, theme: Theme, size: QSize, progress: Progress) -> _Picture:
    from perceptron_gui.ui.export.rendering import render_picture

    try:
        run = Run(lesson.problem()).finish(progress, lesson.position)
        scene = Scene(run, run.frame(lesson.position), lesson, theme, standalone=True)
        image = render_picture(scene, _DRAWN_SIZE, None, progress)
    except InputError:  # the window says why, when the slide is opened
        return _Picture(QImage(), lesson, theme)
    smooth = Qt.TransformationMode.SmoothTransformation
    return _Picture(image.scaled(size, mode=smooth), lesson, theme)
