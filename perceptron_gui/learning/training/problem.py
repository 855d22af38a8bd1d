"""A dataset and settings, made ready for the loop."""

import math
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Labels, Mask, Rows, frozen
from perceptron_gui.learning.data.preprocessing import Scaler, held_out_rows, lifted, lifted_names
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.fixed_point import decimal_places, made_whole
from perceptron_gui.learning.learners import LEARNERS, MANY_CLASS_LEARNERS
from perceptron_gui.learning.learners.learner import Learner, MulticlassLearner
from perceptron_gui.learning.models import model_for
from perceptron_gui.learning.models.model import (
    CHUNK_CELLS,
    AnyLoopModel,
    Classifier,
    Model,
    PointSet,
    UnroundedPointSet,
)
from perceptron_gui.learning.models.number_choice import allows_exact
from perceptron_gui.learning.models.setup import Setup, WarmStart
from perceptron_gui.learning.progress import chunks
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import check_fit
from perceptron_gui.learning.settings.spec import parse_numbers
from perceptron_gui.learning.training.loop import Batched

RowOrRows = TypeVar("RowOrRows", int, Rows)


class Problem:
    """The points split into a training and a test set, with the model and the learner for them.

    >>> problem = Problem(Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), Settings(lift="product"))
    >>> problem.feature_names
    ('x₁', 'x₂', 'x₁x₂')

    Nothing in it changes afterwards. `points` and `rate` are as the user gave them. `start` and
    the points in `train`, `test` and `everything` are in fixed-point.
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

        self.held_out = self._held_out()
        self.train_rows = None if self.held_out is None else np.flatnonzero(~self.held_out)
        rows = len(dataset if self.train_rows is None else self.train_rows)
        self.batch_size = settings.batch_size(rows)

        self.scaler = self._scaler()
        self.rate = settings.rate or self.safe_rate
        setup = Setup(
            settings=settings,
            points=self.points,
            labels=dataset.labels,
            training_count=rows,
            feature_names=self.feature_names,
            class_names=dataset.class_names,
            rate=self.rate,
            scaler=self.scaler,
            warm_start=warm_start,
        )
        self.model, self.everything, self.train = self._model_and_points(setup)
        self.numbers, self.start = self.model.numbers, self.model.start
        self.learner = self._learner()
        self.test = None
        if self.held_out is not None and self.held_out.any():
            self.test = self.everything.subset(np.flatnonzero(self.held_out))

    @property
    def feature_count(self) -> int:
        """The features trained on, added ones included."""
        return len(self.feature_names)

    @property
    def is_multiclass(self) -> bool:
        """Whether each class has a score of its own."""
        return self.model.output_count > 1

    @property
    def is_one_vs_rest(self) -> bool:
        return isinstance(self.learner, MulticlassLearner) and self.learner.is_one_vs_rest

    @property
    def has_mistake_bound(self) -> bool:
        """Whether the convergence proof holds for the learner."""
        if isinstance(self.learner, MulticlassLearner):
            return self.learner.has_mistake_bound
        return self.is_perceptron

    @property
    def gives_probability(self) -> bool:
        return LEARNERS[self.settings.learner].gives_probability

    @property
    def is_perceptron(self) -> bool:
        """Whether it steps on mistakes, rather than down a smooth loss."""
        return LEARNERS[self.settings.learner].is_perceptron

    @property
    def is_one_line_perceptron(self) -> bool:
        """What the convergence proof, the experiments and marking are about."""
        return self.is_perceptron and self.model.has_one_line

    @property
    def epoch_work(self) -> int:
        return len(self.train) * self.model.visit_work

    @cached_property
    def train_points(self) -> Floats:
        """The training points without added features, in the file's units."""
        rows = self.train_rows
        return self.points if rows is None else self.points.take(rows, axis=0)

    @cached_property
    def train_features(self) -> Floats:
        """The training points with added features, in the file's units."""
        points = self.train_points
        if self.settings.lift == "none":
            return points
        places = decimal_places(points) or 0  # so that 0.1² is 0.01
        whole = lifted(made_whole(points, places), self.settings.lift, 10.0**places)
        return whole / 100.0**places if places else whole

    @cached_property
    def scaled_features(self) -> Floats:
        """The training points with added features, in the units trained on."""
        return self.scaler.apply(self.train_features) if self.scaler else self.train_features

    @cached_property
    def safe_rate(self) -> float:
        """The default rate. For a line's smooth loss, no step overshoots at it."""
        settings, learner = self.settings, LEARNERS[self.settings.learner]
        if settings.backpropagates:
            return learner.network_rate / self.batch_size
        if self.is_perceptron or not len(self.scaled_features):
            return 1.0
        longest_squared = settings.hidden + 1.0  # of h and the bias's 1, if there is a hidden layer
        if not settings.hidden:
            features = self.scaled_features
            with np.errstate(over="ignore"):
                longest_squared = float(np.einsum("ij,ij->i", features, features).max())
            longest_squared += not settings.no_bias
        steepness = longest_squared * self.batch_size * learner.curvature
        if steepness < 1e-300:
            return 1.0
        rate = Decimal(f"{1 / min(steepness, 1e300):.12e}")  # so that 0.4999… from rounding is 0.5
        return float(f"{rate.as_tuple().digits[0]}e{rate.adjusted()}")

    @property
    def may_diverge(self) -> bool:
        return not self.is_perceptron and self.rate > self.safe_rate

    def loop_model(self, epoch_visits: int = 0) -> AnyLoopModel:
        """For one call of the loop, which begins after so many of an epoch's visits."""
        if self.batch_size == 1:
            return self.model.for_loop()
        total, counts = np.zeros_like(self.start), np.array([epoch_visits, 0], np.int64)
        return Batched(self.model.for_loop(), self.batch_size, len(self.train), total, counts)

    def batches_in(self, visits: RowOrRows) -> RowOrRows:
        """How many whole batches so many visits from the run's start make."""
        if self.batch_size == 1:
            return visits
        rows = len(self.train)
        in_an_epoch = math.ceil(rows / self.batch_size)
        return visits // rows * in_an_epoch + visits % rows // self.batch_size

    def batch_start(self, visits: int) -> int:
        """The visits done when the last whole batch ended."""
        return visits - visits % max(len(self.train), 1) % self.batch_size

    def dataset_rows(self, train_rows: RowOrRows) -> RowOrRows:
        """Where training rows stand in the dataset."""
        return train_rows if self.train_rows is None else self.train_rows[train_rows]

    def classifier(self, fixed_point: Floats, divisor: float = 1) -> Classifier:
        return Classifier(self.model, fixed_point, divisor)

    def point_losses(self, scores: Floats, labels: Labels) -> Floats:
        """For scores in the units trained on. The learner's own margin is in fixed-point."""
        return self.learner._replace(margin=self.settings.margin).loss(scores, labels)

    def losses(self, stack: Floats, divisors: Floats) -> Floats:
        """The loss on the training set, for each of a stack of fixed-point weights."""
        scales, totals = divisors * self.model.float_scale, np.empty(len(stack))
        size = CHUNK_CELLS // max(len(self.train) * self.model.output_count, 1) + 1
        with np.errstate(all="ignore"):
            for part in chunks(len(stack), size):
                scores = self.model.loss_scores(self.train, stack[part])
                losses = np.empty(scores.shape[:2])  # its layout orders the sum
                for rows in chunks(len(self.train), CHUNK_CELLS):
                    scaled = (scores[:, rows].T / scales[part]).T
                    losses[:, rows] = self.point_losses(scaled, self.train.labels[rows])
                totals[part] = losses.sum(axis=1)
        return np.where(np.isnan(totals), np.inf, totals)

    def query(self, typed: str) -> tuple[float, ...]:
        """A point to classify."""
        point = parse_numbers(typed, "A point to test")
        if len(point) != len(self.input_names):
            raise InputError(
                f"A point to test needs {len(self.input_names)} numbers, one for each feature, "
                f"but “{typed}” has {len(point)}."
            )
        return point

    def query_row(self, query: tuple[float, ...] | None) -> Floats | None:
        """A stored query as one row, or None if there is none or it belongs to other features."""
        return np.array([query]) if query and len(query) == len(self.input_names) else None

    def warm_start_from(self, working: Classifier) -> WarmStart:
        start = self.model.warm_start_from(working.fixed_point)
        drawn = self.held_out if self.dataset.test_rows is None else None
        return replace(start, scaler=self.scaler, held_out=drawn)

    def _held_out(self) -> Mask | None:
        """The dataset's own test points, or else those that a test share draws, or once drew."""
        if self.dataset.test_rows is not None:
            return self.dataset.test_rows
        if self.warm_start:
            return self.warm_start.held_out
        share = self.settings.test_share
        return held_out_rows(self.dataset, share, self.settings.seed) if share else None

    def _model_and_points(self, setup: Setup) -> tuple[Model, PointSet, PointSet]:
        """The model, all the points, and the training set."""
        model, points, labels = model_for(setup), self.points, self.dataset.labels
        if not model.numbers.exact and (exact := self._exact_without_test_points(setup)):
            inputs = exact.numbers.encode(self.train_points)
            train = PointSet(
                exact, inputs, frozen(labels[self.train_rows], np.int8), self.train_rows
            )
            return exact, UnroundedPointSet.of(exact, points, labels), train
        everything = PointSet(model, model.numbers.encode(points), labels)
        rows = self.train_rows
        return model, everything, everything if rows is None else everything.subset(rows)

    def _exact_without_test_points(self, setup: Setup) -> Model | None:
        """The model of an exact run, if only the test points' digits stand in its way.

        In floats the run could end at other weights, and test points must have no say in those.
        """
        if self.held_out is None or not allows_exact(self.settings):
            return None
        if decimal_places(self.train_points) is None:
            return None
        model = model_for(replace(setup, points=np.where(self.held_out[:, None], 0, self.points)))
        return model if model.numbers.exact else None

    def _learner(self) -> Learner | MulticlassLearner:
        settings = self.settings
        options = (
            self.model.tie,
            2 if settings.update == "error" else 1,
            self.model.run_numbers.margin,
        )
        if not self.is_multiclass:
            return LEARNERS[settings.learner](*options)
        name = "argmax" if settings.multiclass == "none" else settings.multiclass
        return MANY_CLASS_LEARNERS[name](*options)

    def _scaler(self) -> Scaler | None:
        if self.warm_start:
            return self.warm_start.scaler
        if self.settings.scale == "none" or not len(self.train_features):
            return None
        return Scaler.fit(self.train_features, self.settings.scale)
