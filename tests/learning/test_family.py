"""Margins, batches, searches, Adaline, logistic regression, kernels and many classes."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron as PeerPerceptron
from sklearn.linear_model import SGDClassifier, SGDRegressor

from perceptron_gui import Perceptron
from perceptron_gui.learning.analysis.convergence import bound_of
from perceptron_gui.learning.data.dataset import Dataset, labels_of
from perceptron_gui.learning.data.edits import Insert, Remove
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.runs.checkpoints import Pace
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem
from tests.learning.on_paper import family_on_paper
from tests.learning.test_exact import hard_datasets
from tests.support import any_settings, data, datasets, trained

AND = data((0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1))
XOR = data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1))
THREE = data((0, 0, -1), (2, 0, 1), (0, 2, 2), class_names=("a", "b", "c"))
MARGINS = st.sampled_from([0, 1, 0.25, 0.000001])
any_data = datasets() | hard_datasets()


def family_settings(**more):
    common = {
        "rule": st.sampled_from(["classic", "averaged", "pocket"]),
        "check_every": st.just(1),
        "epochs": st.integers(1, 12),
        "fixed_bias": st.booleans(),
    }
    return any_settings("update", "tie", "order", **{**common, **more})


def in_batches():
    orders, sizes = st.sampled_from(["given", "shuffled"]), st.sampled_from([2, 3, "all"])
    return family_settings(margin=MARGINS, order=orders, batch=sizes)


def with_kernels(kernels=("linear", "poly")):
    return family_settings(
        kernel=st.sampled_from(kernels),
        margin=MARGINS,
        gamma=st.sampled_from([1, 0.5, 30]),
        coef0=st.sampled_from([1, 0, 0.125, -1]),
        degree=st.integers(1, 3),
    )


@st.composite
def many_classes(draw):
    dataset, count = draw(any_data), draw(st.integers(2, 4))
    indices = draw(
        st.lists(st.integers(0, count - 1), min_size=len(dataset), max_size=len(dataset))
    )
    return Dataset(dataset.points, labels_of(np.array(indices)), (), tuple("abcd"[:count]))


def numbers_of(classifier, problem):
    if problem.model.is_dual:
        return [*classifier.signed_alphas.tolist(), classifier.bias]
    return classifier.weights.ravel().tolist()


def assert_as_on_paper(dataset, settings):
    run = Run(Problem(dataset, settings)).finish()
    assert run.problem.numbers.exact
    ends = [run.frame(run.position_of("epoch", epoch + 1)) for epoch in range(run.epochs)]
    got = [
        (end.position, end.epoch_updates, end.misclassified, numbers_of(end.reported, run.problem))
        for end in ends
    ]
    assert got == family_on_paper(dataset, settings)
    assert run.history.misclassified.tolist() == [epoch[2] for epoch in got]
    scores = ends[-1].reported.scores(dataset.points)
    assert run.problem.model.wrong_by(scores, dataset.labels).tolist() == ends[-1].wrong.tolist()


@given(any_data, family_settings(margin=MARGINS) | in_batches())
def test_conventions_match_fractions(either_way, dataset, settings):
    assert_as_on_paper(dataset, settings)


@given(datasets(2), family_settings(margin=MARGINS, no_bias=st.just(False)))
def test_a_fixed_threshold_matches_fractions(dataset, settings):
    assert_as_on_paper(dataset, replace(settings, init=(0.3, -0.1, -0.2)))


@given(any_data, with_kernels())
def test_kernels_match_fractions(either_way, dataset, settings):
    assert_as_on_paper(dataset, settings)


@given(many_classes(), family_settings(multiclass=st.sampled_from(["argmax", "one-vs-rest"])))
def test_many_classes_match_fractions(either_way, dataset, settings):
    assert_as_on_paper(dataset, settings)


def every_frame(dataset, settings):
    run = Run(Problem(dataset, settings))
    while not run.stopped:
        run.extend()
    frames = [run.frame(position) for position in range(1, run.length("sample") + 1)]
    return [
        (
            (
                frame.epoch,
                frame.updates,
                frame.wrong.tolist(),
                numbers_of(frame.reported, run.problem),
            ),
            (frame.visit.row, frame.visit.scores.tolist(), frame.visit.updated),
        )
        for frame in frames
    ]


@given(
    datasets(least=3),
    in_batches().map(lambda settings: replace(settings, learner="logistic"))
    | family_settings(order=st.just("shuffled"), learner=st.just("adaline"), rate=st.none())
    | with_kernels(["rbf"]),
)
def test_frames_depend_neither_on_compiling_nor_on_where_the_run_is_cut(dataset, settings):
    with compiling.allowed():
        whole = every_frame(dataset, settings)
    usual = Pace.limits
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiling, "_compiled", {})
        patch.setattr(Pace, "limits", lambda *given: usual(*given)._replace(epochs=2, updates=3))
        assert every_frame(dataset, settings) == whole


@given(datasets(), with_kernels(["linear"]), st.sampled_from(["exact", "float"]))
def test_the_linear_kernel_is_the_ordinary_run(dataset, settings, arithmetic):
    settings = replace(settings, arithmetic=arithmetic)
    dual, plain = (
        Run(Problem(dataset, replace(settings, kernel=k))).finish() for k in ("linear", "none")
    )
    assert (
        dual.last_frame().reported.weights.tolist() == plain.last_frame().reported.weights.tolist()
    )
    assert (dual.history.updates.tolist(), dual.cycle()) == (
        plain.history.updates.tolist(),
        plain.cycle(),
    )


@pytest.mark.parametrize("gamma", [0.3, 2, 40, 5000])
def test_the_gaussian_kernel_follows_its_definition(either_way, gamma):
    dataset = generate("moons", count=60, gap=0.2, noise=0.6, seed=1)
    x, y = dataset.points, dataset.labels.tolist()
    gram = np.exp(-gamma * ((x[:, None] - x) ** 2).sum(axis=2))
    alphas, bias = np.zeros(60), 0
    for row in list(range(60)) * 8:
        if y[row] * (np.cumsum(alphas * y * gram[row])[-1] + bias) <= 0:
            alphas[row] += 1
            bias += y[row]
    frame = trained(dataset, kernel="rbf", gamma=gamma, epochs=8).last_frame()
    assert (frame.reported.alphas.tolist(), frame.reported.bias) == (alphas.tolist(), bias)
    assert frame.wrong.tolist() == (y * frame.reported.scores(x) <= 0).tolist()


@pytest.mark.parametrize("shape", ["xor", "rings", "moons"])
def test_the_gaussian_kernel_solves_curved_shapes(shape):
    run = trained(generate(shape, count=200, gap=0.5, noise=0, seed=0), kernel="rbf")
    assert (run.stopped, run.last_frame().misclassified) == ("converged", 0)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_each_row_keeps_its_alpha_through_an_edit(kernel):
    run = trained(
        generate("xor", count=8, gap=1, noise=0, seed=0), kernel=kernel, rate=0.1, epochs=3
    )
    before, dataset = run.last_frame().working, run.problem.dataset
    start, probe = run.problem.warm_start_from(before), np.array([[0.3, -1.7]])

    def after(edit):
        problem = Problem(edit.apply(dataset), run.problem.settings, start.after(edit))
        assert problem.numbers.exact == (kernel != "rbf")
        return Run(problem).frame(0)

    grown = after(Insert.after(dataset, np.array([[2.125, 1]]), 1))
    assert grown.working.alphas.tolist() == [*before.alphas, 0]
    assert grown.working.scores(probe) == pytest.approx(before.scores(probe), rel=1e-14)
    assert grown.wrong[:8].tolist() == run.last_frame().wrong.tolist()
    assert after(Remove(np.array([0]))).working.alphas.tolist() == before.alphas[1:].tolist()


@pytest.mark.parametrize("width", [1, 2, 30])
@pytest.mark.parametrize(
    ("ours", "peer"),
    [
        ({"learner": "adaline"}, SGDRegressor()),
        ({"learner": "logistic"}, SGDClassifier(loss="log_loss")),
        ({"margin": 1}, SGDClassifier(loss="hinge")),
    ],
    ids=["adaline", "logistic", "margin"],
)
def test_each_learner_matches_scikit_learn(ours, peer, width):
    random = np.random.RandomState(width)
    X, y = random.randn(120, width), random.choice([-1, 1], 120)
    plain = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
    peer.set_params(eta0=0.01, max_iter=12, **plain).fit(X, y)
    model = Perceptron(rate=0.01, epochs=12, all_epochs=True, **ours).fit(X, y)
    expected = [*np.ravel(peer.coef_), *peer.intercept_]
    assert [*model.coef_[0], *model.intercept_] == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize("scale", [1, 7])
def test_one_against_the_rest_matches_scikit_learn_bit_for_bit(scale):
    X, y = load_digits(return_X_y=True)
    X = X / scale
    model = Perceptron(multiclass="one-vs-rest", epochs=10).fit(X, y)
    peer = PeerPerceptron(shuffle=False, tol=None, max_iter=10).fit(X, y)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == (
        peer.coef_.tolist(),
        peer.intercept_.tolist(),
    )
    assert model.predict(X).tolist() == peer.predict(X).tolist()


def test_the_published_visit_with_three_classes():
    """UC Berkeley CS188."""
    dataset = data((-2, 3, 1, 2), class_names=("a", "b", "c"))
    start = (-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0)
    frame = trained(dataset, no_bias=True, init=start).frame(1)
    assert (frame.visit.scores.tolist(), frame.visit.predicted) == ([11, 13, 8], 1)
    assert (frame.visit.g_values.tolist(), frame.visit.mistake) == ([0, -1, 1], True)
    assert frame.working.weights[:, :3].tolist() == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]


def test_an_update_inside_the_margin_is_no_mistake():
    visit = trained(data((1, 1)), margin=2).frame(2).visit
    assert (visit.score, visit.mistake, visit.updated, visit.gain) == (2, False, True, 1)


def test_a_group_is_summed_from_the_weights_at_its_start():
    run = trained(AND, batch=3, rate=0.5)
    inside, end, last = (run.frame(position) for position in (2, 3, 4))
    assert (inside.updates, inside.visit.mistake, inside.visit.updated) == (0, True, False)
    assert (inside.batch.rows.tolist(), inside.batch.total.trained.tolist()) == (
        [0, 1],
        [0, -0.5, -1],
    )
    assert (end.visit.score, end.visit.updated, end.batch.g_values.tolist()) == (
        0,
        True,
        [-1, -1, -1],
    )
    assert end.batch.total.trained.tolist() == end.working.weights.tolist() == [-0.5, -0.5, -1.5]
    assert (last.batch.size, run.position_of("update", 2)) == (1, 4)


@pytest.mark.parametrize(
    ("settings", "rate"),
    [
        ({}, 1),
        ({"learner": "adaline"}, 0.3),
        ({"learner": "adaline", "no_bias": True}, 0.5),
        ({"learner": "adaline", "batch": "all"}, 0.08),
        ({"learner": "logistic", "batch": 3}, 0.4),
        ({"learner": "logistic", "rate": 1}, 1),
    ],
)
def test_the_rate_unless_given(settings, rate):
    assert Problem(AND, Settings(**settings)).rate == rate


@pytest.mark.parametrize(
    ("dataset", "settings", "loss"),
    [
        (AND, {"learner": "adaline"}, 2),
        (AND, {"learner": "logistic"}, 4 * np.log(2)),
        (AND, {"margin": 0.5, "init": (1, 1, -1)}, 1),
        (THREE, {"init": (0, 0, 0, 0, 0, 0, 0, 0, 3)}, 6),
        (THREE, {"init": (0, 0, 0, 0, 0, 0, 0, 0, 3), "multiclass": "one-vs-rest"}, 6),
    ],
)
def test_the_loss(dataset, settings, loss):
    run = Run(
        Problem(dataset, Settings(rule="averaged", epochs=3, **settings)), with_loss=True
    ).finish()
    assert run.frame(0).loss == pytest.approx(loss)
    ends = [run.frame(run.position_of("epoch", epoch + 1)) for epoch in range(run.epochs)]
    counted_anew = pytest.approx([replace(frame, known_loss=None).loss for frame in ends])
    assert run.history.loss == counted_anew
    assert [frame.loss for frame in ends] == counted_anew


@pytest.mark.parametrize(
    "settings",
    [{}, {"learner": "adaline"}, {"kernel": "rbf", "gamma": 0.1}, {"multiclass": "argmax"}],
)
def test_a_loss_is_the_same_to_the_bit_however_many_epochs_are_counted_together(settings):
    """The clock decides that."""
    random = np.random.RandomState(0)
    dataset = Dataset(random.randn(150, 12), labels_of(random.randint(2, size=150)))
    problem = Problem(dataset, Settings(epochs=8, all_epochs=True, **settings))
    run = Run(problem).finish()
    stack = np.array([run.frame(position).reported.fixed_point for position in range(20, 220, 10)])
    alone = [problem.losses(weights[None], np.ones(1))[0] for weights in stack]
    assert problem.losses(stack, np.ones(len(stack))).tolist() == alone


def test_one_feature_rises_to_a_parabola():
    run = trained(data((-2, 1), (0.1, -1), (2, 1)), lift="quadratic")
    assert run.problem.train_features.tolist() == [[-2, 4], [0.1, 0.01], [2, 4]]
    assert (run.stopped, run.problem.feature_names) == ("converged", ("x₁", "x₁²"))


@pytest.mark.parametrize(
    "settings",
    [{"margin": 1}, {"batch": 2}, {"learner": "adaline"}, {"kernel": "poly"}, {"fixed_bias": True}],
)
def test_the_mistake_bound_is_claimed_only_where_it_holds(settings):
    assert bound_of(Problem(AND, Settings(**settings))) is None


def test_a_cycle_is_claimed_only_where_it_is_proven():
    assert trained(XOR, order="first-mistake", epochs=40).cycle()
    assert not trained(XOR, order="random-mistake", epochs=40).cycle()
    assert not trained(XOR, learner="adaline", epochs=400).cycle()


@pytest.mark.parametrize(
    ("dataset", "settings", "words"),
    [
        (AND, {"kernel": "rbf", "learner": "adaline"}, "kernel rbf.*learner adaline"),
        (AND, {"kernel": "poly", "init": "random"}, "kernel poly.*init random"),
        (AND, {"order": "first-mistake", "batch": 2}, "order first-mistake.*batch 2"),
        (THREE, {"rule": "lowest-error"}, "multiclass.*rule lowest-error"),
        (AND, {"multiclass": "argmax", "margin": 1}, "multiclass argmax.*margin"),
        (THREE, {"init": (1, 2, 3)}, "need 9 numbers"),
        (
            Dataset(np.zeros((20_001, 1)), np.ones(20_001)),
            {"kernel": "rbf"},
            "20,000 training points",
        ),
    ],
)
def test_settings_that_cannot_be_had_are_named(dataset, settings, words):
    with pytest.raises(InputError, match=words):
        Problem(dataset, Settings(**settings))
