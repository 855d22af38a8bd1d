"""`check --soft-margin`, against cases worked by hand and against a general solver."""

import json

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize

from perceptron_gui.cli import main
from perceptron_gui.learning.analysis import soft_margin as module
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem

LI_HANG = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]


@pytest.fixture
def check(capsys, tmp_path):
    def check(rows, options, status=0):
        lines = ["u,v,label", *(f"{u},{v},{label:g}" for u, v, label in rows)]
        (tmp_path / "in.csv").write_text("\n".join(lines))
        assert main(["check", str(tmp_path / "in.csv"), *options.split()]) == status
        out, err = capsys.readouterr()
        return json.loads(out)["soft_margin"] if "--json" in options else out + err

    return check


# Rows 1 and 3 share one α, so w = α·(2, 2). The dual 2α − 4α² peaks at ¼, unless C stops it first.
# At C = 0.1, row 2 must keep y·z ≥ 1 and row 1 y·z ≤ 1, so b is from −0.4 to −0.2.
@pytest.mark.parametrize(("c", "w", "b"), [(1, 0.5, -2), (1e30, 0.5, -2), (0.1, 0.2, -0.3)])
def test_a_case_worked_by_hand(check, c, w, b):
    result = check(LI_HANG, f"--soft-margin {c} --json")
    assert [*result["weights"], result["bias"]] == pytest.approx([w, w, b], abs=1e-7)
    assert result["support"] == [1, 3]


def test_the_text(check):
    assert check(LI_HANG, "--soft-margin 1").splitlines()[-4:] == [
        "The soft margin for C = 1, with 2 support vectors:",
        "  weights 0.5, 0.5",
        "  bias    -2",
        "  rows    1, 3",
    ]


def test_points_far_from_the_origin_have_the_same_slopes(check):
    far = [(u + 10**7, v, label) for u, v, label in LI_HANG]
    assert check(far, "--soft-margin 1 --json")["weights"] == pytest.approx([0.5, 0.5])


def test_xor_has_no_line_until_a_feature_is_added(check):
    xor = [(1, 1, -1), (-1, -1, -1), (1, -1, 1), (-1, 1, 1)]
    assert check(xor, "--soft-margin 1 --json")["weights"] == [0, 0]
    lifted = check(xor, "--soft-margin 1 --lift product --json")
    assert lifted["weights"] == pytest.approx([0, 0, -1], abs=1e-6)


@pytest.mark.parametrize(
    "settings", [{}, {"scale": "zscore"}, {"scale": "minmax", "lift": "radius", "test_share": 0.3}]
)
def test_it_is_the_minimum_on_the_rows_as_trained(check, settings):
    clouds = generate("clouds", count=30, gap=0, noise=1, seed=1)
    options = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in settings.items())
    rows = np.column_stack([clouds.points, clouds.labels])
    result = check(rows, f"--soft-margin 5 --json {options}")

    problem = Problem(clouds, Settings(**settings))
    x, y = problem.scaled_features, problem.train.labels
    count, width = x.shape
    sides = np.column_stack([x * y[:, None], y, np.eye(count)])
    best = minimize(
        lambda v: v[:width] @ v[:width] / 2 + 5 * v[width + 1 :].sum(),
        np.zeros(width + 1 + count),
        jac=lambda v: np.concatenate([v[:width], [0], np.full(count, 5)]),
        bounds=[(None, None)] * (width + 1) + [(0, None)] * count,
        constraints=LinearConstraint(sides, 1),
        tol=1e-12,
    ).x
    scores = problem.train_features @ result["weights"] + result["bias"]
    assert scores == pytest.approx(x @ best[:width] + best[width], abs=1e-5)
    support = problem.dataset_rows(np.flatnonzero(y * scores < 1 + 1e-6))
    assert result["support"] == (support + 1).tolist()


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        *((LI_HANG, c, "above 0") for c in ("0", "-1", "nan", "inf")),
        (LI_HANG, "1 --no-bias", "needs a bias"),
        ([(0, 0, 1), (1, 0, 2), (0, 1, 3)], "1 --multiclass argmax", "two classes"),
        ([(row, row % 7, row % 2) for row in range(5001)], "1", "up to 5,000"),
    ],
)
def test_a_refusal_names_its_cause(check, rows, options, cause):
    assert cause in check(rows, f"--soft-margin {options}", status=2)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="both classes"):
        module.soft_margin(Problem(Dataset([[1], [2]], [1, 1]), Settings()), 1)


@pytest.mark.parametrize("size", [1e4, 1e60])
def test_a_solver_that_does_not_finish_suggests_scaling(check, monkeypatch, size):
    monkeypatch.setattr(module, "_MOST_SECONDS", 1e-9)
    clouds = generate("clouds", count=200, gap=0, noise=2, seed=1)
    rows = np.column_stack([clouds.points * size, clouds.labels])
    assert "Try scaling" in check(rows, "--soft-margin 1", status=2)
