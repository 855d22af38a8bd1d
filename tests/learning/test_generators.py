import numpy as np
import pytest

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.generators import SHAPES, generate
from perceptron_gui.learning.separability import Inseparable, Separable, decide

every_shape = pytest.mark.parametrize("shape", SHAPES)


def make(shape, **changes):
    return generate(shape, **{"count": 200, "gap": 1.0, "noise": 0.0, "seed": 3} | changes)


@every_shape
@pytest.mark.parametrize("count", [2, 3, 201])
def test_classes_are_balanced_and_mixed(shape, count):
    data = make(shape, count=count)
    assert data.points.shape == (count, 2)
    assert set(data.labels) == {-1, 1}
    assert np.abs(data.labels.cumsum()).max() == 1


@every_shape
@pytest.mark.parametrize("gap", [0, 2, 4])
def test_points_are_short_decimals_in_view(shape, gap):
    points = make(shape, gap=gap).points
    assert np.array_equal(points, points.round(2))
    assert np.abs(points).max() < 6
    assert np.ptp(points, axis=0).min() > 4


@every_shape
def test_seed_alone_decides_the_draw(shape):
    points = make(shape, noise=0.5).points
    assert np.array_equal(points, make(shape, noise=0.5).points)
    assert np.array_equal(points[:51], make(shape, noise=0.5, count=51).points)
    assert np.abs(points - make(shape, noise=0.5, seed=4).points).mean() > 1


@every_shape
@pytest.mark.parametrize(("slider", "most"), [("gap", 4), ("noise", 2)])
def test_sliders_move_the_same_points_smoothly(shape, slider, most):
    frames = [make(shape, **{slider: value}) for value in np.linspace(0, most, 201)]
    assert all(np.array_equal(frame.labels, frames[0].labels) for frame in frames)
    points = np.array([frame.points for frame in frames])
    assert np.abs(np.diff(points, axis=0)).max() < 0.2
    assert np.linalg.norm(points[-1] - points[0], axis=1).mean() > 1


@pytest.mark.parametrize("shape", ["separable", "xor", "rings", "moons"])
@pytest.mark.parametrize("gap", [0.5, 2, 4])
def test_gap_is_the_width_between_the_classes(shape, gap):
    data = make(shape, gap=gap, count=1000)
    differences = data.points[data.labels > 0, None] - data.points[data.labels < 0]
    assert gap - 0.015 <= np.linalg.norm(differences, axis=2).min() <= gap + 0.3


@pytest.mark.parametrize("count", [2, 7, 200])
@pytest.mark.parametrize("gap", [0.001, 0.1, 1, 4])
@pytest.mark.parametrize("seed", range(4))
def test_separable_shape_has_the_chosen_margin(count, gap, seed):
    data = make("separable", count=count, gap=gap, seed=seed)
    line = decide(data.points, data.labels)
    assert line.margin == pytest.approx(gap / 2, abs=min(0.0075, 0.075 * gap))
    assert np.abs(line.weights).min() > 0.2
    assert abs(line.bias) > 0.2


@pytest.mark.parametrize("shape", ["clouds", "xor", "rings", "moons"])
def test_other_shapes_defeat_a_line(shape):
    data = make(shape)
    assert isinstance(decide(data.points, data.labels), Inseparable)


@pytest.mark.parametrize("gap", [0.001, 0.1, 4])
@pytest.mark.parametrize(
    ("shape", "lift"), [("xor", lambda x: x.prod(axis=1)), ("rings", lambda x: (x**2).sum(axis=1))]
)
def test_a_lift_makes_xor_and_rings_separable(shape, lift, gap):
    data = make(shape, gap=gap, count=2000)
    lifted = np.column_stack([data.points, lift(data.points)])
    assert isinstance(decide(lifted, data.labels), Separable)


def test_noise_is_a_standard_deviation():
    shift = make("rings", count=5000, noise=0.5).points - make("rings", count=5000).points
    assert shift.std(axis=0) == pytest.approx(0.5, rel=0.05)


@pytest.mark.parametrize(
    ("name", "value"),
    [("count", 1), ("count", 1_000_001), ("gap", -1), ("gap", np.nan), ("noise", 3), ("seed", -1)],
)
def test_values_out_of_range_are_refused(name, value):
    with pytest.raises(InputError, match=f"The {name} must be from"):
        make("xor", **{name: value})


def test_unknown_shape_is_refused():
    with pytest.raises(InputError, match="moons"):
        make("spiral")
