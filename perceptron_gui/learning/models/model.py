"""What the loop needs of a model and a learner."""

from typing import Any, Protocol, TypeVar

from perceptron_gui.learning.data.dataset import Floats

Input = TypeVar("Input", contravariant=True)  # a row; in dual form, just its number
Score = TypeVar("Score")  # a number; with many classes, one for each


class Model(Protocol[Input, Score]):
    """A `NamedTuple` whose methods the loop calls, as plain Python or compiled.

    The weights `w` are one flat array, which the model lays out as it likes.
    """

    def score(self, w: Floats, x: Input) -> Score:
        """z, for the row x."""

    def add(self, w: Floats, rate: float, g: Score, x: Input) -> bool:
        """Take a learner's step g for the row x. Says whether that made an update."""


AnyModel = Model[Any, Any]  # the settings decide which, and a learner to match


class Stepper(Protocol[Score]):
    """A learner, for two classes or for many."""

    def step(self, z: Score, y: int) -> Score: ...
