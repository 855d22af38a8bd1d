"""What a model is made from."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask
from perceptron_gui.learning.data.edits import Edit
from perceptron_gui.learning.data.preprocessing import Scaler
from perceptron_gui.learning.settings import Settings


@dataclass(frozen=True, eq=False)
class WarmStart:
    """The weights that a new run goes on from, after the points were edited.

    `weights` are the working weights times 10**`places`, or as they are where that is None. After
    an exact run with a decaying rate, each is a `Fraction`. In `dual` form they are each point's
    α, and then the bias. `partial_fit` gives the `epochs` so far, so that the schedule and the
    shuffles go on; after an edit they start again. `held_out` has the test points that a test share
    drew, as the seed would draw others from the edited points. Those of the dataset stay there.
    """

    weights: Floats
    places: int | None
    scaler: Scaler | None = None
    held_out: Mask | None = None
    dual: bool = False
    epochs: int = 0

    def after(self, edit: Edit) -> "WarmStart":
        """Each point keeps its side of the split, and its α. New points train, from an α of 0."""
        held_out = None if self.held_out is None else edit.carry(self.held_out)
        weights = self.weights
        if self.dual:
            weights = np.append(edit.carry(weights[:-1]), weights[-1])
        return replace(self, weights=weights, held_out=held_out)


@dataclass(frozen=True, eq=False)
class Setup:
    """The data and the settings of one run, as a model needs them."""

    settings: Settings
    points: Floats  # all of the dataset's, as in the file
    labels: Labels
    training_count: int  # how many of them train
    feature_names: tuple[str, ...]  # with any added features
    class_names: tuple[str, ...]
    rate: float
    scaler: Scaler | None
    warm_start: WarmStart | None

    @property
    def feature_count(self) -> int:
        return len(self.feature_names)

    @property
    def most_visits(self) -> int:
        return max(self.training_count, 1) * self.settings.epochs
