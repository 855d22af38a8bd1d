"""Fetches rows from memory a few visits early. With many features, that is most of a visit."""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.speed.hints import prefetch
from perceptron_gui.learning.training.loop import Order

_VISITS_AHEAD = 8


class Prefetching(NamedTuple):
    order: Order
    points: Floats

    def row_at(self, epoch: int, place: int) -> int:
        soon = min(place + _VISITS_AHEAD, len(self.points) - 1)
        prefetch(self.points[self.order.row_at(epoch, soon)])
        return self.order.row_at(epoch, place)
