"""What a run hands to the next, when the points are edited under it."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask
from perceptron_gui.learning.data.edits import Edit
from perceptron_gui.learning.data.preprocessing import Scaler


@dataclass(frozen=True, eq=False)
class WarmStart:
    """`fixed_point` is the working weights times 10**`places`, or as they are where that is None.

    After an exact run with a decaying rate, it holds a `Fraction` for each weight.
    In `dual` form it is each row's α, and then the bias. `epochs` have gone before, for the
    schedule and the shuffles to go on from.
    """

    fixed_point: Floats
    places: int | None
    scaler: Scaler | None = None
    held_out: Mask | None = None
    dual: bool = False
    epochs: int = 0

    def after(self, edit: Edit) -> "WarmStart":
        """Each row keeps its side of the split, and its α. New rows train, from an α of 0."""
        held_out = None if self.held_out is None else edit.carry(self.held_out)
        fixed_point = (
            np.append(edit.carry(self.fixed_point[:-1]), self.fixed_point[-1])
            if self.dual
            else self.fixed_point
        )
        return replace(self, fixed_point=fixed_point, held_out=held_out)
