"""A lesson: everything that the window saves and reopens."""

from dataclasses import dataclass, field
from typing import Annotated, TypedDict

from msgspec import Meta

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.limits import MAX_VALUE
from perceptron_gui.learning.experiments import Shuffles, Sweep
from perceptron_gui.learning.geometry.target import Target
from perceptron_gui.learning.models.setup import WarmStart
from perceptron_gui.learning.runs.run import StepUnit
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.notation import BiasName

MAX_SPEED = 1e9
ASK = "ask"  # the name of "Ask the room" in `View.shown`
PRACTICE = "practice"  # in `View.shown`, it makes the lesson open in practice
MAX_PINS = 3
MAX_PIN_NAME = 60  # characters

# The limits in these types are checked when a file is read.
Coordinate = Annotated[float, Meta(gt=-MAX_VALUE * 1e10, lt=MAX_VALUE * 1e10)]
BiasValue = Annotated[float, Meta(gt=-1e300, lt=1e300)]  # as large as a product of coordinates
Speed = Annotated[float, Meta(gt=0, lt=MAX_SPEED)]
FeatureIndex = Annotated[int, Meta(ge=0)]
FeaturePair = tuple[FeatureIndex, FeatureIndex]
Extent = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # left, right, bottom, top


@dataclass(frozen=True)
class View:
    """How the run is looked at. None of it changes the run. Each field is a key in lesson files.

    `extent` is the part of the plane that the plot shows, or None to fit the points. `speed` is in
    steps a second, or None for as fast as possible. `shown` names the open overlays and panels, and
    `front` the panel on top. The `chart` is apart from them, so that it is open in lessons that
    don't mention it. `focus` names the main figure, or is None for the plot. Beside any other, the
    plot is small, or with `small_plot` off it is gone.
    """

    extent: Extent | None = None
    unit: StepUnit = "epoch"
    speed: Speed | None = 2.0
    shown: frozenset[str] = frozenset({"verdict"})
    front: str | None = None
    focus: str | None = None
    small_plot: bool = True
    chart: bool = True
    experiment: str = "shuffles"  # the one that the panel of experiments shows
    labelling: Annotated[int, Meta(ge=0)] = 0  # the place of one on the page that is shown
    bias: BiasName = "b"
    slice: FeaturePair | None = None
    hidden_pair: FeaturePair = (0, 1)  # the units that the hidden space shows, of more than three
    turn: tuple[Coordinate, Coordinate] = (-30.0, 20.0)
    query: tuple[Coordinate, ...] | None = None
    own_line: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    own_weights: tuple[Coordinate, Coordinate, BiasValue] | None = None
    soft_margin_c: Annotated[float, Meta(gt=0, le=MAX_VALUE)] = 1.0


class ViewChanges(TypedDict, total=False):
    """Any of the fields of a `View`, so that changes to one can be type-checked."""

    extent: Extent | None
    unit: StepUnit
    speed: float | None
    shown: frozenset[str]
    front: str | None
    focus: str | None
    small_plot: bool
    chart: bool
    experiment: str
    labelling: int
    bias: BiasName
    slice: tuple[int, int] | None
    hidden_pair: tuple[int, int]
    turn: tuple[float, float]
    query: tuple[float, ...] | None
    own_line: tuple[float, float, float, float] | None
    own_weights: tuple[float, float, float] | None
    soft_margin_c: float


@dataclass(frozen=True)
class Pin:
    """Another run on a lesson's points, whose boundary and curve are shown for comparison.

    It is shown after `position` visits, or at its end if that is None. With an empty `name`, it is
    named by its algorithm and by what differs from the other runs.

    >>> lesson = Lesson(settings=Settings(rule="pocket"), pins=(Pin("Perceptron", Settings()),))
    """

    name: str
    settings: Settings
    position: int | None = None
    warm_start: WarmStart | None = None


@dataclass(frozen=True)
class Lesson:
    """The points, the settings, the place in the run and the view.

    `position` counts the visits done. `shuffles` and `sweep` are the results of experiments, and
    `target` is a line that labels the points. A slide shows the `title`, `caption` and `credit`.
    The `notes` explain more to a reader, and the `task` is the thing to try.
    """

    dataset: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)
    warm_start: WarmStart | None = None
    position: int = 0
    view: View = field(default_factory=View)
    title: str = ""
    caption: str = ""
    notes: str = ""
    task: str = ""
    credit: str = ""
    chapter: str = ""  # of a course
    shuffles: Shuffles | None = None
    sweep: Sweep | None = None
    target: Target | None = None
    pins: tuple[Pin, ...] = ()

    def problem(self) -> Problem:
        """Return what there is to train: the points with the settings and any warm start."""
        return Problem(self.dataset, self.settings, self.warm_start)
