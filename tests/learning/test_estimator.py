import copy
import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import get_scorer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from perceptron_gui import Perceptron, show
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import SPECS


@parametrize_with_checks(
    [
        Perceptron(epochs=50),
        Perceptron(epochs=50, multiclass="one-vs-rest", rule="averaged"),
        Perceptron(epochs=50, learner="adaline"),
        Perceptron(epochs=50, learner="logistic"),
        Perceptron(epochs=20, kernel="rbf"),
        Perceptron(epochs=50, hidden=4, learner="logistic"),
    ]
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_the_keywords_are_the_training_options():
    assert list(inspect.signature(Perceptron).parameters) == list(SPECS)


def test_iris_from_a_data_frame_with_named_classes():
    iris = load_iris(as_frame=True)
    X, y = iris.data.iloc[:100, [0, 2]], pd.Series(iris.target_names[iris.target[:100]])
    model = Perceptron(rate=0.1, update="error", tie="positive").fit(X, y)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[-0.68, 1.82]], [-0.4])
    assert model.updates_per_epoch_.tolist() == [2, 2, 3, 2, 1, 0]
    assert model.misclassified_per_epoch_.tolist() == [50, 50, 50, 50, 0, 0]
    assert model.predict(X).tolist() == y.tolist()
    assert cross_val_score(make_pipeline(StandardScaler(), Perceptron()), X, y).mean() > 0.95


@pytest.mark.parametrize("pair", [(0, 1), ("-", "+"), ("9", "10"), ("no", "Yes"), (False, True)])
def test_the_smaller_class_is_negative(pair):
    model = Perceptron().fit([[2, 2], [1, 1]], pair[::-1])
    assert model.classes_.tolist() == sorted(pair)
    sign = 1 if model.classes_[1] == pair[1] else -1
    assert [*model.coef_[0], *model.intercept_] == [sign, sign, -3 * sign]
    assert get_scorer("roc_auc")(model, [[0, 0], [3, 3]], pair) == 1
    assert model.predict([[0, 0], [1.5, 1.5]]).tolist() == list(pair)


def test_a_prediction_does_not_depend_on_the_other_rows():
    model = Perceptron(init=(1, -1, -0.1), epochs=1).fit([[0, 0], [1, 0]], [0, 1])
    assert model.decision_function([[0.18, 0.08], [1 / 3, 0]]).tolist() == [
        0,
        pytest.approx(0.7 / 3),
    ]


@pytest.mark.parametrize("rows", [50, 60_000])
def test_a_fitted_model_does_not_depend_on_x(rows):
    random = np.random.RandomState(0)
    X, y = random.randn(rows, 2), random.choice([0, 1], rows)
    counts = Perceptron(epochs=2).fit(X, y).misclassified_per_epoch_.tolist()
    models = [Perceptron(epochs=2).fit(X, y) for _ in range(3)]
    X *= -2
    saved = pickle.dumps(models[0])
    assert "Perceptron" in models[2]._repr_html_()
    for model in (pickle.loads(saved), copy.deepcopy(models[1]), models[2]):
        assert model.misclassified_per_epoch_.tolist() == counts


def test_pickling_does_not_train_and_the_rows_are_dropped_once_counted(monkeypatch):
    X = np.random.RandomState(0).randn(2000, 2)
    model = Perceptron(epochs=2).fit(X, X[:, 0] * X[:, 1] > 0)
    with monkeypatch.context() as patch:
        patch.setattr(Run, "extend", lambda _: pytest.fail("it trained"))
        loaded = pickle.loads(pickle.dumps(model))
    assert loaded.loss_per_epoch_.tolist() == model.loss_per_epoch_.tolist()
    assert len(pickle.dumps(model)) < 5000


@pytest.mark.parametrize("missing", [None, pd.NA, np.nan, pd.NaT])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("wrap", [list, pd.Series, lambda y: pd.Series(y, dtype="string")])
def test_a_missing_label_is_named(missing, place, wrap):
    y = ["a", "b", "a"] if wrap is not list else [0, 1, 0]
    y[place] = missing
    with pytest.raises(ValueError, match="missing label"):
        Perceptron().fit([[1], [2], [3]], wrap(y))
    with pytest.raises(ValueError, match="missing label"):
        show([[1], [2], [3]], wrap(y))


