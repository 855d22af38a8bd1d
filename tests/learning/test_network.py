"""The hidden layer, the sigmoid unit and the rule against all rivals, beside oracles."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem
from tests.learning.on_paper import sign_is_wrong, written
from tests.support import any_settings, data, datasets, trained

XOR = data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1))


def noise(rows=12, features=3):
    random = np.random.RandomState(3)
    return Dataset(random.randn(rows, features), random.choice([-1, 1], rows))


@pytest.mark.parametrize("learner", ["adaline", "logistic", "sigmoid"])
@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "relu", None])
def test_a_step_is_minus_the_gradient_of_the_loss(learner, activation):
    hidden = {"hidden": 3, "activation": activation} if activation else {"init": "random"}
    run = trained(noise(), learner=learner, batch="all", rate=1, epochs=1, **hidden)
    start, nudges = run.problem.start, 1e-6 * np.eye(len(run.problem.start))
    up, down = (run.problem.losses(start + each, np.ones(len(start))) for each in (nudges, -nudges))
    step = run.last_classifier().values - start
    assert step == pytest.approx(-(up - down) / 2e-6, abs=1e-6)
    assert run.last_frame().batch.total.values == pytest.approx(step)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("ours", "theirs"), [("tanh",) * 2, ("relu",) * 2, ("sigmoid", "logistic")]
)
def test_the_logistic_network_is_scikit_learns(ours, theirs):
    dataset = noise()
    run = trained(dataset, hidden=4, activation=ours, learner="logistic", epochs=5, seed=7)
    start, end = run.problem.classifier(run.problem.start), run.last_classifier()
    assert start.values.tolist() == np.random.RandomState(7).uniform(-1, 1, 21).round(2).tolist()
    plain = {"alpha": 0, "momentum": 0, "shuffle": False, "batch_size": 1}
    peer = MLPClassifier((4,), theirs, solver="sgd", learning_rate_init=0.1, **plain)
    peer.partial_fit(dataset.points, dataset.labels, classes=[-1, 1])
    peer.coefs_[0][:], peer.intercepts_[0][:] = (
        start.hidden_weights.T[:-1],
        start.hidden_weights.T[-1],
    )
    peer.coefs_[1][:, 0], peer.intercepts_[1][:] = start.output_weights[:-1], start.bias
    for _ in range(5):
        peer.partial_fit(dataset.points, dataset.labels)
    assert pytest.approx(np.vstack([peer.coefs_[0], peer.intercepts_[0]])) == end.hidden_weights.T
    assert end.output_weights == pytest.approx(np.append(peer.coefs_[1], peer.intercepts_[1]))


@given(
    datasets(width=2),
    any_settings("tie", "update", hidden=st.integers(1, 3), activation=st.just("step")),
    st.sampled_from([0, 0.25]),
    st.lists(st.integers(-3, 3), min_size=13, max_size=13),
)
def test_step_units_run_as_on_paper(dataset, settings, margin, tenths):
    count, one = settings.hidden, int(not settings.no_bias)
    lines = np.reshape(tenths[: 3 * count], (count, 3)) * [1, 1, one] * Fraction(1, 10)
    w = np.array([*tenths[-count:], 0]) * Fraction(1, 10)
    init = tuple(map(float, [*lines.ravel(), *w]))
    run = trained(dataset, **{**vars(settings), "init": init, "margin": margin})
    hs = [np.append(lines @ [*map(written, x), 1] > 0, one).astype(int) for x in dataset.points]
    pairs = list(zip((h.astype(object) for h in hs), dataset.labels.tolist(), strict=True))
    assert run.problem.numbers.exact
    for epoch in range(1, run.epochs + 1):
        gain = written(settings.rate) / (epoch if settings.schedule == "decay" else 1)
        for h, y in pairs:
            if sign_is_wrong(w @ h, y, settings.tie) or 0 < margin >= y * (w @ h):
                w = w + h * y * gain * (2 if settings.update == "error" else 1)
        frame = run.frame(run.position_of("epoch", epoch))
        assert frame.working.values.tolist() == [*init[: 3 * count], *map(float, w)]
        assert frame.wrong.tolist() == [sign_is_wrong(w @ h, y, settings.tie) for h, y in pairs]
    assert frame.working.scores(dataset.points).tolist() == [float(w @ h) for h, _ in pairs]
    assert frame.visit.layers[-1].inputs.tolist() == hs[-1][:-1].tolist()


@pytest.mark.parametrize("settings", [{}, {"learner": "sigmoid", "batch": 5}])
@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "relu", "step"])
def test_plain_and_compiled_give_the_same_bits(monkeypatch, settings, activation):
    def end():
        return trained(noise(), hidden=3, activation=activation, epochs=9, **settings).last_frame()

    with compiling.allowed():
        compiled = end()
    monkeypatch.setattr(compiling, "_compiled", {})
    assert end().working.values.tolist() == compiled.working.values.tolist()


def test_units_that_start_at_zero_stay_alike():
    run = trained(XOR, hidden=2, activation="sigmoid", learner="logistic", init="zero", epochs=20)
    first, second = run.last_classifier().hidden_weights.tolist()
    assert (first == second, any(first)) == (True, True)


def test_hidden_weights_are_in_the_datas_own_units():
    dataset = noise(features=2)
    end = trained(
        Dataset(dataset.points * 50 + 9, dataset.labels), hidden=2, scale="zscore", epochs=3
    )
    points, classifier = end.problem.points, end.last_classifier()
    h = np.tanh(points @ classifier.hidden_weights[:, :-1].T + classifier.hidden_weights[:, -1])
    assert classifier.hidden_outputs(points) == pytest.approx(h)
    assert classifier.scores(points) == pytest.approx(
        h @ classifier.output_weights[:-1] + classifier.bias
    )


@pytest.mark.parametrize(
    ("settings", "rate"),
    [
        ({"hidden": 4}, 0.1),
        ({"hidden": 4, "learner": "adaline", "batch": 2}, 0.005),
        ({"hidden": 4, "activation": "step"}, 1),
        ({"hidden": 4, "activation": "step", "learner": "logistic"}, 0.8),
        ({"learner": "sigmoid"}, 2),
    ],
)
def test_the_default_rate(settings, rate):
    assert Problem(XOR, Settings(**settings)).rate == rate


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kernel": "rbf"}, "Kernels can’t have a hidden layer"),
        ({"multiclass": "argmax"}, "Many classes can’t have a hidden layer"),
        ({"rule": "averaged"}, "averaged weights"),
        ({"rule": "lowest-error"}, "least squared error"),
        ({"fixed_bias": True}, "a fixed bias"),
        ({"init": (1, 2, 3)}, "need 9 numbers"),
        ({"init": (1, 1, 1, 0, 0, 0, 1, 1, 0), "no_bias": True}, "each hidden unit's last"),
    ],
)
def test_what_a_hidden_layer_does_not_take_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        Problem(XOR, Settings(hidden=2, **settings))


@given(st.integers(0, 99), st.sampled_from(["mistake", "positive"]))
def test_the_rule_against_all_rivals(seed, tie):
    random = np.random.RandomState(seed)
    points, classes = random.randint(-2, 3, (7, 2)), random.randint(4, size=7)
    dataset = Dataset(points, np.where(classes, classes, -1), class_names=tuple("abcd"))
    run, w = trained(dataset, multiclass="rivals", tie=tie, epochs=4), np.zeros((4, 3))
    rows = list(zip(np.column_stack([points, np.ones(7)]), classes, strict=True))
    for x, own in rows * run.epochs:
        z = w @ x
        rivals = [k for k in range(4) if k != own and z[k] >= z[own]]
        if rivals if tie == "mistake" else z.argmax() != own:
            w[own] += x
            w[rivals] -= x
    assert run.last_classifier().weights.tolist() == w.tolist()
    assert run.last_frame().loss == sum(np.maximum(w @ x - w[k] @ x, 0).sum() for x, k in rows)
