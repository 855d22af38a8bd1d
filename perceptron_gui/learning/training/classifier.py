"""Weights as the rest of the program sees them: in the file's units, and able to score a point."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.data.lifts import lifted
from perceptron_gui.learning.mistakes import named_classes
from perceptron_gui.learning.training.checked_line import doubt_of
from perceptron_gui.learning.training.encoding import Encoding, Numbers
from perceptron_gui.learning.training.scoring import scores_of
from perceptron_gui.learning.training.whole import (
    decimal_places,
    divided,
    integers,
    is_short,
    largest,
)

_FEW_POINTS = 200


@dataclass(frozen=True, eq=False)
class Classifier:
    """Weights, or a stack of them, as `raw` / `divisor`.

    A mean is kept as its sum and its count, so that a score of exactly 0 stays exactly 0.
    """

    units: Encoding
    raw: Floats
    divisor: float = 1

    @cached_property
    def trained(self) -> Floats:
        """In the units being trained on, bias last."""
        return divided(self.raw, self.divisor * self.units.weight_unit)

    @cached_property
    def weights(self) -> Floats:
        """In the file's own units, bias last."""
        scaler = self.units.scaler
        with np.errstate(all="ignore"):
            return scaler.weights_in_file_units(self.trained) if scaler else self.trained

    @property
    def score_unit(self) -> float:
        return self.divisor * self.units.weight_unit * self.units.feature_unit

    def classes(self, points: Floats) -> Labels:
        return named_classes(self.scores(points))

    def scores(self, points: Floats) -> Floats:
        """The scores of any points, given in the file's units before the lift.

        In an exact run, each point of up to six decimal places is scored exactly.
        """
        if not self.units.exact:
            return self._scores(points, Numbers.FLOATS, 0)
        if (places := decimal_places(points)) is not None:
            return self._exact_scores(points, places)
        scores = self._scores(points, Numbers.FLOATS, 0)
        short = is_short(points).all(axis=1)
        scores[short] = self.scores(points[short])
        return scores

    def _exact_scores(self, points: Floats, places: int) -> Floats:
        units = replace(self.units, places=places)
        size = largest(lifted(np.full((1, 2), max(largest(points), 1.0)), units.lift))
        doubt = doubt_of(len(self.raw) - 1, largest(self.raw), size * units.feature_unit)
        if doubt and len(points) <= _FEW_POINTS:
            return self._scores(points, Numbers.INTEGERS, places)
        scores = self._scores(points, Numbers.WHOLE_FLOATS, places)
        if doubt:  # the others have the right sign, and nearly all their digits
            near = ~(np.abs(scores) > 4 * doubt / replace(self, units=units).score_unit)
            scores[near] = self._scores(points[near], Numbers.INTEGERS, places)
        return scores

    def _scores(self, points: Floats, numbers: Numbers, places: int) -> Floats:
        units = replace(self.units, numbers=numbers, places=places)
        unit = replace(self, units=units).score_unit
        if numbers is Numbers.INTEGERS:
            return divided(
                scores_of(units.encode(points), integers(self.raw), units.constant), unit
            )
        raw = scores_of(units.encode(points), units.array(self.raw), units.constant)
        return divided(raw, unit if len(points) <= _FEW_POINTS and places else float(unit))


def slope_length(weights: Floats) -> float:
    """The length of w without the bias. No square is taken, so none can overflow."""
    return float(np.hypot.reduce(np.abs(weights[:-1])))
