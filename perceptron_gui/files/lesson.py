"""A lesson: everything that the window saves and reopens."""

from dataclasses import dataclass, field

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.experiments import Shuffles, Sweep
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Continuation, Problem

Extent = tuple[float, float, float, float]  # left, right, bottom, top
MAX_SPEED = 1e9


@dataclass(frozen=True)
class View:
    """How the run is looked at. None of it changes the run.

    `extent` is None to fit the points. `speed` is in steps a second, or None for flat out.
    `shown` names the open overlays and panels, and `front` the panel on top.
    """

    extent: Extent | None = None
    unit: str = "epoch"
    speed: float | None = 2.0
    shown: frozenset[str] = frozenset({"verdict"})
    front: str | None = None
    slice: tuple[int, int] | None = None
    turn: tuple[float, float] = (-30.0, 20.0)
    query: tuple[float, ...] | None = None
    own_line: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class Lesson:
    """`position` counts the visits done. `shuffles` and `sweep` are results of experiments."""

    dataset: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)
    continuation: Continuation | None = None
    position: int = 0
    view: View = field(default_factory=View)
    title: str = ""
    caption: str = ""
    credit: str = ""
    shuffles: Shuffles | None = None
    sweep: Sweep | None = None

    def problem(self) -> Problem:
        return Problem(self.dataset, self.settings, self.continuation)
