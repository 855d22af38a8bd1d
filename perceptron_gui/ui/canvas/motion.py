"""Times the motion of an update, and the rise of the points. `Scene` says how they look."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.plot.cells import MOST_SHAPES
from perceptron_gui.ui.figures.scene import MOTION_SECONDS, SWING_BEGINS, THREE_D
from perceptron_gui.ui.state.player import is_watchable
from perceptron_gui.ui.state.workspace import Workspace

_RISE_MS = 1400
_SHARE_OF_TICK = 0.85  # in play, the line rests for a moment before the next step
_LARGEST_WEIGHT = 1e280


class Animations:
    """It calls the canvas's `update` at each moment. Any step or change of view ends a motion."""

    def __init__(self, workspace: Workspace, canvas: QWidget) -> None:
        self._workspace, self._player = workspace, workspace.player
        self._frame, self._height = self._player.frame, self._height_shown()
        self._motion = QVariantAnimation(canvas, startValue=0.0, endValue=1.0)
        self._motion.valueChanged.connect(self._advance)
        self._motion.finished.connect(self._finish)
        self._rise = QVariantAnimation(canvas, startValue=0.0, endValue=1.0, duration=_RISE_MS)
        self._rise.setEasingCurve(QEasingCurve.Type.InOutQuad)
        for signal in (self._rise.valueChanged, self._rise.finished, self._player.motion_changed):
            signal.connect(lambda *_: canvas.update())
        self._player.moved.connect(self._follow_frame)
        self._player.paused.connect(self._finish)
        workspace.document.view_changed.connect(self._follow_view)

    @property
    def rise(self) -> float:
        return self._rise.currentValue() if _is_running(self._rise) else 1.0

    def _advance(self, share: float) -> None:
        if _is_running(self._motion):
            self._player.show_motion(share, self._player.moved_from)

    def _finish(self) -> None:
        self._motion.stop()
        self._player.show_motion(None, None)

    def _follow_frame(self) -> None:
        player, old, new = self._player, self._frame, self._player.frame
        self._frame = new
        self._finish()
        if not self._is_worth_watching(old, new):
            return
        # Where no one point is shown causing the change, the line only swings.
        has_cause = self._workspace.scene().update or player.passing_update
        first = 0.0 if has_cause and new.position > old.position else SWING_BEGINS
        length = 1000 * MOTION_SECONDS * (1 - first)
        if player.playing:
            length = min(length, _SHARE_OF_TICK * player.tick_ms)
        self._motion.setStartValue(first)
        self._motion.setDuration(round(length))
        player.show_motion(first, old)
        self._motion.start()

    def _is_worth_watching(self, old: Frame, new: Frame) -> bool:
        player, view = self._player, self._workspace.document.view
        updates = abs(new.updates - old.updates)
        if not player.animated or old.problem is not new.problem or not updates:
            return False
        hurried = player.playing and not is_watchable(view.speed)
        a_jump = abs(new.position - old.position) > player.run.rows and updates > 1
        if hurried or a_jump or not new.position or len(new.problem.dataset) > MOST_SHAPES:
            return False
        return bool(np.abs([old.working.values, new.working.values]).max() < _LARGEST_WEIGHT)

    def _height_shown(self) -> tuple[bool, str] | None:
        """What gives the points a height: the 3-D view, or the lift of one feature."""
        document = self._workspace.document
        in_3d, lift = THREE_D in document.view.shown, document.settings.lift
        raised = document.dataset.feature_count == 1 and lift != "none"
        return (in_3d, lift) if in_3d or raised else None

    def _follow_view(self) -> None:
        self._finish()
        if (height := self._height_shown()) != self._height:
            self._height = height
            self._rise.stop()
            if height and self._player.animated:
                self._rise.start()


def _is_running(animation: QVariantAnimation) -> bool:
    return animation.state() == QVariantAnimation.State.Running
