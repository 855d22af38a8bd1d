"""The perceptron as a scikit-learn estimator."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from perceptron_gui.learning.data.arrays import classes_in, labels_among
from perceptron_gui.learning.data.dataset import Dataset, Floats, Rows, check_points, class_indices
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.estimator.state import (
    Fitted,
    KnownHistory,
    LazyHistory,
    combined,
    copying,
    mistakes_and_loss,
    one_more_epoch,
)
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.models.line import WIDE
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.settings.checks import check_clashes
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem

Answer = TypeVar("Answer")


def _column(y: ArrayLike | None) -> np.ndarray:
    if y is None:
        raise InputError("Perceptron requires y to be passed, but the target y is None.")
    if isinstance(y, np.ndarray) and y.ndim == 1 and y.dtype.kind != "c":
        return y
    return column_or_1d(y, warn=True)


def _class_names(classes: np.ndarray, settings: Settings) -> tuple[str, ...]:
    if len(classes) < 2:
        raise InputError("y holds only one class, and the perceptron needs two.")
    try:
        check_clashes(settings, len(classes))
    except InputError as error:
        if len(classes) == 2:
            raise
        raise InputError(f"Only binary classification is supported here. {error}") from None
    return tuple(map(str, classes))


class Perceptron(ClassifierMixin, BaseEstimator):
    """The perceptron and its family. The keywords are the training options of the command line.

    `coef_` and `intercept_` are in the data's own units, with any lifted features. They have a
    row for each of `classes_`, or else one that points towards the second.

    >>> model = Perceptron(rate=0.1).fit([[3, 3], [4, 3], [1, 1]], ["yes", "yes", "no"])
    >>> model.predict([[2, 2]]).tolist()
    ['yes']
    """

    def __init__(
        self,
        *,
        rule: str = Settings.rule,
        rate: float | None = Settings.rate,
        epochs: int = Settings.epochs,
        update: str = Settings.update,
        tie: str = Settings.tie,
        arithmetic: str = Settings.arithmetic,
        no_bias: bool = Settings.no_bias,
        order: str = Settings.order,
        seed: int = Settings.seed,
        init: str | Sequence[float] | None = Settings.init,
        schedule: str = Settings.schedule,
        tolerate: int = Settings.tolerate,
        all_epochs: bool = Settings.all_epochs,
        check_every: int = Settings.check_every,
        scale: str = Settings.scale,
        lift: str = Settings.lift,
        test_share: float = Settings.test_share,
        learner: str = Settings.learner,
        margin: float = Settings.margin,
        fixed_bias: bool = Settings.fixed_bias,
        batch: int | str = Settings.batch,
        kernel: str = Settings.kernel,
        gamma: float = Settings.gamma,
        coef0: float = Settings.coef0,
        degree: int = Settings.degree,
        multiclass: str = Settings.multiclass,
        hidden: int = Settings.hidden,
        activation: str = Settings.activation,
    ) -> None:
        # scikit-learn reads the keywords from this signature, and wants each stored untouched.
        self.__dict__.update((name, value) for name, value in locals().items() if name != "self")

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Perceptron":
        self._forget_fit()
        settings, points = self._settings(), self._points(X, reset=True)
        classes, labels = classes_in(_column(y), len(points))
        dataset = Dataset(points, labels, (), _class_names(classes, settings))
        with copying(points) as own_points, compiling.allowed():
            run = Run(Problem(dataset, settings), records_history=False).finish()
        self._adopt(run, Fitted.from_run(run), classes, run.history.updates.copy())
        own_dataset = replace(dataset, points=own_points)
        self._history: KnownHistory | LazyHistory = LazyHistory(own_dataset, settings)
        return self

    @available_if(lambda self: self.kernel in ("none", None))
    def partial_fit(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None
    ) -> "Perceptron":
        """One epoch from the weights so far. At first it needs `classes`, unless y has all."""
        fitted = self.__sklearn_is_fitted__()
        settings, points, y = self._settings(), self._points(X, reset=not fitted), _column(y)
        if fitted and classes is None:
            known = self._classes
        else:
            given = y if classes is None else np.asarray(classes)
            known = classes_in(given, len(given))[0]
        if fitted and known.tolist() != self._classes.tolist():
            raise InputError(
                f"The classes must stay {self.classes_.tolist()}, as they were at first."
            )
        if len(y) != len(points):
            raise InputError(f"X has {len(points)} rows, but y has {len(y)} labels.")
        dataset = Dataset(points, labels_among(y, known), (), _class_names(known, settings))

        before = self._learned if fitted else None
        with compiling.allowed():
            run = one_more_epoch(dataset, settings, before)
        learned = combined(before, run)
        wrong, loss = mistakes_and_loss(run.problem, learned.reported)
        updates = np.array([run.updates])
        history = KnownHistory(np.array([wrong]), np.array([loss]))
        if fitted:
            updates = np.append(self.updates_per_epoch_, updates)
            history.loss = np.append(self._history.loss, loss)
            history.misclassified = np.append(self._history.misclassified, wrong)
        self._adopt(run, learned, known, updates)
        self._history = history
        return self

    @property
    def misclassified_per_epoch_(self) -> Rows:
        check_is_fitted(self)
        return self._history.misclassified

    @property
    def loss_per_epoch_(self) -> Floats:
        check_is_fitted(self)
        return self._history.loss

    def decision_function(self, X: ArrayLike) -> Floats:
        scores = self._ask(Classifier.scores, X)
        if scores.ndim == 1:
            return self._sign * scores + 0.0
        scores = scores[:, self._order]
        return scores[:, 1] - scores[:, 0] if len(self._order) == 2 else scores

    def predict(self, X: ArrayLike) -> np.ndarray:
        labels = self._ask(Classifier.classes, X)
        return self._classes.take(class_indices(labels))

    @available_if(lambda self: self.learner == "logistic")
    def predict_proba(self, X: ArrayLike) -> Floats:
        scores = self.decision_function(X)
        return np.column_stack([probability(-scores), probability(scores)])

    def _settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in SPECS})

    def _adopt(self, run: Run, learned: Fitted, classes: np.ndarray, updates: Rows) -> None:
        problem, reported = run.problem, learned.reported
        if run.stopped == "overflow":
            raise InputError(
                f"The weights overflowed in epoch {run.epochs + 1}. "
                "Lower the learning rate or scale the data."
            )
        self._learned, self._classes = learned, classes
        # scikit-learn's scorers need sorted classes, and scores that favour the second.
        as_text = isinstance(classes[0], str)
        self._order = np.argsort(classes.astype(str)) if as_text else np.arange(len(classes))
        self._sign = 1 if self._order[0] == 0 else -1
        self.classes_ = classes[self._order]
        if problem.is_multiclass:
            weights = reported.weights[self._order]
        elif problem.model.is_linear:
            weights = self._sign * reported.weights[None] + 0.0
        elif problem.model.hidden_count:
            weights, hidden = (
                self._sign * reported.output_weights[None] + 0.0,
                reported.hidden_weights,
            )
            self.hidden_coef_, self.hidden_intercept_ = hidden[:, :-1], hidden[:, -1]
        else:
            weights = np.array([[self._sign * reported.bias + 0.0]])
        self.intercept_ = weights[:, -1]
        if weights.shape[1] > 1:
            self.coef_ = weights[:, :-1]
        if problem.model.is_dual:
            self.alphas_ = reported.alphas[problem.train.indices]
        self.rate_, self.updates_per_epoch_ = problem.rate, updates
        self.n_iter_, self.converged_ = len(updates), run.stopped == "converged"

    def _ask(self, question: Callable[[Classifier, Floats], Answer], X: ArrayLike) -> Answer:
        check_is_fitted(self)
        points, reported = self._points(X, reset=False), self._learned.reported
        with compiling.allowed():
            return question(reported, points)

    def _forget_fit(self) -> None:
        """A fit that fails must not leave parts of the one before."""
        for name in list(vars(self)):
            if name.endswith("_") or name == "_history":
                delattr(self, name)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_history")

    def _points(self, X: ArrayLike, reset: bool) -> Floats:
        # scikit-learn's checks take longer than a small fit, and a plain array needs none.
        plain = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
        if plain and reset:
            self.n_features_in_ = np.shape(X)[1]
        elif not (plain and self._was_fitted_on_array(width=np.shape(X)[1])):
            options = {"dtype": np.float64, "ensure_all_finite": False}
            X = validate_data(self, X, reset=reset, skip_check_array=plain, **options)
        points = np.ascontiguousarray(X)
        check_points(points, one_thread=reset)  # training follows a reset
        return points

    def _was_fitted_on_array(self, width: int) -> bool:
        return width == self.n_features_in_ and not hasattr(self, "feature_names_in_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        try:
            check_clashes(self._settings(), classes=3)
        except InputError:
            tags.classifier_tags.multi_class = False
        return tags


def load_compiled_loops() -> None:
    """Fit once with each of the usual loops, so that the user's first fit is as quick as any."""
    for features in (2, 3, WIDE):
        Perceptron(epochs=1).fit(np.eye(2, features) / 3, [0, 1])
