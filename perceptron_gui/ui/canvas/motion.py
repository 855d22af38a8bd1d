"""Times the motion of an update, and the rise of the points. `Scene` says how they look."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation

from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.plot.cells import MOST_SHAPES
from perceptron_gui.ui.figures.scene import MOTION_SECONDS, SWING_BEGINS, THREE_D, Scene
from perceptron_gui.ui.figures.view import GraphicsView
from perceptron_gui.ui.state.player import is_watchable
from perceptron_gui.ui.state.workspace import Workspace

_RISE_MS = 1400
_SHARE_OF_TICK = 0.85  # in play, the line rests for a moment before the next step
_LARGEST_WEIGHT = 1e280


class Motion(NamedTuple):
    """`Scene.motion` runs evenly from `first` to 1, in so many `seconds`."""

    first: float
    seconds: float


def motion_between(old: Frame, scene: Scene, step_seconds: float) -> Motion | None:
    """The motion from an old frame to the scene's, if it is worth watching. Films use it too."""
    new = scene.frame
    updates = abs(new.updates - old.updates)
    if old.problem is not new.problem or not updates or not new.position:
        return None
    a_jump = abs(new.position - old.position) > scene.run.rows and updates > 1
    if a_jump or len(new.problem.dataset) > MOST_SHAPES:
        return None
    if not np.abs([old.working.values, new.working.values]).max() < _LARGEST_WEIGHT:
        return None
    # Where no one point is shown causing the change, the line only swings.
    has_cause = scene.update or scene.passing_update
    first = 0.0 if has_cause and new.position > old.position else SWING_BEGINS
    return Motion(first, min(MOTION_SECONDS * (1 - first), _SHARE_OF_TICK * step_seconds))


class Animations:
    """It calls the canvas's `update` at each moment. Any step or change of view ends a motion."""

    def __init__(self, workspace: Workspace, canvas: GraphicsView) -> None:
        self._workspace, self._player, self._canvas = workspace, workspace.player, canvas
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
        self._stop()
        self._player.show_motion(None, None)

    def _stop(self) -> None:
        self._motion.stop()
        if self._player.motion is not None:
            self._canvas.update_all()  # a chart on the stage has waited for the line to land

    def _follow_frame(self) -> None:
        player, old = self._player, self._frame
        self._frame = player.frame
        self._stop()
        scene = replace(self._workspace.scene(), passing_update=player.passing_update)
        hurried = player.playing and not is_watchable(scene.view.speed)
        step_seconds = player.tick_ms / 1000 if player.playing else math.inf
        if player.animated and not hurried and (motion := motion_between(old, scene, step_seconds)):
            self._motion.setStartValue(motion.first)
            self._motion.setDuration(round(1000 * motion.seconds))
            player.show_motion(motion.first, old)
            self._motion.start()
        else:
            player.show_motion(None, None)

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
