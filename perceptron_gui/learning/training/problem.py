"""A dataset and settings, made ready for the loop."""

import math
from functools import cached_property
from typing import TypeVar

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Labels, Rows
from perceptron_gui.learning.data.preprocessing import Scaler, held_out_rows, lifted, lifted_names
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.exact.arithmetic import choose_arithmetic
from perceptron_gui.learning.exact.number_format import NumberFormat
from perceptron_gui.learning.exact.task import Task
from perceptron_gui.learning.exact.whole import decimal_places, made_whole
from perceptron_gui.learning.forms.choosing import form_of
from perceptron_gui.learning.forms.dual import KernelDual, LinearDual
from perceptron_gui.learning.forms.form import PointSet
from perceptron_gui.learning.learners import LEARNERS, MANY_CLASS_LEARNERS
from perceptron_gui.learning.learners.argmax import Argmax
from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.learners.one_vs_rest import OneVsRest
from perceptron_gui.learning.models.batch import Batch
from perceptron_gui.learning.models.model import AnyModel
from perceptron_gui.learning.settings import Multiclass, Settings
from perceptron_gui.learning.settings.checks import check_fit, line_count
from perceptron_gui.learning.settings.spec import parse_numbers
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.starting import safe_rate_for, start_weights
from perceptron_gui.learning.training.warm_start import WarmStart

RowOrRows = TypeVar("RowOrRows", int, Rows)


