"""Which row an epoch visits at each place. A call of the loop counts its first epoch as 0."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Order(Protocol):
    def row_at(self, epoch: int, place: int) -> int: ...


class AsGiven(NamedTuple):
    rows: int

    def row_at(self, epoch: int, place: int) -> int:
        return place if place > 0 else 0  # tells the compiler that no row counts from the end


class Shuffled(NamedTuple):
    rows: int
    shuffles: NDArray[np.uint32]  # one epoch's after another's

    def row_at(self, epoch: int, place: int) -> int:
        return self.shuffles[epoch * self.rows + place]
