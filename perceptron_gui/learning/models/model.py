"""What every model provides."""

from typing import Protocol

from perceptron_gui.learning.data.dataset import Floats


class Model(Protocol):
    """A `NamedTuple` whose methods the loop calls, as plain Python or compiled.

    The weights `w` are one flat array, which the model lays out as it likes.
    """

    def score(self, w: Floats, x: Floats) -> float:
        """z, for the row x."""

    def is_right(self, z: float, y: int, tie: int) -> bool:
        """Whether that score puts the row in the class y."""

    def add(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        """Take a learner's step g for the row x. Says whether there was a step to take."""
