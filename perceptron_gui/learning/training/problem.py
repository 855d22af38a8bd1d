"""A dataset and settings, made ready for the loop."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Mask, Rows
from perceptron_gui.learning.data.lifts import lifted, lifted_names
from perceptron_gui.learning.data.scaling import Scaler
from perceptron_gui.learning.data.split import held_out_counts, held_out_rows
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.mistakes import TIES
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.models.model import Model
from perceptron_gui.learning.settings import Settings, parse_numbers
from perceptron_gui.learning.training.arithmetic import choose_arithmetic
from perceptron_gui.learning.training.checked_line import CheckedLine
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.encoding import Encoding, Numbers
from perceptron_gui.learning.training.scoring import RawRows
from perceptron_gui.learning.training.whole import decimal_places, made_whole

RowOrRows = TypeVar("RowOrRows", int, Rows)


@dataclass(frozen=True, eq=False)
class Continuation:
    """What a run hands to the next when the points are edited under it.

    `raw` is the working weights times 10**`places`; `places` is None after a float run.
    """

    raw: Floats
    places: int | None
    scaler: Scaler | None = None
    held_out: Mask | None = None


def check_fit(dataset: Dataset, settings: Settings, *, split: bool = True) -> None:
    """Refuse settings that don't suit the data."""
    if settings.pair and not all(0 <= column < dataset.width for column in settings.pair):
        raise InputError("The pair of columns to train on is not in the data.")
    width = 2 if settings.pair else dataset.width
    if settings.lift != "none" and width != 2:
        raise InputError(f"A lift needs exactly two features, and the data has {width}.")
    needed = width + len(lifted_names(settings.lift)) + 1
    if isinstance(settings.init, tuple) and len(settings.init) != needed:
        raise InputError(
            f"The start weights need {needed} numbers, one for each feature and then the bias, "
            f"but there are {len(settings.init)}."
        )
    if split and settings.test_share:
        held_out_counts(dataset, settings.test_share)


class Problem:
    """Columns chosen, rows split, lifted and scaled. Nothing in it changes afterwards."""

    def __init__(
        self, dataset: Dataset, settings: Settings, continuation: Continuation | None = None
    ) -> None:
        check_fit(dataset, settings, split=False)
        self.dataset, self.settings, self.continuation = dataset, settings, continuation
        columns = list(settings.pair or range(dataset.width))
        self.points = dataset.points.take(columns, axis=1) if settings.pair else dataset.points
        self.input_names = tuple(dataset.feature_names[column] for column in columns)
        self.feature_names = self.input_names + lifted_names(settings.lift)

        self.held_out = continuation.held_out if continuation else None
        if settings.test_share and not continuation:
            self.held_out = held_out_rows(dataset, settings.test_share, settings.seed)
        self.train_rows = None if self.held_out is None else np.flatnonzero(~self.held_out)
        rows = len(dataset if self.train_rows is None else self.train_rows)

        plain = Encoding(settings.lift, self._scaler(), not settings.no_bias)
        arithmetic = choose_arithmetic(plain, settings, self.points, rows, *self._start())
        self.units, self.start, self.rate = arithmetic.encoding, arithmetic.start, arithmetic.rate

        tie, delta = TIES[settings.tie], 2 if settings.update == "error" else 1
        self.learner = LEARNERS["perceptron"](tie, delta)
        line = Line(self.units.constant)
        self.model: Model = line
        if self.units.numbers is Numbers.WHOLE_FLOATS and arithmetic.doubt:
            self.model = CheckedLine(line, arithmetic.doubt)

        inputs = self.units.encode(self.points)
        self.everything = RawRows(inputs, dataset.labels, self.units, tie, arithmetic.largest_input)
        self.train, self.test = self.everything, None
        if self.held_out is not None and self.train_rows is not None:
            self.train = self.everything.subset(self.train_rows)
            if self.held_out.any():
                self.test = self.everything.subset(np.flatnonzero(self.held_out))

    @property
    def width(self) -> int:
        """The features trained on, lifted ones included."""
        return len(self.feature_names)

    @property
    def epoch_work(self) -> int:
        return len(self.train) * (self.width + 1)

    @cached_property
    def train_features(self) -> Floats:
        """The training rows after the lift, in the file's units."""
        rows = self.train_rows
        points = self.points if rows is None else self.points.take(rows, axis=0)
        if self.settings.lift == "none":
            return points
        places = decimal_places(points) or 0  # so that 0.1² is 0.01
        whole = lifted(made_whole(points, places), self.settings.lift, 10.0**places)
        return whole / 100.0**places

    def dataset_rows(self, train_rows: RowOrRows) -> RowOrRows:
        """Where training rows stand in the dataset."""
        return train_rows if self.train_rows is None else self.train_rows[train_rows]

    def classifier(self, raw: Floats, divisor: float = 1) -> Classifier:
        return Classifier(self.units, raw, divisor)

    def query(self, typed: str) -> tuple[float, ...]:
        """A point to classify."""
        point = parse_numbers(typed, "A query point")
        if len(point) != len(self.input_names):
            raise InputError(
                f"A query point needs {len(self.input_names)} numbers, one for each feature, "
                f"but “{typed}” has {len(point)}."
            )
        return point

    def query_row(self, query: tuple[float, ...] | None) -> Floats | None:
        """A stored query as one row, or None if there is none or it belongs to other features."""
        return np.array([query]) if query and len(query) == len(self.input_names) else None

    def continued_from(self, working: Classifier) -> Continuation:
        places = self.units.weight_places if self.units.exact else None
        return Continuation(working.raw, places, self.units.scaler, self.held_out)

    def _scaler(self) -> Scaler | None:
        if self.continuation:
            return self.continuation.scaler
        if self.settings.scale == "none" or not len(self.train_features):
            return None
        return Scaler.fit(self.train_features, self.settings.scale)

    def _start(self) -> tuple[Floats, int | None]:
        """The start weights, and the power of ten that they have been multiplied by, if any."""
        settings = self.settings
        if self.continuation:
            return self.continuation.raw, self.continuation.places
        if isinstance(settings.init, tuple):
            return np.array(settings.init), None
        start = np.zeros(self.width + 1)
        if settings.init == "random":
            # Three places, so that the run can be exact and be followed by hand.
            drawn = np.random.RandomState([settings.seed, 0, 1]).normal(0, 0.1, len(start))
            start = drawn.round(3)
            if settings.no_bias:
                start[-1] = 0
        return start, None
