"""Shows a course's slide of text in the window, in place of an empty plot that asks for clicks."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.editor.editor import SlideEditor
from perceptron_gui.ui.figures.drawing.axes import round_corners
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.stage import Stage, is_text_slide
from perceptron_gui.ui.panels.panel import WorkspaceView
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import column
from perceptron_gui.ui.window.course import CourseController


class TextSlide(WorkspaceView):
    """Covers the `canvas`. The editor leaves the plot in sight, so that points can be placed."""

    def __init__(
        self, workspace: Workspace, course: CourseController, editor: SlideEditor, canvas: QWidget
    ) -> None:
        super().__init__(Stage(), workspace)
        self._course, self._editor = course, editor
        self.setAccessibleName("Slide of text")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        canvas.setLayout(column(self))
        self.hide()
        for signal in (course.changed, editor.changed, *workspace.scene_signals):
            signal.connect(self._refresh)

    def current_scene(self) -> Scene:
        return replace(self._workspace.scene(), standalone=True)

    def zoom_for(self, scene: Scene) -> float:
        return self.figure.zoom_for((self.width(), self.height()), scene)

    def draw_over(self, painter: Painter) -> None:
        round_corners(painter, QRectF(self.rect()), painter.theme.panel)

    def _refresh(self) -> None:
        is_read = self._course.is_open and not (self._editor.is_open or self._workspace.presenting)
        self.setVisible(is_read and is_text_slide(self.current_scene()))
