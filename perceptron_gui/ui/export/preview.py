"""A small picture of what an export will draw."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from perceptron_gui.ui.export.contract import Size
from perceptron_gui.ui.export.painting import picture
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.state.jobs import Jobs

_CHANNEL = "preview"
_WIDTH, _HEIGHT = 512, 320


class Preview(QLabel):
    """It is drawn in a job. A picture's layout depends on its shape and not on its size."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__("Drawing…", alignment=Qt.AlignmentFlag.AlignCenter)
        self._jobs = jobs
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setFixedSize(_WIDTH + 8, _HEIGHT + 8)

    def draw(self, scene: Scene, size: Size, figure_name: str | None) -> None:
        scale = self.devicePixelRatioF() * min(_WIDTH / size[0], _HEIGHT / size[1])
        small = round(scale * size[0]), round(scale * size[1])
        self._jobs.start(_CHANNEL, partial(picture, scene, small, figure_name), self._take)

    def stop(self, text: str = "") -> None:
        self._jobs.cancel(_CHANNEL)
        self.setText(text)

    def _take(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.setPixmap(QPixmap.fromImage(image))
