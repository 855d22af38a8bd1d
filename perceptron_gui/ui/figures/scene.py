"""Everything that one picture shows."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from perceptron_gui.files.lesson import Lesson, View
from perceptron_gui.learning.analysis import Analysis
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.visit import Visit
from perceptron_gui.ui.theme import Theme

if TYPE_CHECKING:
    from perceptron_gui.learning.experiments import Shuffles


@dataclass(frozen=True, eq=False)
class Scene:
    """`standalone` pictures carry the count and the outcome, which the window has beside them.

    `glide` is where the line has got to on its way to the frame's; `rise` is how far lifted
    points have left the floor. `question` is a visit whose outcome is held back.
    """

    frame: Frame
    lesson: Lesson
    theme: Theme
    analysis: Analysis | None = None
    standalone: bool = False
    question: Visit | None = None
    glide: Floats | None = None
    rise: float = 1.0
    shuffles: "Shuffles | None" = None
    selection: Rows = field(default_factory=lambda: np.empty(0, np.int64))
    hover: int | None = None
    remark: str = ""

    @property
    def view(self) -> View:
        return self.lesson.view

    def shows(self, name: str) -> bool:
        return name in self.view.shown

    @property
    def visit(self) -> Visit | None:
        """The visit to explain, if the step unit calls for one."""
        visit, unit = self.frame.visit, self.view.unit
        explained = unit == "sample" or (unit == "update" and visit and visit.updated)
        return self.question or (visit if explained else None)

    @property
    def update(self) -> Visit | None:
        """The visit, if it is shown moving the line."""
        visit = self.visit
        return visit if visit and visit.updated and not self.question else None

    @property
    def query(self) -> Floats | None:
        return self.frame.problem.query_row(self.view.query)

    @property
    def in_space(self) -> bool:
        return self.shows("space") and len(self.frame.problem.input_names) in (2, 3)
