"""The pinned runs of a scene, with their names and colours. The plot and the chart draw them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from perceptron_gui.files.lessons.lesson import Pin
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import Colour
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.pins import pin_name, run_name

_LENDING_CLASSES = 3, 2, 4  # a pin takes the colour of one of these, if the data lacks that class


class PinnedRun(NamedTuple):
    """A pin's run, and the frame at which it was pinned."""

    run: Run
    frame: Frame


class ShownPin(NamedTuple):
    pin: Pin
    name: str
    colour: Colour
    pinned: PinnedRun


@dataclass(frozen=True)
class PinnedRuns(BackgroundResult[dict[Pin, PinnedRun]]):
    """The run of each pin. A change of the lesson's own settings leaves it as it is.

    Nothing is trained twice: it takes what it can from the `known` runs and the one `on_screen`.
    """

    problem: Problem = field(compare=False)
    dataset: Dataset
    pins: tuple[Pin, ...]  # without their names
    known: Mapping[Pin, PinnedRun] = field(compare=False)
    on_screen: Run = field(compare=False)

    def compute(self, progress: Progress) -> dict[Pin, PinnedRun]:
        return {pin: self.known.get(pin) or self._trained(pin, progress) for pin in self.pins}

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        return isinstance(other, PinnedRuns) and other.dataset is self.dataset

    def _trained(self, pin: Pin, progress: Progress) -> PinnedRun:
        run = self.on_screen
        if (run.problem.settings, run.problem.warm_start) != (pin.settings, pin.warm_start):
            run = Run(Problem(self.dataset, pin.settings, pin.warm_start))
        if pin.position is None:
            return PinnedRun(run, run.finish(progress).last_frame())
        return PinnedRun(run, run.finish(progress, pin.position).frame(pin.position))


def has_pins(scene: Scene) -> bool:
    """Whether there are any for the points on screen."""
    is_current = scene.problem.dataset is scene.lesson.dataset
    return bool(scene.lesson.pins and scene.run.rows) and is_current and not scene.bare


def pinned_runs(scene: Scene) -> PinnedRuns:
    pins = tuple(replace(pin, name="") for pin in scene.lesson.pins)
    wanted = PinnedRuns(scene.problem, scene.problem.dataset, pins, {}, scene.run)
    return replace(wanted, known=scene.results.get(wanted) or {})


def shown_pins(scene: Scene) -> list[ShownPin]:
    """Those that have been trained so far."""
    if not has_pins(scene):
        return []
    wanted, classes = pinned_runs(scene), len(scene.problem.dataset.class_names)
    colours = [scene.theme.of(label) for label in _LENDING_CLASSES if label >= classes]
    colours += [scene.theme.muted] * len(wanted.pins)
    problems = (scene.problem, *(each.frame.problem for each in wanted.known.values()))
    shown = []
    for pin, unnamed, colour in zip(scene.lesson.pins, wanted.pins, colours, strict=False):
        if pinned := wanted.known.get(unnamed):
            name = " ".join(pin.name.split()) or _pin_name(pinned.frame, problems)
            shown.append(ShownPin(pin, name, colour, pinned))
    return shown


def own_name(scene: Scene, pins: list[ShownPin]) -> str:
    """What the lesson's own run is called beside the pins."""
    name = _run_name(scene.problem, tuple(pin.pinned.frame.problem for pin in pins))
    return "now" if name in (pin.name for pin in pins) else name


# Each frame asks for the names again.
_pin_name, _run_name = lru_cache(maxsize=3)(pin_name), lru_cache(maxsize=1)(run_name)
