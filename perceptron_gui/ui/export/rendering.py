"""Chooses the scenes that an export shows, and paints them with the window's own figures."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.canvas.motion import motion_between
from perceptron_gui.ui.export.formats import Export, Size
from perceptron_gui.ui.figures.background import ResultCache
from perceptron_gui.ui.figures.catalogue import FIGURES
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.gui_thread import in_gui_thread
from perceptron_gui.ui.state.player import is_watchable
from perceptron_gui.ui.state.run_controller import Destination, find_frame
from perceptron_gui.ui.theme import THEMES
from perceptron_gui.wording.settings import STEP_NAMES

MOST_FRAMES, MOST_PAGES = 300, 1000
MOST_PAGES_OF_A_SLIDE = 20
_MOST_FRAMES_A_SECOND = 25
_MOST_MOVING_STEPS = 100  # the motion takes up to 30 frames for each
_LONGEST_FILM_SECONDS = 600
_LAST_FRAME_SECONDS = 2
DPI = 96


@dataclass(frozen=True)
class Film:
    """The scenes of a film, which are made one at a time, and how long each lasts."""

    scenes: Iterator[Scene]
    frames: int
    frame_seconds: float  # of each but the last, which is held
    has_motion: bool

    def timed(self, ticks_a_second: int) -> Iterator[tuple[Scene, int]]:
        """Each scene with its length in ticks. The start times are rounded, so no error adds up."""
        before: Frame | None = None
        for index, scene in enumerate(self.scenes):
            start = index * self.frame_seconds
            last = index == self.frames - 1
            moving = self._moving(scene, before) if before else []
            shown = [*moving, scene]
            seconds = [start + count / _MOST_FRAMES_A_SECOND for count in range(len(shown))]
            seconds.append(start + (_LAST_FRAME_SECONDS if last else self.frame_seconds))
            ticks = [round(moment * ticks_a_second) for moment in seconds]
            for each, length in zip(shown, np.diff(ticks).tolist(), strict=True):
                if length > 0:
                    yield each, length
            before = scene.frame

    def _moving(self, scene: Scene, before: Frame) -> list[Scene]:
        """The scenes on the way from the frame before, as Play shows them."""
        if not self.has_motion or not (motion := motion_between(before, scene, self.frame_seconds)):
            return []
        shares = np.linspace(
            motion.first, 1, int(motion.seconds * _MOST_FRAMES_A_SECOND), endpoint=False
        )
        return [replace(scene, motion=share, moved_from=before) for share in shares.tolist()]


def scene_at_moment(export: Export) -> Scene:
    """The scene for a still picture: the run's end, or the lesson's position."""
    run = export.run
    run.finish(export.progress, math.inf if export.at_end else export.lesson.position)
    visits = run.length("sample") if export.at_end else export.lesson.position
    frame = run.frame(run.position_of("sample", visits))
    return replace(scene_of(export, export.lesson, frame, ResultCache()), still=True)


def scenes_of_updates(export: Export) -> Iterator[Scene]:
    """A scene for the start of the run, and one for each update, up to `MOST_PAGES`."""
    lesson = replace(export.lesson, view=replace(export.lesson.view, unit="update"))
    steps = export.run.finish(export.progress).length("update")
    shown = min(steps, MOST_PAGES - 1)
    if shown < steps:
        export.notes.append(
            f"The run’s {steps:,} updates were thinned evenly to {MOST_PAGES:,} pages."
        )
    return _series(export, lesson, steps, shown)


def scenes_of_slide(export: Export) -> Iterator[Scene]:
    """The lesson as it opens, and then what each press of the clicker shows, up to the run's end.

    Of too many steps, the first half of those shown are the first ones, and the rest are thinned.
    """
    lesson, run, unit = export.lesson, export.run.finish(export.progress), export.lesson.view.unit
    opening = scene_of(export, lesson, run.frame(lesson.position), ResultCache())
    yield opening
    if opening.frame.stopped or not run.rows:
        return
    ends_later = run.position_of(unit, run.length(unit)) < run.length("sample")
    steps = range(run.length(unit) + ends_later + 1)
    steps = steps[bisect_right(steps, lesson.position, key=partial(run.position_of, unit)) :]
    asks = "ask" in lesson.view.shown and unit != "epoch"
    most = (MOST_PAGES_OF_A_SLIDE - 1) // (2 if asks else 1)
    shown = list(steps[:most])
    if len(steps) > most:
        first = most // 2
        shown[first:] = np.linspace(steps[first], steps[-1], most - first, dtype=int).tolist()
        name = f"“{lesson.title}”" if lesson.title else "a lesson"
        export.notes.append(f"The {len(steps):,} steps of {name} were thinned to {most}.")
    results = opening.results
    for count in shown:
        for asking in (True, False) if asks and count <= run.length(unit) else (False,):
            found = find_frame(run, Destination(unit, count, asking))
            scene = replace(scene_of(export, lesson, found.frame, results), question=found.question)
            results = scene.results
            yield scene
        export.progress(count / steps[-1])


def film_of(export: Export) -> Film:
    """A film of the whole run, which takes as long as playing it in the window would."""
    unit, speed = export.lesson.view.unit, export.lesson.view.speed
    length = export.run.finish(export.progress).length(unit)
    steps = length + 1 if unit == "update" else length  # one more shows how the run ends
    shown = min(steps, MOST_FRAMES - 1)
    seconds = shown / _MOST_FRAMES_A_SECOND if speed is None else steps / speed
    if seconds > _LONGEST_FILM_SECONDS:
        seconds = _LONGEST_FILM_SECONDS
        export.notes.append(f"The film was sped up to last {seconds // 60} minutes.")
    if speed is not None:
        shown = min(shown, max(1, int(seconds * _MOST_FRAMES_A_SECOND)))
    if shown < steps:
        export.notes.append(
            f"The run’s {length:,} {STEP_NAMES[unit]}s were thinned evenly "
            f"to {shown + 1:,} frames, over {seconds:.3g} s."
        )
    frame_seconds = max(seconds / max(shown, 1), 1 / _MOST_FRAMES_A_SECOND)
    scenes = _series(export, export.lesson, steps, shown)
    moves = FIGURES.get(export.figure or Plot.name, Plot).follows_motion
    has_motion = moves and shown == steps <= _MOST_MOVING_STEPS and is_watchable(speed)
    return Film(scenes, shown + 1, frame_seconds, has_motion)


def _series(export: Export, lesson: Lesson, steps: int, shown: int) -> Iterator[Scene]:
    """The start, and then `shown` of the `steps`, evenly spread and with the last among them."""
    results = ResultCache()
    for index in range(shown + 1):
        export.progress(index / (shown + 1))
        position = export.run.position_of(lesson.view.unit, steps * index // max(shown, 1))
        scene = scene_of(export, lesson, export.run.frame(position), results)
        results = scene.results
        yield scene


def scene_of(export: Export, lesson: Lesson, frame: Frame, known: ResultCache) -> Scene:
    """The scene of one frame, with the background results that `known` lacks computed now."""
    theme = THEMES[export.theme]
    scene = Scene(export.run, frame, lesson, theme, known, standalone=True, bare=export.bare)
    return figure_for(export.figure, scene).with_results(scene, export.progress)


def figure_for(name: str | None, scene: Scene) -> Figure:
    """The figure of that name, or the whole picture for None."""
    if name is None:
        return Stage()
    offered = ", ".join(known for known, kind in FIGURES.items() if kind().applies(scene))
    if name not in FIGURES:
        raise InputError(f"There is no figure called {name}. Choose from: {offered}.")
    if not FIGURES[name]().applies(scene):
        raise InputError(
            f"The figure {name} doesn’t apply to these points and settings. "
            f"For --figure, choose from: {offered}."
        )
    return FIGURES[name]()


class Renderer:
    """Paints scenes of one figure at one size. Keep it for a series, and it reuses its layout."""

    def __init__(self, size: Size, figure_name: str | None) -> None:
        self._size, self._name = size, figure_name
        self._figure: Figure | None = None
        self._zoom = math.inf

    @in_gui_thread
    def paint(self, painter: QPainter, scene: Scene, vector: bool = False) -> None:
        figure = self._figure = self._figure or figure_for(self._name, scene)
        self._zoom = min(self._zoom, figure.zoom_for(self._size, scene))  # a film must not pulse
        figure.paint(painter, self._size, self._zoom, scene, vector=vector)

    @in_gui_thread
    def render(self, scene: Scene) -> QImage:
        image = QImage(*self._size, QImage.Format.Format_RGB32)
        if image.isNull():  # Qt's only sign that it got no memory
            raise MemoryError
        with QPainter(image) as painter:
            self.paint(painter, scene)
        return image


def render_picture(scene: Scene, size: Size, figure_name: str | None, progress: Progress) -> QImage:
    """Paint one scene into an image. It computes background results first, so use a job."""
    scene = figure_for(figure_name, scene).with_results(scene, progress)
    return Renderer(size, figure_name).render(scene)