class Problem:
    """Columns chosen, rows split, lifted and scaled. Nothing in it changes afterwards.

    `points` and `rate` are as the user gave them. `start` and the points in `train`, `test` and
    `everything` are in fixed-point.
    """

    def __init__(
        self, dataset: Dataset, settings: Settings, warm_start: WarmStart | None = None
    ) -> None:
        check_fit(dataset, settings, split=False)
        self.dataset, self.settings, self.warm_start = dataset, settings, warm_start
        columns = list(settings.pair or range(dataset.feature_count))
        self.points = dataset.points.take(columns, axis=1) if settings.pair else dataset.points
        self.input_names = tuple(dataset.feature_names[column] for column in columns)
        self.feature_names = self.input_names + lifted_names(settings.lift, len(columns))
        self.line_count = line_count(dataset, settings)

        self.held_out = warm_start.held_out if warm_start else None
        if settings.test_share and not warm_start:
            self.held_out = held_out_rows(dataset, settings.test_share, settings.seed)
        self.train_rows = None if self.held_out is None else np.flatnonzero(~self.held_out)
        rows = len(dataset if self.train_rows is None else self.train_rows)
        self.batch_size = settings.batch_size(rows)

        self.numbers = NumberFormat(settings.lift, self._scaler(), not settings.no_bias)
        self.rate = settings.rate or self.safe_rate
        task = Task(settings, self.points, rows, self.line_count, self.rate, *self._start())
        arithmetic = choose_arithmetic(self.numbers, task)
        self.numbers, self.fixed_point_rate = arithmetic.numbers, arithmetic.rate

        inputs = self.numbers.encode(self.points)
        self.form = form_of(task, arithmetic, inputs)
        self.start = arithmetic.start
        if isinstance(self.form, LinearDual | KernelDual):
            self.start = self.form.start(self.start[:-1], self.start[-1])
        self.learner = self._learner(arithmetic.margin)

        self.everything = PointSet(self.form, inputs, dataset.labels)
        self.train, self.test = self.everything, None
        if self.held_out is not None and self.train_rows is not None:
            self.train = self.everything.subset(self.train_rows)
            if self.held_out.any():
                self.test = self.everything.subset(np.flatnonzero(self.held_out))

    @property
    def feature_count(self) -> int:
        """The features trained on, lifted ones included."""
        return len(self.feature_names)

    @property
    def multiclass(self) -> Multiclass:
        """As the setting, but three classes or more take argmax unless told otherwise."""
        chosen = self.settings.multiclass
        return "argmax" if chosen == "none" and self.line_count > 1 else chosen

    @property
    def is_dual(self) -> bool:
        return self.settings.kernel != "none"

    @property
    def has_weights(self) -> bool:
        """False for a curved kernel, which has only its αs."""
        return not isinstance(self.form, KernelDual)

    @property
    def has_one_line(self) -> bool:
        return self.has_weights and self.line_count == 1

    @property
    def is_perceptron(self) -> bool:
        """Whether it steps on mistakes, rather than down a smooth loss."""
        return LEARNERS[self.settings.learner].is_perceptron

    @property
    def is_one_line_perceptron(self) -> bool:
        """What the convergence proof, the experiments and marking are about."""
        return self.is_perceptron and self.has_one_line

    @property
    def epoch_work(self) -> int:
        return len(self.train) * self.form.visit_work

    @cached_property
    def train_points(self) -> Floats:
        """The training rows before the lift, in the file's units."""
        rows = self.train_rows
        return self.points if rows is None else self.points.take(rows, axis=0)

    @cached_property
    def train_features(self) -> Floats:
        """The training rows after the lift, in the file's units."""
        points = self.train_points
        if self.settings.lift == "none":
            return points
        places = decimal_places(points) or 0  # so that 0.1² is 0.01
        whole = lifted(made_whole(points, places), self.settings.lift, 10.0**places)
        return whole / 100.0**places

    @cached_property
    def scaled_features(self) -> Floats:
        """The training rows after the lift, in the units trained on."""
        scaler = self.numbers.scaler
        return scaler.apply(self.train_features) if scaler else self.train_features

    @cached_property
    def safe_rate(self) -> float:
        """1 for the perceptron. For the others, one digit at which no step overshoots."""
        if self.is_perceptron or not len(self.scaled_features):
            return 1.0
        curvature = LEARNERS[self.settings.learner].curvature
        return safe_rate_for(self.scaled_features, self.numbers.bias, self.batch_size, curvature)

    @property
    def may_diverge(self) -> bool:
        return not self.is_perceptron and self.rate > self.safe_rate

    def model(self, epoch_visits: int = 0) -> AnyModel:
        """For one call of the loop, which begins after so many of an epoch's visits."""
        if self.batch_size == 1:
            return self.form.model()
        total, counts = np.zeros_like(self.start), np.array([epoch_visits, 0], np.int64)
        return Batch(self.form.model(), self.batch_size, len(self.train), total, counts)

    def batches_in(self, visits: RowOrRows) -> RowOrRows:
        """How many whole groups so many visits from the run's start make."""
        if self.batch_size == 1:
            return visits
        rows = len(self.train)
        in_an_epoch = math.ceil(rows / self.batch_size)
        return visits // rows * in_an_epoch + visits % rows // self.batch_size

    def batch_start(self, visits: int) -> int:
        """The visits done when the last whole group ended."""
        return visits - visits % max(len(self.train), 1) % self.batch_size

    def dataset_rows(self, train_rows: RowOrRows) -> RowOrRows:
        """Where training rows stand in the dataset."""
        return train_rows if self.train_rows is None else self.train_rows[train_rows]

    def classifier(self, raw: Floats, divisor: float = 1) -> Classifier:
        return Classifier(self.form, raw, divisor)

    def row_losses(self, scores: Floats, labels: Labels) -> Floats:
        """For scores in the units trained on. The learner's own margin is raw, as the loop's."""
        return self.learner._replace(margin=self.settings.margin).loss(scores, labels)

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

    def warm_start_from(self, working: Classifier) -> WarmStart:
        scaler = self.numbers.scaler
        if self.numbers.denominator > 1:
            fractions = working.as_fractions()
            return WarmStart(fractions, None, scaler, self.held_out, dual=self.is_dual)
        if self.is_dual:
            alphas = np.append(working.alphas, working.bias)
            return WarmStart(alphas, None, scaler, self.held_out, dual=True)
        places = self.numbers.weight_places if self.numbers.exact else None
        return WarmStart(working.fixed_point, places, scaler, self.held_out)

    def _learner(self, raw_margin: float) -> Learner | Argmax | OneVsRest:
        delta = 2 if self.settings.update == "error" else 1
        conventions = self.form.tie, delta, raw_margin
        if self.line_count > 1:
            return MANY_CLASS_LEARNERS[self.multiclass](*conventions)
        return LEARNERS[self.settings.learner](*conventions)

    def _scaler(self) -> Scaler | None:
        if self.warm_start:
            return self.warm_start.scaler
        if self.settings.scale == "none" or not len(self.train_features):
            return None
        return Scaler.fit(self.train_features, self.settings.scale)

    def _start(self) -> tuple[Floats, int | None]:
        """As a `Task` takes them."""
        settings, warm_start = self.settings, self.warm_start
        if self.is_dual:
            alphas = warm_start.fixed_point if warm_start else np.zeros(len(self.dataset) + 1)
            return alphas * np.append(self.dataset.labels, 1), None
        if warm_start:
            return warm_start.fixed_point, warm_start.places
        return start_weights(settings, self.line_count, self.feature_count), None
