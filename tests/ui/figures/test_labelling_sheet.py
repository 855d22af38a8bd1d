import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtTest import QTest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.drawing.painter import polygon
from perceptron_gui.ui.figures.labellings import LabellingSheet
from perceptron_gui.ui.theme import LIGHT
from tests.support import data
from tests.ui.driver import LEFT
from tests.ui.figures.recorder import XOR, Drawing, scene_of
from tests.ui.test_monkey import AWKWARD

pytestmark = pytest.mark.usefixtures("qapp")
OPEN = View(shown=frozenset({"labellings"}))


def unlabelled(points):
    return Dataset(np.array(points, float), np.ones(len(points)))


CUBE = unlabelled(list(itertools.product([0, 1], repeat=3)))
ROW = unlabelled([[1], [2], [4]])


def sheet(dataset, labelling=0, **settings):
    scene = scene_of(dataset, settings=settings, labelling=labelling)
    return Drawing(scene, LabellingSheet(), QRectF(0, 0, 360, 480))


def framed(drawing, colour):
    """The labellings whose tiles have a frame of this colour."""
    centres = [frame.rect.center() for frame in drawing.all("frame", colour=colour)]
    return [index for index, tile in drawing.figure.tiles.items() if tile.center() in centres]


def crossed(drawing):
    """The labellings whose tiles have a × on them."""
    crosses = drawing.all("segments", colour=LIGHT.text)
    spots = [np.reshape(cross.ends, (-1, 2)).mean(axis=0) for cross in crosses]
    tiles = drawing.figure.tiles
    return [index for index in tiles if any(tiles[index].contains(*at) for at in spots)]


def is_inside(at, outlines):
    rule = Qt.FillRule.OddEvenFill
    return sum(polygon(outline).containsPoint(QPointF(*at), rule) for outline in outlines) % 2 == 1


def test_xor_and_its_opposite_are_marked_impossible_and_the_current_one_is_framed():
    drawing = sheet(XOR)
    assert drawing.words[0] == "14 of 16"
    assert len(drawing.figure.tiles) == 16
    assert crossed(drawing) == [0b0110, 0b1001]
    assert framed(drawing, LIGHT.accent) == [0b0110]


@pytest.mark.parametrize(
    ("dataset", "settings", "headline", "boundary"),
    [
        (XOR, {}, "14 of 16", "by a line."),
        (XOR, {"lift": "product"}, "16 of 16", "by a plane, with the added features."),
        (unlabelled([[0, 1], [1, 0], [1, 1]]), {"no_bias": True}, "6 of 8", "through the origin."),
        (ROW, {}, "6 of 8", "by a threshold."),
        (ROW, {"lift": "quadratic"}, "8 of 8", "by a line, with the added features."),
    ],
)
def test_each_separable_picture_has_its_points_on_their_own_tint(
    dataset, settings, headline, boundary
):
    drawing = sheet(dataset, **settings)
    assert drawing.words[0] == headline
    assert drawing.words[1].endswith(boundary)
    tints = drawing.all("fill", colour=LIGHT.tint_of(1))
    assert len(tints) == int(headline.split()[0])
    for tint in tints:
        first = next(place for place, stroke in enumerate(drawing.strokes) if stroke is tint) + 2
        for marker in drawing.strokes[first : first + len(dataset)]:
            assert is_inside(marker.at, tint.outlines) == (marker.kind == "circle")


def test_the_pages_hold_each_labelling_once_with_the_separable_ones_first():
    seen, impossible = [], []
    while len(seen) < 256:
        drawing = sheet(CUBE, len(seen))
        tiles = list(drawing.figure.tiles)
        assert drawing.words[0] == "104 of 256"
        assert f"Showing {len(seen) + 1} to {len(seen) + len(tiles)}," in drawing.words[-1]
        assert all(drawing.rect.contains(tile) for tile in drawing.figure.tiles.values())
        seen, impossible = seen + tiles, impossible + crossed(drawing)
    assert sorted(seen) == list(range(256))
    assert impossible == seen[104:]
    assert list(sheet(CUBE, 10**9).figure.tiles) == tiles


