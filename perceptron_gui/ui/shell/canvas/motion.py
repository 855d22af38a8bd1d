"""The canvas's two animations: the glide of the line's shadow, and the points' rise by a lift."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.state.speeds import is_watchable
from perceptron_gui.ui.state.workspace import Workspace

_GLIDE_MS, _RISE_MS = 280, 1200
_MOST_GLIDING_ROWS = 100_000  # among more, painting the glide would hold up the next step


class Motion:
    def __init__(self, workspace: Workspace, canvas: QWidget) -> None:
        self._workspace, self._frame = workspace, workspace.player.frame
        self._ends: Floats = np.empty((0, 0))
        self._lift: str | None = None
        self._glide, self._rise = QVariantAnimation(canvas), QVariantAnimation(canvas)
        for animation in (self._glide, self._rise):
            animation.setStartValue(0.0)
            animation.setEndValue(1.0)
            animation.setEasingCurve(QEasingCurve.Type.InOutQuad)
            animation.valueChanged.connect(lambda _: canvas.update())
            animation.finished.connect(canvas.update)
        self._rise.setDuration(_RISE_MS)
        workspace.player.moved.connect(self._follow_frame)
        workspace.document.view_changed.connect(self._follow_lift)

    @property
    def glide(self) -> Floats | None:
        if self._glide.state() != QVariantAnimation.State.Running:
            return None
        start, end = self._ends
        return start + self._glide.currentValue() * (end - start)

    @property
    def rise(self) -> float:
        running = self._rise.state() == QVariantAnimation.State.Running
        return self._rise.currentValue() if running else 1.0

    def _follow_frame(self) -> None:
        player, speed = self._workspace.player, self._workspace.document.view.speed
        old, new = self._frame, player.frame
        self._frame = new
        updates = new.updates - old.updates
        self._glide.stop()
        hurried = player.playing and not is_watchable(speed)
        a_jump = abs(new.position - old.position) > player.run.rows and abs(updates) > 1
        if old.problem is not new.problem or not updates or hurried or a_jump:
            return
        if not new.problem.has_one_line or len(new.problem.dataset) > _MOST_GLIDING_ROWS:
            return
        self._ends = np.array([old.reported.weights, new.reported.weights])
        in_range = np.abs(self._ends).max() < 1e300  # which NaN is not
        if not in_range or not old.reported.weights.any():
            return
        self._glide.setDuration(min(_GLIDE_MS, player.tick_ms) if player.playing else _GLIDE_MS)
        self._glide.start()

    def _follow_lift(self) -> None:
        document = self._workspace.document
        has_height = THREE_D in document.view.shown or document.dataset.feature_count == 1
        lift = document.settings.lift if has_height else None
        if lift != self._lift:
            self._lift = lift
            self._rise.stop()
            if lift not in (None, "none"):
                self._rise.start()
