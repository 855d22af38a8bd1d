"""Everything that one picture shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.learning.analysis.verdict import Analysis, AnyAnalysis, ManyClassAnalysis
from perceptron_gui.learning.data.dataset import Floats, Mask, Rows
from perceptron_gui.learning.geometry.target import Target, takes_target
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.visit import Batch, Visit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import ResultCache, Separability
from perceptron_gui.ui.figures.plot.own_line import OwnLine, own_line_of
from perceptron_gui.ui.theme import Theme
from perceptron_gui.wording.notation import BIASES, Bias

THREE_D = "space"  # the 3-D view's name in `View.shown`, and so in saved lessons
_LEAST_AREA, _MOST_AREA = 0.5, 4.0  # of a point sized by its α, beside an ordinary one
_STEPS_TO_FULL_SIZE = 4
SLIDE_BEGINS, SWING_BEGINS = 0.2, 0.55  # as shares of an update's motion
MOTION_SECONDS = 1.2
_EXACT_STEPS = 1024  # of a swing, in a run whose weights must stay whole numbers


@dataclass(frozen=True, eq=False)
class Scene:
    """One `frame` of a `run`, and how it is looked at.

    `standalone` pictures carry the count and the outcome, which the window has beside them.
    `question` is a visit whose outcome is held back. `passing_update` is set where play by epoch
    has stopped at one of the epoch's updates. `rise` is how far the points have left the plane.

    An update plays in three beats: the point lights up, its vector slides to the tip of w, and
    the line swings. `motion` is the share of all that which has passed, or None at rest. It starts
    at the frame `moved_from`, which by default is that of the visit before.
    """

    run: Run
    frame: Frame
    lesson: Lesson
    theme: Theme
    results: ResultCache = field(default_factory=ResultCache)
    standalone: bool = False
    still: bool = False  # no other step follows, so no room is kept for one
    bare: bool = False  # only the axes, the points, the line and the legend of classes
    question: Visit | None = None
    querying: bool = False  # whether the query tool is in hand
    motion: float | None = None
    moved_from: Frame | None = None
    rise: float = 1.0
    passing_update: bool = False
    selection: Rows = field(default_factory=lambda: np.empty(0, np.int64))
    label: int = 1  # the class that a click places
    hover: int | None = None  # the row that is pointed at, in any figure
    # Where the user left the arrows of hidden units, in the file's units.
    arrow_feet: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    remark: str = ""

    @property
    def problem(self) -> Problem:
        return self.frame.problem

    @property
    def view(self) -> View:
        return self.lesson.view

    @property
    def bias(self) -> Bias:
        """How the bias is written."""
        return BIASES[self.view.bias]

    def shows(self, name: str) -> bool:
        return name in self.view.shown

    @property
    def verdict(self) -> AnyAnalysis | None:
        """The verdict, if the figure lists `Separability` in its `background_results`."""
        return self.results.get(Separability(self.problem))

    @property
    def analysis(self) -> Analysis | None:
        """The verdict, where one line splits two classes."""
        return self.verdict if isinstance(self.verdict, Analysis) else None

    @property
    def many_class_analysis(self) -> ManyClassAnalysis | None:
        """The verdict, where each class has a line."""
        return None if isinstance(self.verdict, Analysis) else self.verdict

    @property
    def visit(self) -> Visit | None:
        """The visit to explain, if the step unit calls for one."""
        if self.bare:
            return None
        visit, unit = self.frame.visit, self.view.unit
        explained = unit == "sample" or (unit == "update" and visit and visit.updated)
        return self.question or (visit if explained else None)

    @property
    def marked_visit(self) -> Visit | None:
        """As `visit`, or that of an update which play by epoch is passing."""
        return self.frame.visit if self.passing_update else self.visit

    @property
    def update(self) -> Visit | None:
        """The visit, if it is shown moving the line."""
        visit = self.visit
        return visit if visit and visit.updated and not self.question else None

    @property
    def before(self) -> Classifier | None:
        """The weights before the marked visit's update, once the line has begun to leave them."""
        visit = self.marked_visit
        return (
            visit.before if visit and visit.updated and self.swing and not self.question else None
        )

    @property
    def batch(self) -> Batch | None:
        """In batches, the group whose steps are being shown."""
        shown = (self.visit or self.passing_update) and not self.question
        return self.frame.batch if shown else None

    @property
    def light(self) -> float:
        """How far the visited point has lit up, from 0 to 1. Each beat is 1 at rest."""
        return self._beat(0, SLIDE_BEGINS)

    @property
    def slide(self) -> float:
        """How far the point's vector has slid to the tip of w."""
        return self._beat(SLIDE_BEGINS, SWING_BEGINS)

    @property
    def swing(self) -> float:
        """How far the line has swung."""
        return self._beat(SWING_BEGINS, 1)

    @cached_property
    def swing_start(self) -> Frame:
        return self.moved_from or self.run.frame(max(self.frame.position - 1, 0))

    @cached_property
    def drawn(self) -> Frame:
        """The frame with the weights that are drawn now. The rings and the count are of these."""
        frame, share = self.frame, self.swing
        if share == 1:
            return frame
        start = self.swing_start
        if share == 0:
            return start
        working = _blend(start.working, frame.working, share)
        reported = _blend(start.reported, frame.reported, share)
        return replace(frame, working=working, reported=reported, known_loss=None)

    @property
    def settled(self) -> "Scene":
        """The scene before the motion, until the line lands. The equation and the chart show it."""
        return self if self.swing == 1 else replace(self, frame=self.swing_start, motion=None)

    @property
    def fade_in(self) -> float:
        """From weights of 0 there is no line to swing, so the new one fades in, from 0 to 1."""
        return 1.0 if self.swing == 1 or self.swing_start.reported.values.any() else self.swing

    @property
    def no_line_yet(self) -> bool:
        """Whether the run stands at a start of all zeros, where there is nothing to count."""
        return self.drawn.position == 0 and not self.problem.start.any()

    @property
    def own_line(self) -> OwnLine | None:
        """The user's line, while the plot shows it. It then owns the rings and the tints."""
        return None if self.in_3d or self.bare else own_line_of(self.problem, self.view)

    @property
    def target(self) -> Target | None:
        """The lesson's, once the run on screen is one that can have a target."""
        problem = self.problem
        return self.lesson.target if takes_target(problem.dataset, problem.settings) else None

    @property
    def ring_meaning(self) -> str:
        return "misclassified by your line" if self.own_line else "misclassified"

    @property
    def ringed(self) -> Mask | None:
        """The rows to mark as misclassified. During a question, that would give the answer away."""
        if line := self.own_line:
            return line.wrong
        return None if self.bare or self.question or self.no_line_yet else self.drawn.wrong

    @cached_property
    def point_scales(self) -> Floats | None:
        """In dual form, what multiplies each row's radius, so that its area grows with its α."""
        if not self.problem.model.is_dual:
            return None
        alphas = self.drawn.reported.alphas
        shares = alphas / max(alphas.max(initial=0), _STEPS_TO_FULL_SIZE * self.problem.rate)
        return np.sqrt(_LEAST_AREA + (_MOST_AREA - _LEAST_AREA) * np.nan_to_num(shares))

    @property
    def query(self) -> Floats | None:
        return self.problem.query_row(self.view.query)

    @property
    def in_3d(self) -> bool:
        problem = self.problem
        return (
            self.shows(THREE_D) and len(problem.input_names) in (2, 3) and not problem.is_multiclass
        )

    def _beat(self, begins: float, ends: float) -> float:
        """It starts and ends gently."""
        if self.motion is None:
            return 1.0
        share = min(max((self.motion - begins) / (ends - begins), 0.0), 1.0)
        return share * share * (3 - 2 * share)


def _blend(start: Classifier, end: Classifier, share: float) -> Classifier:
    """The weights that lie a share of the way from the start's to the end's."""
    old, new = start.fixed_point, end.fixed_point
    with np.errstate(all="ignore"):
        if not end.model.numbers.exact:
            mixed = old * ((1 - share) / start.divisor) + new * (share / end.divisor)
            return Classifier(end.model, mixed)
        steps, below, above = round(share * _EXACT_STEPS), int(start.divisor), int(end.divisor)
        mixed = old * ((_EXACT_STEPS - steps) * above) + new * (steps * below)
        return Classifier(end.model, mixed, _EXACT_STEPS * below * above)