def test_past_twelve_points_there_is_only_a_sentence():
    drawing = sheet(unlabelled(np.arange(26).reshape(13, 2)))
    assert drawing.words == ["Labellings are counted for 1 to 12 points, and there are 13."]
    assert not drawing.figure.tiles


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", AWKWARD.values(), ids=AWKWARD)
def test_awkward_points_are_drawn(rows):
    dataset = data(*rows)
    lift = {"lift": "quadratic"} if dataset.feature_count <= 2 else {}
    for settings in ({}, lift, {"no_bias": True, "scale": "zscore"}):
        assert sheet(dataset, epochs=1, **settings).figure.tiles


def test_a_click_loads_a_labelling_as_one_step_of_undo_even_if_the_mouse_slips(ui):
    ui.show(XOR, OPEN)
    view = ui.panel("labellings")
    ui.wait(lambda: view.figure.tiles)
    wanted, neighbour = (view.figure.tiles[index].center().toPoint() for index in (0b1000, 0b1001))
    QTest.mousePress(view, LEFT, pos=wanted)
    QTest.mouseMove(view, neighbour)
    QTest.mouseRelease(view, LEFT, pos=neighbour)
    QTest.mouseClick(view, LEFT, pos=wanted)
    ui.settle()
    assert ui.document.dataset.labels.tolist() == [-1, -1, -1, 1]
    ui.keys("Ctrl+Z")
    assert ui.document.dataset.labels.tolist() == XOR.labels.tolist()
    assert not ui.document.undo.canUndo()


def test_a_click_in_the_presentation_leaves_test_rows_alone(ui):
    ui.show(Dataset(np.arange(12.0).reshape(6, 2), [-1, 1] * 3), OPEN, test_share=0.34)
    ui.do("present")
    ui.canvas.repaint()
    ui.settle()
    assert "8 of 16 labellings" in ui.words()
    (figure,) = (each for each in ui.canvas.stage.places if each.name == "labellings")
    QTest.mouseClick(ui.canvas, LEFT, pos=(figure.tiles[15].center() * ui.canvas.zoom).toPoint())
    ui.settle()
    problem = ui.frame.problem
    assert (problem.train.labels.tolist(), sorted(problem.test.labels)) == ([1] * 4, [-1, 1])


def test_the_arrow_turns_the_page_and_the_lesson_keeps_it(new_window, tmp_path):
    ui = new_window()
    ui.show(CUBE, OPEN)
    view = ui.panel("labellings")
    ui.wait(lambda: view.figure.tiles)
    shown, top = len(view.figure.tiles), round(view.figure.tiles[0].top())
    QTest.mouseClick(view, LEFT, pos=QPoint(view.width() - 18, top - 14))
    assert f"Showing {shown + 1} to {2 * shown}," in ui.words(view)
    ui.will_save_to(tmp_path / "a.json")
    ui.keys("Ctrl+S")
    assert new_window(tmp_path / "a.json").document.view.labelling == shown


def test_the_count_follows_a_point_while_it_is_dragged(ui):
    ui.show(unlabelled([[0, 0], [2, 2], [4, 4]]), OPEN)
    view, headlines = ui.panel("labellings"), []

    def note_headline():
        view.repaint()
        ui.settle()
        headlines.append(ui.words(view).splitlines()[0])

    note_headline()
    ui.drag((2, 2), (1, 3), during=note_headline)
    assert headlines == ["6 of 8", "8 of 8"]


def test_the_arrow_keys_turn_pages_only_while_the_figure_has_the_focus(ui):
    ui.show(CUBE, OPEN)
    view = ui.panel("labellings")
    ui.wait(lambda: view.figure.tiles)
    for _ in range(60):
        if not view.hasFocus():
            ui.keys("Tab")
    size = len(view.figure.tiles)
    ui.keys("Left", "Right", "Right", "Left")
    assert (ui.document.view.labelling, ui.frame.position) == (size, 0)
    ui.keys("Esc", "Right")
    assert ui.document.view.labelling == size
    assert ui.frame.position > 0


def test_a_count_of_none_is_explained():
    words = " ".join(sheet(XOR, no_bias=True).words)
    assert "0 of 16" in words
    assert "A point at the origin always scores 0" in words


def test_a_fixed_bias_gets_no_count_of_other_lines():
    (words,) = sheet(XOR, fixed_bias=True).words
    assert "this bias is fixed" in words