@pytest.mark.parametrize(
    "options",
    [
        {"rate": 0.1},
        {"rule": "averaged", "order": "shuffled", "schedule": "decay"},
        {"rule": "pocket", "scale": "zscore"},
        {"learner": "logistic", "batch": 7},
    ],
)
def test_partial_fit_runs_one_more_epoch(options):
    X, y = load_iris(return_X_y=True)
    X, y = (X[50:], y[50:]) if "learner" in options else (X, y)
    whole, parts = (
        Perceptron(epochs=6, **options).fit(X, y),
        Perceptron(epochs=2, **options).fit(X, y),
    )
    for _ in range(4):
        parts.partial_fit(X, y)
    assert parts.coef_ == pytest.approx(whole.coef_, rel=1e-12)
    assert parts.misclassified_per_epoch_.tolist() == whole.misclassified_per_epoch_.tolist()
    assert parts.loss_per_epoch_ == pytest.approx(whole.loss_per_epoch_)


def test_partial_fit_takes_one_row_at_a_time():
    model = Perceptron(rate=0.1)
    for x, label in [([3, 3], "yes"), ([4, 3], "yes"), ([1, 1], "no")] * 6:
        model.partial_fit([x], [label], classes=["no", "yes"])
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[0.1, 0.1]], [-0.3])
    with pytest.raises(ValueError, match="'maybe', which is not among"):
        model.partial_fit([[0, 0]], ["maybe"])


def test_many_classes_follow_the_sorted_names():
    X, y = [[0, 5], [5, 0], [-5, -5]], ["9", "10", "b"]
    model = Perceptron().fit(X, y)
    assert (model.classes_.tolist(), model.predict(X).tolist()) == (["10", "9", "b"], y)
    assert model.decision_function(X).tolist() == (X @ model.coef_.T + model.intercept_).tolist()
    assert model.classes_[model.decision_function(X).argmax(axis=1)].tolist() == y
    with pytest.raises(ValueError, match="11 classes, and the limit is 10"):
        model.fit(np.eye(11), range(11))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "options", [{}, {"arithmetic": "float"}, {"rule": "averaged", "tie": "negative"}]
)
def test_many_predictions_agree_with_few_even_at_ties(classes, options):
    random = np.random.RandomState(0)
    X, y = random.randint(-2, 3, (2000, 6)) / 10, random.randint(classes, size=2000)
    model = Perceptron(epochs=1, no_bias=True, **options).fit(X[:9], y[:9])
    few = np.concatenate([model.predict(part) for part in np.split(X, 20)])
    assert model.predict(X).tolist() == few.tolist()


def test_only_the_logistic_learner_gives_probabilities():
    model = Perceptron(learner="logistic", epochs=5).fit([[0], [1]], ["no", "yes"])
    chance = 1 / (1 + np.exp(-model.decision_function([[2]])[0]))
    assert model.predict_proba([[2]])[0] == pytest.approx([1 - chance, chance])
    assert not hasattr(Perceptron(), "predict_proba")


def test_a_failed_refit_leaves_no_half_of_a_model():
    model = Perceptron().fit([[1, 0], [0, 1]], [0, 1])
    with pytest.raises(ValueError, match="only one class"):
        model.fit([[1, 2, 3], [4, 5, 6]], [1, 1])
    for X in ([[1, 2, 3]], [[1, 2]]):
        with pytest.raises(ValueError, match="not fitted"):
            model.predict(X)


@pytest.mark.parametrize(
    ("options", "X", "cause"),
    [
        ({"rate": 0}, [[1], [2]], "above 0"),
        ({"init": [1, 2, 3]}, [[1], [2]], "need 2 numbers"),
        ({}, [[1], [np.nan]], "Row 2, column 1 holds NaN"),
        ({"rate": 1e300}, [[1e90], [1]], "overflowed"),
    ],
)
def test_bad_input_names_its_cause(options, X, cause):
    with pytest.raises(ValueError, match=cause):
        Perceptron(**options).fit(X, [1, 0])
