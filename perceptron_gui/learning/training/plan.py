"""What one call of the loop is to do, and where it notes what it did."""

from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows


class Plan(NamedTuple):
    """The epochs to run, and when to stop before they are over."""

    rates: Floats  # one for each epoch
    visits_made: int  # in the first epoch, by earlier calls
    updates_made: int
    searching: bool  # whether an epoch ends at its first update
    tolerated: int  # an epoch with no more updates than this is the last
    most_visits: int
    most_updates: int


class Log(NamedTuple):
    """Arrays for the loop to fill in. Those for the updates are empty if they aren't wanted."""

    visits_at_end: Rows
    updates_at_end: Rows
    weights_at_end: Floats
    visits_at_update: Rows
    row_of_update: Rows
    weights_after_update: Floats

    def note_update(self, update: int, visits: int, row: int, w: Floats) -> None:
        if len(self.visits_at_update):
            self.visits_at_update[update] = visits
            self.row_of_update[update] = row
            for j in range(len(w)):
                self.weights_after_update[update, j] = w[j]

    def note_end(self, epoch: int, visits: int, updates: int, w: Floats) -> None:
        self.visits_at_end[epoch] = visits
        self.updates_at_end[epoch] = updates
        for j in range(len(w)):
            self.weights_at_end[epoch, j] = w[j]


def empty_log(epochs: int, updates: int, path: Floats) -> Log:
    """With room for so many of each. The weights after the updates go into `path[1:]`."""
    return Log(
        visits_at_end=np.empty(epochs, np.int64),
        updates_at_end=np.empty(epochs, np.int64),
        weights_at_end=np.empty((epochs, path.shape[1]), path.dtype),
        visits_at_update=np.empty(updates, np.int64),
        row_of_update=np.empty(updates, np.int64),
        weights_after_update=path[1:],
    )
