import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QPainter, QPdfWriter

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.export import export_file
from perceptron_gui.ui.export.formats import Request, format_for
from perceptron_gui.ui.figures.drawing import markers
from perceptron_gui.ui.figures.drawing.crowds import draw_crowd
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.drawing.shapes import RING
from perceptron_gui.ui.theme import LIGHT


@pytest.fixture
def pdfs(qapp, tmp_path, monkeypatch):
    """Of a thousand points, some hollow and some ringed: drawn as a crowd, and one by one."""
    noise = np.random.default_rng(0).normal(size=(1000, 3))
    labels = np.where(noise.sum(axis=1) > 0, 1, -1).astype(np.int8)
    lesson = Lesson(Dataset(noise[:, :2], labels), Settings(epochs=1, test_share=0.2))
    run, paths = Run(lesson.problem()), (tmp_path / "crowd.pdf", tmp_path / "singly.pdf")
    for path, most in zip(paths, (markers._MOST_DRAWN_SINGLY, 1000), strict=True):
        monkeypatch.setattr(markers, "_MOST_DRAWN_SINGLY", most)
        export_file(lesson, run, Request(path, format_for(path), figure="plot"), ignore_progress)
    return paths


def test_a_crowd_saves_forty_bytes_a_point(pdfs):
    crowd, singly = (path.stat().st_size for path in pdfs)
    assert singly - crowd > 40_000


def test_a_dimmed_crowd_takes_no_more_bytes(qapp, tmp_path):
    pixels, sizes = np.random.default_rng(0).uniform(0, 500, (1000, 2)), []
    for opacity in (1, 0.4):
        path = tmp_path / f"{opacity}.pdf"
        writer = QPdfWriter(str(path))
        with QPainter(writer) as qt_painter:
            qt_painter.setOpacity(opacity)
            for shape in (-1, RING, 1):
                draw_crowd(Painter(qt_painter, LIGHT, vector=True), pixels, shape, 3, hollow=False)
        sizes.append(path.stat().st_size)
    assert sizes[1] < 1.1 * sizes[0]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is not installed")
def test_a_crowd_looks_like_its_points_drawn_one_by_one(pdfs):
    pictures = []
    for path in pdfs:
        subprocess.run(["pdftoppm", "-r", "200", "-singlefile", path, path], check=True)
        with Image.open(f"{path}.ppm") as image:
            pictures.append(np.asarray(image.reduce(8), int))  # it snaps edges to its pixels
    assert np.abs(pictures[0] - pictures[1]).max() < 80
