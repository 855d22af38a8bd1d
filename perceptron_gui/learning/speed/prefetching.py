"""Fetches rows from memory a few visits early. With many features, that is most of a visit."""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.speed.hints import prefetch
from perceptron_gui.learning.training.orders import Order

FETCHED_TOGETHER = 8  # floats
_VISITS_AHEAD = 8


class Prefetching(NamedTuple):
    order: Order
    points: Floats

    def row_at(self, epoch: int, place: int) -> int:
        soon = min(place + _VISITS_AHEAD, len(self.points) - 1)
        x = self.points[self.order.row_at(epoch, soon)]
        for j in range(0, len(x), FETCHED_TOGETHER):
            prefetch(x, j)
        return self.order.row_at(epoch, place)
