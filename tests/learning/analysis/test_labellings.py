import itertools
import json
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given

from perceptron_gui.cli import main
from perceptron_gui.learning.analysis import labellings
from perceptron_gui.learning.analysis.labellings import count_labellings
from perceptron_gui.learning.analysis.verdict import analyse
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.experiments import (
    cover_share,
)
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from tests.learning.test_exact import hard_datasets
from tests.support import WORKED, any_settings

SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]


def labellings_of(points, **settings):
    return count_labellings(
        Problem(Dataset(np.array(points), np.ones(len(points))), Settings(**settings))
    )


@pytest.mark.parametrize(
    ("points", "settings", "count"),
    [
        (SQUARE, {}, 14),
        ([(0, 0), (4, 0), (0, 4), (1, 1)], {}, 14),
        ([(0.1, 0.1), (0.2, 0.2), (0.3, 0.3)], {}, 6),
        (list(itertools.product([0, 1], repeat=3)), {}, 104),
        (SQUARE, {"lift": "product"}, 16),
        (SQUARE, {"no_bias": True}, 0),
        (SQUARE[1:], {"no_bias": True}, 6),
        ([(1, 1), (1, 1)], {}, 2),
    ],
)
def test_published_counts(points, settings, count):
    assert labellings_of(points, **settings).count == count


@pytest.mark.parametrize(("points", "width"), [(12, 1), (12, 2), (9, 4), (12, 30)])
def test_points_in_general_position_give_covers_count(points, width):
    found = labellings_of(np.random.RandomState(0).randn(points, width))
    assert found.count == cover_share(points, width + 1) * 2**points


@given(hard_datasets(2), any_settings("lift"))
def test_each_labelling_agrees_with_its_own_verdict(dataset, settings):
    found = count_labellings(Problem(dataset, settings))
    for index in range(0, len(found.labels), len(found.labels) // 4 + 1):
        relabelled = Dataset(dataset.points, found.labels[index])
        assert analyse(Problem(relabelled, settings)).separable == found.separable[index]


@pytest.mark.parametrize(
    "settings", [{}, {"lift": "radius"}, {"no_bias": True}, {"no_bias": True, "scale": "zscore"}]
)
def test_each_separable_labelling_has_a_line_that_makes_it(settings):
    found = labellings_of(np.random.RandomState(1).randn(9, 2) * (1, 50) + 3, **settings)
    weights = found.weights[found.separable]
    scores = weights[:, :-1] @ found.problem.train_features.T + weights[:, -1:]
    assert np.array_equal(np.sign(scores), found.labels[found.separable])
    assert [found.index_of(labels) for labels in found.labels] == list(range(512))


def test_check_counts_them_for_up_to_twelve_points(capsys):
    assert main(["check", str(WORKED / "xor.csv"), "--labellings", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["labellings"] == {"separable": 14, "of": 16}
    assert main(["check", "--example", "iris", "--labellings"]) == 2
    assert "1 to 12 points, and there are 100" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--kernel rbf", "kernel’s boundary curves"),
        ("--kernel poly", "kernel’s boundary curves"),
        ("--fixed-bias", "bias is fixed"),
        ("--multiclass argmax", "a line each"),
    ],
)
def test_check_refuses_to_count_for_other_boundaries_than_the_runs(options, cause, capsys):
    assert main(["check", "--example", "xor", "--labellings", *options.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, cause in err) == ("", True)


def test_settings_that_leave_the_lines_alone_are_counted():
    assert labellings_of(SQUARE, kernel="linear").count == 14
    assert labellings_of(SQUARE[1:], no_bias=True, fixed_bias=True).count == 6


def test_few_labellings_of_twelve_lifted_points_need_a_verdict_of_their_own(monkeypatch):
    verdicts = Mock(wraps=labellings.verdict_on)
    monkeypatch.setattr(labellings, "verdict_on", verdicts)
    found = labellings_of(np.random.RandomState(3).randn(12, 2).round(2), lift="quadratic")
    assert found.count == cover_share(12, 6) * 2**12
    assert verdicts.call_count < 100
