"""What holds for each figure in the list, and so for any that is added."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.catalogue import FIGURES
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.theme import DARK, LIGHT
from tests.ui.figures.recorder import LI_HANG, XOR, scene_of

SIZE = 640, 480
pytestmark = pytest.mark.parametrize("kind", FIGURES.values(), ids=FIGURES)


def painted(paint, size=SIZE):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(LIGHT.paper)
    with QPainter(image) as qt_painter:
        paint(qt_painter)
    return np.array(image.constBits(), int).reshape(*size[::-1], 4)[..., :3]


@cache  # experiments take seconds
def a_scene(kind):
    settings = {"hidden": 2} if kind.name == "hidden" else {}
    shown = "verdict", "proof", "hulls"
    return kind().with_results(scene_of(LI_HANG, 7, *shown, settings=settings, unit="update"))


def test_it_draws_the_same_anywhere_and_keeps_to_its_rectangle(kind):
    def drawn_at(left, top):
        rect = QRectF(left, top, *SIZE)
        return painted(lambda p: kind().render(Painter(p, LIGHT), a_scene(kind), rect), (900, 700))

    home, moved = drawn_at(0, 0), drawn_at(200, 100)
    assert (home < 255).any()
    assert np.abs(moved[100:580, 200:840] - home[:480, :640]).mean() < 0.05
    moved[100:580, 200:840] = 255
    assert (moved == 255).all()


def test_it_makes_an_svg_that_looks_like_its_pixels_and_a_pdf(kind):
    def export(device):
        with QPainter(device) as qt_painter:
            kind().paint(qt_painter, SIZE, 1, a_scene(kind), vector=True)

    def both():
        svg, svg_file, pdf_file = (
            QSvgGenerator(QSvgGenerator.SvgVersion.Svg11),
            QBuffer(),
            QBuffer(),
        )
        svg.setOutputDevice(svg_file)
        svg.setResolution(96)
        svg.setViewBox(QRectF(0, 0, *SIZE))
        export(svg)
        pdf_file.open(QBuffer.OpenModeFlag.WriteOnly)
        export(QPdfWriter(pdf_file))
        return svg_file.data(), pdf_file.data().data()

    svg, pdf = both()
    assert b"non-scaling-stroke" not in svg.data()
    assert b"<image" not in svg.data()
    assert (b"/Font" in pdf, b"/Subtype /Image" in pdf) == (True, False)
    pixels = painted(lambda qt_painter: kind().paint(qt_painter, SIZE, 1, a_scene(kind)))
    assert np.abs(painted(QSvgRenderer(svg).render) - pixels).mean() < 4


@pytest.mark.parametrize("size", [(1, 1), (60, 900), (900, 60)])
def test_it_survives_any_size_with_no_points_or_results(kind, size):
    for scene in (scene_of(Dataset()), scene_of(XOR, 3, "proof", "hulls")):
        scene = replace(scene, theme=DARK)
        pixels = painted(lambda qt_painter, s=scene: kind().paint(qt_painter, size, 1, s), size)
        assert pixels.mean() < 128
