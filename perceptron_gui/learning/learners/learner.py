"""What every learner provides."""

from typing import NamedTuple


class Conventions(NamedTuple):
    """The choices on which textbooks differ. A learner uses those that it needs."""

    tie: int  # the label that a score of 0 is right for, or 0 for neither
    delta: int  # 1 to step by the label y; 2 to step by target − output, which is 2y


class Learner(Conventions):
    """Says how far a visit moves the weights: w ← w + rate·g·x, where g = step(z, y).

    The loop calls `step` as plain Python or compiled, so it keeps to arithmetic and `math`.
    """

    title = ""
    can_be_exact = False  # whether its steps are whole numbers
    has_mistake_bound = False  # whether the proof of Block and Novikoff holds for it

    def step(self, z: float, y: int) -> float:
        """g, for the score z of a row whose label is y. At 0 the weights stay as they are."""
        raise NotImplementedError
