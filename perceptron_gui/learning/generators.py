"""Seeded shapes in the plane.

Each row's random numbers depend on the seed alone. So the gap and the noise move the same
points, and a larger count adds points to those already there.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, labels_of
from perceptron_gui.learning.data.edits import LETTERS
from perceptron_gui.learning.data.limits import MAX_SEED
from perceptron_gui.learning.errors import InputError

MIN_COUNT, MAX_COUNT = 2, 1_000_000
MAX_GAP = 4.0
MAX_NOISE = 2.0
_FEW_POINTS, _MANY_POINTS = 2_000, 100_000


@dataclass(frozen=True)
class _Draws:
    """The random numbers that a shape is made from. Rows 2i and 2i + 1 have opposite labels."""

    labels: Floats
    along: Floats  # these three are uniform on 0…1, one for each row
    depth: Floats
    turn: Floats
    angle: float  # a direction well away from both axes
    offset: float


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _tilted(across: Floats, along: Floats, angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.column_stack([across * cos - along * sin, across * sin + along * cos])


def _separable(draws: _Draws, gap: float) -> Floats:
    along, depth = 6 * draws.along - 3, draws.depth * (2.6 - 0.3 * gap)
    # Two rows face each other across the gap, so that no line has a wider margin.
    along[:2], depth[:2] = along[0] / 2, 0
    return _tilted(draws.offset + draws.labels * (gap / 2 + depth), along, draws.angle)


def _clouds(draws: _Draws, gap: float) -> Floats:
    """Gaussian clouds. The gap lies between their cores, of one standard deviation."""
    deviation = 0.9
    scatter = _polar(deviation * np.sqrt(-2 * np.log1p(-draws.depth)), math.tau * draws.turn)
    return _tilted(scatter[:, 0] + draws.labels * (deviation + gap / 2), scatter[:, 1], draws.angle)


def _xor(draws: _Draws, gap: float) -> Floats:
    # Pairs of rows take turns, so that any four rows or more fill all four quadrants.
    side = np.where(np.arange(len(draws.labels)) // 2 % 2, -1, 1)
    sizes = gap / 2 + np.column_stack([draws.along, draws.depth]) * (4 - 0.35 * gap)
    return sizes * np.column_stack([side, -side * draws.labels])


def _rings(draws: _Draws, gap: float) -> Floats:
    inner = 2.4 - 0.45 * gap
    disc = inner * np.sqrt(draws.depth)
    ring = inner + gap + draws.depth * (1.2 - 0.2 * gap)
    return _polar(np.where(draws.labels > 0, disc, ring), math.tau * draws.turn)


def _moons(draws: _Draws, gap: float) -> Floats:
    """Half circles, each with one tip reaching into the other."""
    radius, thickness = 3.0, 0.7
    apart = gap + thickness
    reach = radius - apart if apart < radius else -math.sqrt(apart**2 - radius**2)
    arc = _polar(np.array(radius), math.pi * draws.along) - (radius / 2, reach / 2)
    scatter = _polar(thickness / 2 * np.sqrt(draws.depth), math.tau * draws.turn)
    return (arc + scatter) * draws.labels[:, None]


_SHAPES: dict[str, tuple[str, Callable[[_Draws, float], Floats]]] = {
    "separable": ("Separable", _separable),
    "clouds": ("Overlapping clouds", _clouds),
    "xor": ("XOR", _xor),
    "rings": ("Rings", _rings),
    "moons": ("Moons", _moons),
}
SHAPES = {key: title for key, (title, _) in _SHAPES.items()}
MANY_CLASS_SHAPES = ("separable", "clouds", "rings")


def generate(shape: str, *, count: int, gap: float, noise: float, seed: int) -> Dataset:
    """Two balanced classes, `gap` apart until Gaussian noise of deviation `noise` is added.

    `shape` is one of `SHAPES`.

    >>> dataset = generate("moons", count=100, gap=1, noise=0.1, seed=0)
    >>> dataset.points.shape, int(dataset.labels.sum())
    ((100, 2), 0)
    """
    if shape not in SHAPES:
        raise InputError(f"There is no shape {shape!r}. The shapes are {', '.join(SHAPES)}.")
    for name, value, least, most in (
        ("count", count, MIN_COUNT, MAX_COUNT),
        ("gap", gap, 0, MAX_GAP),
        ("noise", noise, 0, MAX_NOISE),
        ("seed", seed, 0, MAX_SEED),
    ):
        if not least <= value <= most:
            raise InputError(f"The {name} must be from {least} to {most:,.0f}, not {value}.")

    draws = _draw(count, seed)
    _, make_points = _SHAPES[shape]
    points = _finished(make_points(draws, gap), noise, seed, _decimals(count, gap))
    return Dataset(points, draws.labels.astype(np.int8))


def generate_many(
    shape: str, *, classes: int, count: int, gap: float, noise: float, seed: int
) -> Dataset:
    """Three classes or more: discs or clouds around a circle, or rings.

    `shape` is one of `MANY_CLASS_SHAPES`. A larger gap makes each class smaller.
    """
    random = np.random.RandomState([seed, 0])
    start = random.uniform(0, math.tau)
    depth, turn = random.random_sample((max(count, classes), 2)).T
    index = np.arange(len(depth)) % classes  # rows take the classes in turn
    # Points are complex numbers here, so that turning one is a product.
    direction, filled = np.exp(1j * math.tau * turn), 1 / (1 + gap / 3)
    if shape == "rings":
        points = 4.5 * (index + depth * filled) / classes * direction
    else:
        touching = math.sin(math.pi / classes)  # the radius at which neighbouring discs meet
        reach = np.sqrt(depth) if shape == "separable" else np.sqrt(-np.log1p(-depth))
        centres = np.exp(1j * (start + math.tau * index / classes))
        points = (centres + 0.98 * touching * filled * reach * direction) * 4.5 / (1 + touching)
    rows = np.column_stack([points.real, points.imag])
    rows = _finished(rows, noise, seed, places=2 if count <= _FEW_POINTS else 4)
    return Dataset(rows, labels_of(index), class_names=LETTERS[:classes])


def _finished(points: Floats, noise: float, seed: int, places: int) -> Floats:
    """The points with their noise, rounded to so many decimal places."""
    if noise:
        points += noise * np.random.RandomState([seed, 1]).standard_normal(points.shape)
    return points.round(places) + 0.0  # adding zero turns −0.0 into 0.0


def _draw(count: int, seed: int) -> _Draws:
    random = np.random.RandomState([seed, 0])
    angle = math.radians(random.uniform(20, 70) + 90 * random.randint(4))
    offset = random.uniform(0.4, 0.9) * random.choice([-1, 1])
    coin, along, depth, turn = random.random_sample((count, 4)).T
    first = np.where(coin[::2] < 0.5, -1.0, 1.0)
    labels = np.column_stack([first, -first]).ravel()[:count]
    return _Draws(labels, along, depth, turn, angle, offset)


def _decimals(count: int, gap: float) -> int:
    """Enough places that few points coincide, and that the gap is at least ten steps wide."""
    if count <= _FEW_POINTS:
        for_count = 2
    elif count <= _MANY_POINTS:
        for_count = 3
    else:
        for_count = 4
    for_gap = math.ceil(1 - math.log10(gap)) if gap else 0
    return min(max(for_count, for_gap), 12)
