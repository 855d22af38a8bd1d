"""The perceptron as a scikit-learn estimator."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from perceptron_gui.learning.data.arrays import two_classes
from perceptron_gui.learning.data.dataset import Dataset, Floats, Rows, check_points
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.mistakes import named_classes
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run

_FITTED = ("classes_", "coef_", "intercept_", "updates_per_epoch_", "n_iter_", "converged_")
_SLOW_TO_COPY = 100_000  # values


@contextmanager
def _copying(points: Floats) -> Iterator[Floats]:
    """An array that is a copy once the block has ended. Another core makes a large one."""
    if points.size < _SLOW_TO_COPY:
        yield points.copy()
        return
    copy = np.empty_like(points)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(np.copyto, copy, points)
        yield copy


class Perceptron(ClassifierMixin, BaseEstimator):
    """A perceptron for two classes. The keywords are the training options of the command line.

    `coef_` and `intercept_` are in the data's own units, with any lifted features, and point
    towards the second of `classes_`.
    """

    def __init__(
        self,
        *,
        rule: str = Settings.rule,
        rate: float = Settings.rate,
        epochs: int = Settings.epochs,
        update: str = Settings.update,
        tie: str = Settings.tie,
        arithmetic: str = Settings.arithmetic,
        no_bias: bool = Settings.no_bias,
        order: str = Settings.order,
        seed: int = Settings.seed,
        init: str | Sequence[float] = Settings.init,
        schedule: str = Settings.schedule,
        tolerate: int = Settings.tolerate,
        all_epochs: bool = Settings.all_epochs,
        check_every: int = Settings.check_every,
        scale: str = Settings.scale,
        lift: str = Settings.lift,
        test_share: float = Settings.test_share,
    ) -> None:
        # scikit-learn reads the keywords from this signature, and wants each stored untouched.
        self.__dict__.update((name, value) for name, value in locals().items() if name != "self")

    def fit(self, X: Any, y: Any) -> "Perceptron":
        self._forget_fit()
        settings = Settings(**{name: getattr(self, name) for name in SPECS})
        points = self._points(X, reset=True)
        if y is None:
            raise InputError("Perceptron requires y to be passed, but the target y is None.")
        flat = isinstance(y, np.ndarray) and y.ndim == 1 and y.dtype.kind != "c"
        classes, labels = two_classes(y if flat else column_or_1d(y, warn=True), len(points))
        if len(classes) < 2:
            raise InputError("y holds only one class, and the perceptron needs two.")
        with _copying(points) as own_points:
            run = Run(Problem(Dataset(points, labels), settings), watched=False).finish()
        if run.stopped == "overflow":
            raise InputError(
                f"The weights overflowed in epoch {run.epochs + 1}. "
                "Lower the rate or scale the data."
            )
        self._model = run.last_classifier()
        # scikit-learn's scorers need sorted classes, and scores that favour the second.
        self._sign = -1 if isinstance(classes[0], str) and str(classes[1]) < classes[0] else 1
        self.classes_, weights = classes[:: self._sign], self._sign * self._model.weights + 0.0
        self.coef_, self.intercept_ = weights[None, :-1], weights[-1:]
        self.updates_per_epoch_ = run.history.updates.copy()
        self.n_iter_, self.converged_ = run.epochs, run.stopped == "converged"
        self._counts: Rows | tuple[Dataset, Settings] = Dataset(own_points, labels), settings
        return self

    @property
    def misclassified_per_epoch_(self) -> Rows:
        """Counted on first use, on a copy of X, to keep `fit` quick."""
        check_is_fitted(self)
        if isinstance(self._counts, tuple):
            self._counts = Run(Problem(*self._counts)).finish().history.misclassified.copy()
        return self._counts

    def decision_function(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self._sign * self._model.scores(self._points(X, reset=False)) + 0.0

    def predict(self, X: Any) -> Any:
        positive = named_classes(self.decision_function(X) * self._sign) > 0
        return self.classes_[:: self._sign][positive.astype(np.intp)]

    def _forget_fit(self) -> None:
        """A fit that fails must not leave parts of the one before."""
        for name in set(vars(self)) & {*_FITTED, "_model", "_sign", "_counts"}:
            delattr(self, name)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_counts")

    def _points(self, X: Any, reset: bool) -> Floats:
        ready = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
        X = validate_data(
            self,
            X,
            reset=reset,
            skip_check_array=ready,
            dtype=np.float64,
            ensure_all_finite=False,
        )
        points = np.ascontiguousarray(X)
        check_points(points)
        return points

    def __getstate__(self) -> dict[str, Any]:
        """A saved model holds its counts, and never the training data."""
        state = dict(super().__getstate__())
        if "_counts" in state:
            state["_counts"] = self.misclassified_per_epoch_
        return state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
