import itertools
import json

import numpy as np
import pytest
from hypothesis import given

from perceptron_gui.cli import main
from perceptron_gui.learning.analysis import analyse
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.labellings import count_labellings, cover_share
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


def test_check_counts_them_for_up_to_twelve_points(capsys):
    assert main(["check", str(WORKED / "xor.csv"), "--labellings", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["labellings"] == {"separable": 14, "of": 16}
    assert main(["check", "--example", "iris", "--labellings"]) == 2
    assert "1 to 12 points, and there are 100" in capsys.readouterr().err
