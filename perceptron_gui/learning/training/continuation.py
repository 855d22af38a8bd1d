"""What a run hands to the next, when the points are edited under it."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask
from perceptron_gui.learning.data.edits import Edit
from perceptron_gui.learning.data.scaling import Scaler


@dataclass(frozen=True, eq=False)
class Continuation:
    """`raw` is the working weights times 10**`places`, or as they are where that is None.

    After an exact run with a decaying rate, it holds a `Fraction` for each weight.
    In `dual` form it is each row's α, and then the bias. `epochs` have gone before, for the
    schedule and the shuffles to go on from.
    """

    raw: Floats
    places: int | None
    scaler: Scaler | None = None
    held_out: Mask | None = None
    dual: bool = False
    epochs: int = 0

    def after(self, edit: Edit) -> "Continuation":
        """Each row keeps its side of the split, and its α. New rows train, from an α of 0."""
        held_out = None if self.held_out is None else edit.carry(self.held_out)
        raw = np.append(edit.carry(self.raw[:-1]), self.raw[-1]) if self.dual else self.raw
        return replace(self, raw=raw, held_out=held_out)
