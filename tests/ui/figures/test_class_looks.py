"""Ten classes can be told apart: by colour, by colour-blind eyes, and in grey print."""

import itertools

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from perceptron_gui.ui.export.films import Palette
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.theme import DARK, LIGHT

LABELS = (-1, *range(1, 10))
# On linear RGB: Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
both_themes = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def linear(colour):
    values = np.array(QColor(colour).getRgbF()[:3])
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def cielab(rgb):
    shares = TO_XYZ @ np.clip(rgb, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@both_themes
@pytest.mark.parametrize("eye", EYES)
def test_colours_stay_apart(theme, eye):
    seen = [cielab(EYES[eye] @ linear(theme.of(label))) for label in LABELS]
    for count, least in ((3, 20), (10, 12)):
        assert (
            min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen[:count], 2)) > least
        )


@both_themes
def test_a_class_stands_out_from_the_paper_and_its_tint(theme):
    assert len({theme.tint_of(label) for label in LABELS}) == 10
    for label in LABELS:
        for ground in (theme.paper, theme.tint_of(label)):
            dark, light = sorted(TO_XYZ[1] @ linear(c) + 0.05 for c in (theme.of(label), ground))
            assert light / dark > 3, label


def test_shapes_differ_without_colour():
    def silhouette(label):
        image = QImage(64, 64, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as qt_painter:
            draw_marker(Painter(qt_painter, LIGHT), (32, 32), label, 20)
        return np.frombuffer(image.constBits(), np.uint32) >> 31 == 1

    for a, b in itertools.combinations(map(silhouette, LABELS), 2):
        assert (a & b).sum() / (a | b).sum() < 0.86


@both_themes
def test_a_gif_keeps_every_class_colour(theme):
    colours = [QColor(look(label)) for label in LABELS for look in (theme.of, theme.tint_of)]
    image = Palette(theme, LABELS).indexed(np.array([[c.rgb() for c in colours]], np.uint32))
    assert np.array(image.convert("RGB"))[0].tolist() == [list(c.getRgb()[:3]) for c in colours]
